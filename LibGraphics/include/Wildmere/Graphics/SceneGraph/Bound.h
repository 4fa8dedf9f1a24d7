#pragma once

#include <Wildmere/Mathematics/Algebra/HMatrix.h>

#include <span>

namespace wm
{
/// A sphere that holds something. The default is empty: it holds nothing, not even its centre.
class Bound
{
public:
    Bound() noexcept = default;
    /// A negative radius makes it empty.
    Bound(const APoint& center, float radius) noexcept : mSphere{center.x, center.y, center.z, radius} {}

    /// The sphere about the middle of the points' box. Points that are not finite are left out.
    [[nodiscard]] static Bound FromPoints(std::span<const Float3> points) noexcept;

    [[nodiscard]] APoint GetCenter() const noexcept { return {mSphere.x, mSphere.y, mSphere.z}; }
    [[nodiscard]] float GetRadius() const noexcept { return IsEmpty() ? 0.0f : mSphere.w; }
    [[nodiscard]] bool IsEmpty() const noexcept { return !(mSphere.w >= 0.0f); }

    /// Becomes the smallest sphere that holds both.
    void GrowToContain(const Bound& other) noexcept;
    /// A bound of this one's image under an affine matrix, shear included.
    [[nodiscard]] Bound TransformBy(const HMatrix& matrix) const noexcept;
    /// Whether they touch at any time while `other` moves by `travel`. Within rounding, it errs towards yes.
    [[nodiscard]] bool Meets(const Bound& other, const AVector& travel = {}) const noexcept;

    void Fields(auto& visit) { visit(mSphere); }
    bool operator==(const Bound&) const = default;

private:
    Float4 mSphere{0.0f, 0.0f, 0.0f, -1.0f};
};
} // namespace wm
