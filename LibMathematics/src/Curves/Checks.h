#pragma once

#include <Wildmere/Mathematics/Algebra/Vector.h>

#include <span>
#include <string_view>

namespace wm::curves
{
template <class Real, std::size_t Size>
[[nodiscard]] bool IsFinite(const Vector<Real, Size>& vector) noexcept
{
    return Dot(vector * Real{0}, vector) == 0;
}

// Each throws an Error that names `caller`.
void CheckCount(std::string_view caller, std::string_view things, std::size_t count, std::size_t needed);
void CheckIndex(std::string_view caller, std::size_t index, std::size_t count);
void CheckFinite(std::string_view caller, std::string_view thing, std::size_t index, bool finite);

template <class Real, std::size_t Size>
void CheckFinite(std::string_view caller, std::string_view thing, std::span<const Vector<Real, Size>> vectors)
{
    for (std::size_t i = 0; i < vectors.size(); ++i)
        CheckFinite(caller, thing, i, IsFinite(vectors[i]));
}
} // namespace wm::curves
