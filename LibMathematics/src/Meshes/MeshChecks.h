#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>

#include <algorithm>

namespace wm::meshes
{
template <std::size_t Size>
void CheckIndices(std::string_view caller, std::span<const std::array<std::uint32_t, Size>> cells,
                  std::size_t vertexCount)
{
    for (std::size_t i = 0; i < cells.size(); ++i)
    {
        if (const std::uint32_t vertex = std::ranges::max(cells[i]); vertex >= vertexCount)
        {
            throw Error("{}: {} {} has the index {}, and there are {} vertices", caller,
                        Size == 2 ? "edge" : "triangle", i, vertex, vertexCount);
        }
    }
}

[[nodiscard]] inline bool IsFinite(double number)
{
    return std::isfinite(number);
}

template <std::size_t Size>
[[nodiscard]] bool IsFinite(const Vector<double, Size>& point)
{
    for (std::size_t i = 0; i < Size; ++i)
    {
        if (!std::isfinite(point[i]))
            return false;
    }
    return true;
}

/// `noun` is what one of them is called.
template <class T>
void CheckFinite(std::string_view caller, std::string_view noun, std::span<const T> items)
{
    for (std::size_t i = 0; i < items.size(); ++i)
    {
        if (!IsFinite(items[i]))
            throw Error("{}: {} {} is not finite", caller, noun, i);
    }
}

inline void CheckMesh(std::string_view caller, std::span<const Vector3<double>> vertices,
                      std::span<const TriangleIndices> triangles)
{
    CheckFinite(caller, "vertex", vertices);
    CheckIndices(caller, triangles, vertices.size());
}
} // namespace wm::meshes
