#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <functional>

namespace wm
{
/// Names an edge, a triangle or a tetrahedron, in whatever order its vertices come. For ordered and hashed containers.
template <std::size_t Size>
class SimplexKey
{
public:
    using Indices = std::array<std::uint32_t, Size>;

    constexpr explicit SimplexKey(const Indices& vertices) noexcept : mVertices(vertices)
    {
        for (std::size_t last = 1; last < Size; ++last)
        {
            for (std::size_t i = last; i > 0 && mVertices[i] < mVertices[i - 1]; --i)
                std::swap(mVertices[i], mVertices[i - 1]);
        }
    }

    /// From the least.
    [[nodiscard]] constexpr const Indices& GetVertices() const noexcept { return mVertices; }
    [[nodiscard]] constexpr bool RepeatsVertex() const noexcept
    {
        return std::adjacent_find(mVertices.begin(), mVertices.end()) != mVertices.end();
    }

    auto operator<=>(const SimplexKey&) const = default;

private:
    Indices mVertices;
};

using EdgeKey = SimplexKey<2>;
using TriangleKey = SimplexKey<3>;
using TetrahedronKey = SimplexKey<4>;

/// Whether a simplex is oriented as its key's vertices are. It tells the two sides of one key apart.
template <std::size_t Size>
[[nodiscard]] constexpr bool IsEvenPermutation(const std::array<std::uint32_t, Size>& vertices) noexcept
{
    bool even = true;
    for (std::size_t i = 0; i < Size; ++i)
    {
        for (std::size_t j = 0; j < i; ++j)
            even = even != (vertices[i] < vertices[j]);
    }
    return even;
}
} // namespace wm

template <std::size_t Size>
struct std::hash<wm::SimplexKey<Size>> // NOLINT(bugprone-std-namespace-modification): the key is our own type
{
    std::size_t operator()(const wm::SimplexKey<Size>& key) const noexcept
    {
        std::uint64_t mixed = 0;
        for (const std::uint32_t vertex : key.GetVertices())
        {
            mixed = (mixed + vertex + 1) * 0x9E3779B97F4A7C15U;
            mixed ^= mixed >> 32U;
        }
        return std::hash<std::uint64_t>{}(mixed);
    }
};
