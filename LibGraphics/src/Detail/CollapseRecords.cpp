#include <Wildmere/Graphics/Detail/CollapseRecords.h>

#include "Detail/EdgeCollapser.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
CollapseRecords::CollapseRecords(const Geometry& geometry)
{
    EdgeCollapser(geometry).Run(*this);
}

std::vector<std::uint32_t> CollapseRecords::ListTriangles(std::size_t step) const
{
    WM_ASSERT(step < mSteps.size(), "step {} of {}", step, mSteps.size());
    std::vector<std::uint32_t> indices(mIndices.begin(), mIndices.begin() + std::ptrdiff_t{3} * mSteps[step].triangles);
    for (std::uint32_t& vertex : indices)
    {
        while (mFates[vertex].step <= step)
            vertex = mFates[vertex].heir;
    }
    return indices;
}

void CollapseRecords::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mSteps, mFates, mIndices);
    if (!archive.IsLoading())
        return;
    const auto isWithin = [&](std::uint32_t vertex) { return vertex < mFates.size(); };
    const auto isSound = [&](const Fate& fate) {
        return fate.step == UINT32_MAX || (isWithin(fate.heir) && mFates[fate.heir].step > fate.step);
    };
    if (!std::ranges::all_of(mIndices, isWithin) || !std::ranges::all_of(mFates, isSound) ||
        std::ranges::any_of(mSteps, [&](const Step& step) { return step.triangles > mIndices.size() / 3; }))
        throw Error("its collapse records contradict each other");
}
} // namespace wm
