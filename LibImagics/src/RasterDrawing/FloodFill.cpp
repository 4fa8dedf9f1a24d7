#include <Wildmere/Imagics/RasterDrawing/FloodFill.h>

namespace wm::detail
{
template <std::size_t N>
void SpreadFlood(const FloodSpan<N>& filled, const GridPoint<N>& size, Connectivity<N> connectivity,
                 std::vector<FloodSpan<N>>& pending)
{
    constexpr std::int32_t slices = N == 3 ? 1 : 0;
    for (std::int32_t z = -slices; z <= slices; ++z)
    {
        for (std::int32_t y = -1; y <= 1; ++y)
        {
            const std::int32_t axes = y * y + z * z;
            GridPoint<N> first = filled.first;
            first.y += y;
            first[N - 1] += z;
            if (axes == 0 || axes > static_cast<std::int32_t>(connectivity) || !IsWithin(first, size))
                continue;
            const std::int32_t diagonal = axes < static_cast<std::int32_t>(connectivity) ? 1 : 0;
            first.x = std::max(first.x - diagonal, 0);
            pending.push_back({first, std::min(filled.lastX + diagonal, size.x - 1)});
        }
    }
}

template void SpreadFlood(const FloodSpan<2>&, const Int2&, Connectivity2, std::vector<FloodSpan<2>>&);
template void SpreadFlood(const FloodSpan<3>&, const Int3&, Connectivity3, std::vector<FloodSpan<3>>&);
} // namespace wm::detail
