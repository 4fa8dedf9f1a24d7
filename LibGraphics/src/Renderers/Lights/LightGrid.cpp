#include "Renderers/Lights/LightGrid.h"

#include <algorithm>
#include <numeric>

namespace wm
{
namespace
{
constexpr std::array gCellsAlong{LightGrid::msColumns, LightGrid::msRows, LightGrid::msSlices};
constexpr std::uint32_t gCellCount = LightGrid::msColumns * LightGrid::msRows * LightGrid::msSlices;
constexpr std::size_t gDepthAxis = 2;
constexpr float gEndless = 1e18f; ///< Not infinite, so that it can be multiplied by 0.

bool HasPerspective(const Frustum& frustum) noexcept
{
    return frustum.projection == Frustum::Projection::Perspective;
}

/// The radius of the circle in which a sphere's radius reaches the nearest point of `low` to `high`; or nothing.
std::optional<float> Narrow(float radius, float center, float low, float high) noexcept
{
    const float gap = std::max({low - center, center - high, 0.0f});
    return gap <= radius ? std::optional(std::sqrt(radius * radius - gap * gap)) : std::nullopt;
}
} // namespace

void LightGrid::Fill(std::span<const Bound> spheres, std::uint32_t firstIndex, const Frustum& frustum)
{
    if (!mWords.empty() && firstIndex == mFirstIndex && frustum == mFrustum && std::ranges::equal(spheres, mSpheres))
        return;
    mWords.clear();
    mSpheres.assign(spheres.begin(), spheres.end());
    mFirstIndex = firstIndex;
    mFrustum = frustum;

    Map(frustum);
    mSpans.clear();
    for (const Bound& sphere : spheres)
        AddSpans(sphere, firstIndex++);
    List();
}

void LightGrid::Map(const Frustum& frustum)
{
    float nearest = gEndless;
    float farthest = -gEndless;
    for (const Bound& sphere : mSpheres)
    {
        // Little is seen close to the eye, so a light that reaches it does not draw the slices there.
        const float depth = -sphere.GetCenter().z;
        nearest =
            std::min(nearest, HasPerspective(frustum) ? std::max(depth - sphere.GetRadius(), 0.25f * sphere.GetRadius())
                                                      : depth - sphere.GetRadius());
        farthest = std::max(farthest, depth + sphere.GetRadius());
    }
    Float3 low{frustum.left, frustum.bottom, nearest};
    Float3 high{frustum.right, frustum.top, std::max(farthest, nearest)};
    if (HasPerspective(frustum))
    {
        for (Float3* corner : {&low, &high})
            *corner = {corner->x / frustum.nearDistance, corner->y / frustum.nearDistance, std::log2(corner->z)};
    }
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        mMapping.scale[axis] = static_cast<float>(gCellsAlong[axis]) / std::max(high[axis] - low[axis], 1e-6f);
        mMapping.offset[axis] = -low[axis] * mMapping.scale[axis];
    }
}

void LightGrid::AddSpans(const Bound& sphere, std::uint32_t light)
{
    const bool perspective = HasPerspective(mFrustum);
    const APoint center = sphere.GetCenter();
    const float radius = sphere.GetRadius();
    const float front = perspective ? std::max(-center.z - radius, 1e-6f * radius) : -center.z - radius;
    const float back = -center.z + radius;
    for (std::uint32_t slice = FindCell(gDepthAxis, front); slice <= FindCell(gDepthAxis, back); ++slice)
    {
        const float nearer = std::max(GetEdge(gDepthAxis, slice), front);
        const float farther = std::min(GetEdge(gDepthAxis, slice + 1), back);
        const std::optional<float> disc = Narrow(radius, -center.z, nearer, farther);
        if (!disc || nearer > farther)
            continue;
        const Float2 w = perspective ? Float2{nearer, farther} : Float2{1.0f, 1.0f};
        const auto first = [&](std::size_t axis, float low) { return FindCell(axis, std::min(low / w.x, low / w.y)); };
        const auto last = [&](std::size_t axis, float high) {
            return FindCell(axis, std::max(high / w.x, high / w.y));
        };
        for (std::uint32_t row = first(1, center.y - *disc); row <= last(1, center.y + *disc); ++row)
        {
            const Float2 bottom = w * GetEdge(1, row);
            const Float2 top = w * GetEdge(1, row + 1);
            const std::uint32_t start = (slice * msRows + row) * msColumns;
            if (const auto half = Narrow(*disc, center.y, std::min(bottom.x, bottom.y), std::max(top.x, top.y)))
                mSpans.push_back({light, start + first(0, center.x - *half), start + last(0, center.x + *half)});
        }
    }
}

void LightGrid::List()
{
    mWords.assign(gCellCount + 1, 0);
    for (const Span& span : mSpans)
    {
        for (std::uint32_t cell = span.firstCell; cell <= span.lastCell; ++cell)
            ++mWords[cell];
    }
    mWords.front() += gCellCount + 1;
    std::partial_sum(mWords.begin(), mWords.end(), mWords.begin());

    // Each cell holds the end of its list now, and its start once that has been filled backwards.
    mWords.resize((std::size_t{mWords.back()} + 3) / 4 * 4);
    for (std::size_t i = mSpans.size(); i-- > 0;)
    {
        const auto span = mSpans[i];
        for (std::uint32_t cell = span.firstCell; cell <= span.lastCell; ++cell)
            mWords[--mWords[cell]] = span.light;
    }
}

std::uint32_t LightGrid::FindCell(std::size_t axis, float value) const noexcept
{
    const float even = axis == gDepthAxis && HasPerspective(mFrustum) ? std::log2(std::max(value, 1e-30f)) : value;
    const float place = even * mMapping.scale[axis] + mMapping.offset[axis];
    return place > 0.0f ? static_cast<std::uint32_t>(std::min(place, static_cast<float>(gCellsAlong[axis] - 1))) : 0;
}

float LightGrid::GetEdge(std::size_t axis, std::uint32_t cell) const noexcept
{
    if (cell == 0 || cell == gCellsAlong[axis])
        return cell == 0 ? -gEndless : gEndless;
    const float even = (static_cast<float>(cell) - mMapping.offset[axis]) / mMapping.scale[axis];
    return axis == gDepthAxis && HasPerspective(mFrustum) ? std::exp2(even) : even;
}
} // namespace wm
