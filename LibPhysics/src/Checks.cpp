#include "Checks.h"

#include <algorithm>

namespace wm::physics
{
void CheckPositive(std::string_view owner, std::string_view what, double value)
{
    if (!(value > 0.0 && std::isfinite(value)))
        throw Error("{}: {} is {}, and must be positive and finite", owner, what, static_cast<float>(value));
}

void CheckNotNegative(std::string_view owner, std::string_view what, double value)
{
    if (!(value >= 0.0 && std::isfinite(value)))
        throw Error("{}: {} is {}, and must be finite and not negative", owner, what, static_cast<float>(value));
}

void CheckTriangles(std::string_view owner, const Polyhedron3<float>& mesh)
{
    for (std::size_t triangle = 0; triangle < mesh.triangles.size(); ++triangle)
    {
        for (const std::uint32_t vertex : mesh.triangles[triangle])
        {
            if (vertex >= mesh.vertices.size())
                throw Error("{}: triangle {} names vertex {}, of {}", owner, triangle, vertex, mesh.vertices.size());
            if (!IsFinite(mesh.vertices[vertex]))
                throw Error("{}: vertex {} is not finite", owner, vertex);
        }
    }
}

int CountParts(std::string_view owner, double seconds, double longestPart, std::string_view cause)
{
    constexpr double most = 100'000;
    const double parts = std::ceil(seconds / longestPart);
    if (!(parts <= most))
    {
        throw Error("{}: a step of {} seconds would take more than {} parts, because {}", owner,
                    static_cast<float>(seconds), most, cause);
    }
    return std::max(static_cast<int>(parts), 1);
}
} // namespace wm::physics
