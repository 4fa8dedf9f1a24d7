#pragma once

#include <Wildmere/Mathematics/Curves/BSplineBasis.h>

#include <array>

namespace wm::curves
{
/// The functions of a basis that are not zero at one parameter. It allocates only above degree 15.
class BasisTerms
{
public:
    struct Term
    {
        std::size_t index;            ///< Of the control point.
        std::array<double, 4> values; ///< The function, and its derivatives.
    };

    /// It confines `t`. Derivatives above `order` are left zero.
    BasisTerms(const BSplineBasis& basis, double t, std::size_t order);
    BasisTerms(const BasisTerms&) = delete;
    BasisTerms& operator=(const BasisTerms&) = delete;

    [[nodiscard]] auto begin() const noexcept { return mTerms.begin(); }
    [[nodiscard]] auto end() const noexcept { return mTerms.end(); }

private:
    std::array<Term, 16> mFew;
    std::vector<Term> mMany;
    std::span<Term> mTerms; ///< In one of those.
};
} // namespace wm::curves
