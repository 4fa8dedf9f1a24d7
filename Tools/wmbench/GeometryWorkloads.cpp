#include "Workloads.h"

#include "Shell.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>
#include <Wildmere/Mathematics/ComputationalGeometry/Delaunay.h>

#include <algorithm>
#include <numeric>
#include <random>

namespace bench
{
using namespace wm;

namespace
{
template <std::size_t Size>
std::vector<Vector<double, Size>> SpreadPoints(Spread spread, std::size_t count)
{
    std::vector<Vector<double, Size>> points;
    if (spread == Spread::Grid)
    {
        const auto side = static_cast<std::size_t>(std::lround(std::pow(static_cast<double>(count), 1.0 / Size)));
        points.resize(Size == 2 ? side * side : side * side * side);
        for (std::size_t i = 0; i < points.size(); ++i)
        {
            for (std::size_t axis = 0, rest = i; axis < Size; ++axis, rest /= side)
                points[i][axis] = static_cast<double>(rest % side);
        }
        return points;
    }
    for (std::mt19937_64 random; points.size() < count;)
    {
        Vector<double, Size> point;
        for (std::size_t axis = 0; axis < Size; ++axis)
            point[axis] = static_cast<double>(random() >> 11U) * 0x1p-52 - 1.0;
        if (spread == Spread::Random)
            points.push_back(point);
        else if (Length(point) <= 1.0)
            points.push_back(Normalize(point));
    }
    return points;
}

/// Takes the CPU time that Qhull reports, which leaves out reading the points and splitting its facets into triangles.
template <std::size_t Size>
Result RunQhull(const std::vector<Vector<double, Size>>& points, std::vector<std::string> command,
                std::string_view checkLabel)
{
    std::string text = Format("{}\n{}\n", Size, points.size());
    for (const auto& point : points)
    {
        for (std::size_t axis = 0; axis < Size; ++axis)
            text += Format("{}{}", point[axis], axis + 1 < Size ? " " : "\n");
    }
    const TemporaryFolder folder;
    const std::filesystem::path file = folder.GetPath() / "Points.txt";
    WriteFile(file, std::as_bytes(std::span(text)));
    command.insert(command.end(), {"Qt", "Pp", "s", "Tz", "TI", file.string()});

    Result result;
    std::vector<double> seconds;
    while (seconds.size() < 5 && std::reduce(seconds.begin(), seconds.end()) < 5.0)
    {
        const std::optional<std::string> output = RunProgram(command);
        if (!output)
            throw Error("qhull failed on {} points", points.size());
        seconds.push_back(ReadNumberAfter(*output, "(after input):"));
        result.check = ReadNumberAfter(*output, checkLabel);
    }
    std::ranges::sort(seconds);
    result.milliseconds = result.cpuMilliseconds = 1000.0 * seconds[(seconds.size() - 1) / 2];
    return result;
}
} // namespace

Result RunDelaunay(Spread spread, std::size_t count)
{
    const auto points = SpreadPoints<2>(spread, count);
    std::size_t triangles = 0;
    return Measure([&](int) { triangles = Delaunay2(points).GetSimplices().size(); },
                   [&] { return Result{.check = static_cast<double>(triangles)}; });
}

Result RunDelaunayBaseline(Spread spread, std::size_t count)
{
    return RunQhull(SpreadPoints<2>(spread, count), {"qhull", "d", "Qbb"}, "Number of Delaunay regions:");
}

Result RunHull(Spread spread, std::size_t count)
{
    const auto points = SpreadPoints<3>(spread, count);
    std::size_t corners = 0;
    return Measure([&](int) { corners = ComputeConvexHull(points).vertices.size(); },
                   [&] { return Result{.check = static_cast<double>(corners)}; });
}

Result RunHullBaseline(Spread spread, std::size_t count)
{
    return RunQhull(SpreadPoints<3>(spread, count), {"qhull"}, "Number of vertices:");
}
} // namespace bench
