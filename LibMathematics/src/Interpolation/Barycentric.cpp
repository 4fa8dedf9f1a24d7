#include "Interpolation/Barycentric.h"

#include <Wildmere/Mathematics/Algebra/Matrix.h>

#include <algorithm>
#include <set>

namespace wm::interpolation
{
template <std::size_t Size>
std::optional<Barycentric<Size + 1, Size>> Weigh(const Delaunay<Size>& mesh, std::uint32_t simplex,
                                                 const Vector<double, Size>& point, double epsilon)
{
    const auto& corners = mesh.GetSimplices()[simplex];
    const Vector<double, Size>& origin = mesh.GetPoints()[corners[0]];
    Matrix<double, Size> edges;
    double reach = 0.0;
    for (std::size_t i = 0; i < Size; ++i)
    {
        edges.columns[i] = mesh.GetPoints()[corners[i + 1]] - origin;
        reach = std::max(reach, Length(edges.columns[i]));
    }

    // Cofactors would lose a needle's volume to rounding, unless its edges are first sheared square to one of them.
    Matrix<double, Size> shear;
    for (std::size_t i = 1; i < Size; ++i)
        shear(0, i) = -Dot(edges.columns[0], edges.columns[i]) / Dot(edges.columns[0], edges.columns[0]);
    const auto inverse = Inverse(edges * shear * (1 / reach));
    if (!inverse)
        return std::nullopt;
    const Matrix<double, Size> duals = Transpose(shear * *inverse);

    Barycentric<Size + 1, Size> place{simplex, {1.0}};
    for (std::size_t i = 0; i < Size; ++i)
    {
        if (!(Length(duals.columns[i]) < 1e10)) // The reach over a height.
            return std::nullopt;
        place.gradients[i + 1] = duals.columns[i] / reach;
        place.weights[i + 1] = Dot(place.gradients[i + 1], point - origin);
        place.gradients[0] -= place.gradients[i + 1];
        place.weights[0] -= place.weights[i + 1];
    }

    // A sliver whose height is no more than rounding could have given it would join points that are far apart.
    for (const Vector<double, Size>& gradient : place.gradients)
    {
        double doubt = 0.0;
        for (std::size_t axis = 0; axis < Size; ++axis)
        {
            double greatest = 0.0;
            for (const std::uint32_t corner : corners)
                greatest = std::max(greatest, std::abs(mesh.GetPoints()[corner][axis]));
            doubt += epsilon * greatest * std::abs(gradient[axis]);
        }
        if (doubt > 0.5 && Length(gradient) * reach > 100.0)
            return std::nullopt;
    }
    return place;
}

template <std::size_t Size>
std::optional<Barycentric<Size + 1, Size>> LocateAndWeigh(const Delaunay<Size>& mesh, const Vector<double, Size>& point,
                                                          double epsilon)
{
    const auto holder = mesh.Locate(point);
    if (!holder)
        return std::nullopt;
    auto best = Weigh(mesh, *holder, point, epsilon);
    if (best)
        return best;

    std::vector<std::uint32_t> flat{*holder};
    std::set<std::uint32_t> seen{*holder, Delaunay<Size>::msNoNeighbor};
    for (std::size_t i = 0; i < flat.size() && !(best && GetLeast(best->weights) > -1e-9); ++i)
    {
        for (const std::uint32_t neighbor : mesh.GetNeighbors()[flat[i]])
        {
            if (!seen.insert(neighbor).second)
                continue;
            const auto place = Weigh(mesh, neighbor, point, epsilon);
            if (!place)
                flat.push_back(neighbor);
            else if (!best || GetLeast(place->weights) > GetLeast(best->weights))
                best = place;
        }
    }
    return best;
}

template std::optional<Barycentric<3, 2>> Weigh(const Delaunay2&, std::uint32_t, const Vector2<double>&, double);
template std::optional<Barycentric<3, 2>> LocateAndWeigh(const Delaunay2&, const Vector2<double>&, double);
template std::optional<Barycentric<4, 3>> LocateAndWeigh(const Delaunay3&, const Vector3<double>&, double);
} // namespace wm::interpolation
