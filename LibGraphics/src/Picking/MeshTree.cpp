#include "Picking/MeshTree.h"

#include "Picking/LaneBox.h"
#include "Picking/TreeBuilder.h"
#include "SceneGraph/GeometryCache.h"
#include "SceneGraph/MeshData.h"
#include "SceneGraph/SceneStorage.h"
#include <Wildmere/Core/Threading/ParallelFor.h>

#include <ranges>

namespace wm
{
namespace
{
constexpr std::size_t gBranchesInARun = 4096;

void SetChildBox(MeshTree::Branch& branch, std::size_t lane, const LaneBox& box) noexcept
{
    const auto low = detail::As<Float4>(box.low);
    const auto high = detail::As<Float4>(box.high);
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
        branch.planes[axis][lane] = low[axis];
        branch.planes[axis + 3][lane] = high[axis];
    }
}

LaneBox EncloseChildren(const MeshTree::Branch& branch) noexcept
{
    const auto least = [&](std::size_t i) {
        return std::ranges::min(std::bit_cast<std::array<float, 4>>(branch.planes[i]));
    };
    const auto most = [&](std::size_t i) {
        return std::ranges::max(std::bit_cast<std::array<float, 4>>(branch.planes[i]));
    };
    return {detail::MakeLanes(least(0), least(1), least(2), 0.0f), detail::MakeLanes(most(3), most(4), most(5), 0.0f)};
}

/// Nothing is built under the lock: building shares out its work, and a job system may run another pick meanwhile.
std::shared_ptr<const MeshTree> GetRigidTree(const Visual& visual, GeometryCache& cache)
{
    const Geometry& geometry = *visual.GetGeometry();
    const GeometryStamp stamp(geometry);
    std::unique_lock lock(cache.mutex);
    std::shared_ptr<const MeshTree> tree = cache.tree;
    if (tree && cache.treeStamp == stamp)
        return tree;
    const bool hasOnlyMoved = tree && cache.treeStamp.HasTopologyOf(stamp);
    lock.unlock();

    const std::string owner = Describe(visual);
    std::vector<Float3> positions = ReadPositions(geometry, owner);
    if (hasOnlyMoved)
        tree = std::make_shared<MeshTree>(*tree, std::move(positions));
    else
    {
        const std::vector<std::uint32_t> corners = ReadCorners(geometry, positions.size(), owner);
        tree = std::make_shared<MeshTree>(std::move(positions), corners);
    }
    lock.lock();
    cache.tree = tree;
    cache.treeStamp = stamp;
    return tree;
}
} // namespace

MeshTree::MeshTree(std::vector<Float3> positions, std::span<const std::uint32_t> corners)
    : mVertexCount(positions.size())
{
    positions.emplace_back(); // for LaneBox
    LargePageVector<Primitive> primitives;
    primitives.reserve(corners.size() / 3);
    for (std::uint32_t index = 0; !corners.empty(); corners = corners.subspan(3))
        primitives.push_back({{corners[0], corners[1], corners[2]}, index++});
    mBranches = BuildBranches(positions, primitives);
    mPrimitives = std::make_shared<LargePageVector<Primitive>>(std::move(primitives));
    Fit(positions);
}

MeshTree::MeshTree(const MeshTree& other, std::vector<Float3> positions)
    : mPrimitives(other.mPrimitives), mBranches(other.mBranches), mVertexCount(other.mVertexCount)
{
    positions.resize(mVertexCount + 1);
    Fit(positions);
}

std::shared_ptr<const MeshTree> MeshTree::Of(const Visual& visual)
{
    GeometryCache& cache = GeometryCache::Get(*visual.GetGeometry());
    std::shared_ptr<const MeshTree> rigid = GetRigidTree(visual, cache);
    Pose* pose = SceneStorage::FindPose(visual);
    if (pose == nullptr)
        return rigid;
    std::unique_lock lock(cache.mutex);
    if (pose->treeSerial == pose->serial && pose->treeSource.lock() == rigid)
        return pose->tree;
    lock.unlock();
    auto posed = std::make_shared<const MeshTree>(*rigid, visual.ComputePositions());
    lock.lock();
    pose->tree = posed;
    pose->treeSource = rigid;
    pose->treeSerial = pose->serial;
    return posed;
}

void MeshTree::Fit(std::span<const Float3> positions)
{
    mCorners.resize(mPrimitives->size());
    ParallelFor(mBranches.size(), gBranchesInARun, [&](std::size_t begin, std::size_t end) {
        for (Branch& branch : std::span(mBranches).subspan(begin, end - begin))
        {
            for (std::size_t lane = 0; lane < 4; ++lane)
            {
                LaneBox box;
                for (std::uint32_t i = branch.first[lane]; i < branch.first[lane] + branch.count[lane]; ++i)
                {
                    const std::array<std::uint32_t, 3>& vertices = (*mPrimitives)[i].vertices;
                    mCorners[i] = {positions[vertices[0]], positions[vertices[1]], positions[vertices[2]]};
                    box.Add(LaneBox::Around(positions.data(), vertices));
                }
                SetChildBox(branch, lane, box);
            }
        }
    });
    for (Branch& branch : std::views::reverse(mBranches))
    {
        for (std::size_t lane = 0; lane < 4; ++lane)
        {
            if (branch.count[lane] == 0 && branch.first[lane] != 0)
                SetChildBox(branch, lane, EncloseChildren(mBranches[branch.first[lane]]));
        }
    }
    const LaneBox whole = EncloseChildren(mBranches.front());
    const auto reach = detail::As<Float4>(detail::Max(detail::Splat(0.0f) - whole.low, whole.high));
    mReach = std::max({reach.x, reach.y, reach.z, 0.0f});
}
} // namespace wm
