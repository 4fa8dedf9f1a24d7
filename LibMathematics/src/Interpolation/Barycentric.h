#pragma once

#include <Wildmere/Mathematics/ComputationalGeometry/Delaunay.h>

namespace wm::interpolation
{
/// A point as a weighted sum of a simplex's corners.
template <std::size_t Corners, std::size_t Size>
struct Barycentric
{
    std::uint32_t simplex = 0;
    Vector<double, Corners> weights{};
    std::array<Vector<double, Size>, Corners> gradients{}; ///< Of the weights.
};

template <std::size_t Size>
[[nodiscard]] double GetLeast(const Vector<double, Size>& numbers)
{
    double least = numbers[0];
    for (std::size_t i = 1; i < Size; ++i)
        least = numbers[i] < least ? numbers[i] : least;
    return least;
}

/// The point may be outside the simplex. Nothing if that is flat but for rounding, as many of a turned grid's are.
/// `epsilon` is that of the type in which the mesh's points were given.
template <std::size_t Size>
[[nodiscard]] std::optional<Barycentric<Size + 1, Size>> Weigh(const Delaunay<Size>& mesh, std::uint32_t simplex,
                                                               const Vector<double, Size>& point, double epsilon);

/// In the simplex that holds the point, or if that is flat, in the best of those beside it.
template <std::size_t Size>
[[nodiscard]] std::optional<Barycentric<Size + 1, Size>> LocateAndWeigh(const Delaunay<Size>& mesh,
                                                                        const Vector<double, Size>& point,
                                                                        double epsilon);
} // namespace wm::interpolation
