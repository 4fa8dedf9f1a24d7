#pragma once

#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <algorithm>
#include <bit>
#include <limits>

namespace wm
{
/// A tree of boxes, four to a branch, over a mesh's triangles, segments or points. It never changes.
class MeshTree
{
public:
    struct Primitive
    {
        std::array<std::uint32_t, 3> vertices;
        std::uint32_t index;
    };

    /// The four children's boxes, a component to a register. A child that there is not has an empty one.
    struct alignas(64) Branch
    {
        std::array<Float4, 6> planes;       ///< The least x, y and z, and then the most.
        std::array<std::uint32_t, 4> first; ///< Of a leaf's primitives, or else the branch, which comes after this one.
        std::array<std::uint32_t, 4> count; ///< 0 for a branch.
    };

    /// No tree is deeper.
    static constexpr std::size_t msMostDepth = 64;

    /// Three corners for each primitive.
    MeshTree(std::vector<Float3> positions, std::span<const std::uint32_t> corners);
    /// The same tree, round the vertices where they are now.
    MeshTree(const MeshTree& other, std::vector<Float3> positions);

    /// That of the visual as it is posed, which is built or refitted if need be. Thread-safe.
    [[nodiscard]] static std::shared_ptr<const MeshTree> Of(const Visual& visual);

    [[nodiscard]] const Float3& GetPosition(std::uint32_t vertex) const noexcept { return mPositions[vertex]; }

    /// Calls `visit(primitive)` for those that may be within `margin` of the ray between two multiples of its
    /// direction, roughly the nearest first. `visit` may lower `most`.
    template <class Visit>
    void Traverse(const APoint& origin, const AVector& direction, float least, const float& most, float margin,
                  const Visit& visit) const;

private:
    void Fit();

    std::vector<Float3> mPositions; ///< With one to spare, so that each can be loaded as four floats.
    std::shared_ptr<const std::vector<Primitive>> mPrimitives;
    std::vector<Branch> mBranches;
    float mReach = 0.0f; ///< The largest coordinate.
};

template <class Visit>
void MeshTree::Traverse(const APoint& origin, const AVector& direction, float least, const float& most, float margin,
                        const Visit& visit) const
{
    using namespace detail;
    struct Axis
    {
        std::size_t entry, exit;
        Lanes entryOrigin, exitOrigin, slowness;
    };
    // Boxes are widened by more than rounding can move a ray, here or in the test of a triangle.
    margin += 1e-6f * (mReach + std::max({std::abs(origin.x), std::abs(origin.y), std::abs(origin.z)}));
    const auto prepare = [&](std::size_t axis, float start, float way) {
        const bool falls = std::signbit(way);
        const float shift = falls ? -margin : margin;
        return Axis{falls ? axis + 3 : axis, falls ? axis : axis + 3, Splat(start + shift), Splat(start - shift),
                    Splat(1.0f / std::copysign(std::max(std::abs(way), 1e-30f), way))};
    };
    const std::array axes{prepare(0, origin.x, direction.x), prepare(1, origin.y, direction.y),
                          prepare(2, origin.z, direction.z)};

    struct Pending
    {
        float entry;
        std::uint32_t first, count;
    };
    std::array<Pending, 3 * msMostDepth + 1> stack; // NOLINT(*-member-init): clearing it would cost as much as a ray
    stack[0] = {least, 0, 0};
    for (std::size_t size = 1; size > 0;)
    {
        const Pending next = stack[--size];
        if (next.entry > most)
            continue;
        if (next.count > 0)
        {
            for (const Primitive& primitive : std::span(*mPrimitives).subspan(next.first, next.count))
                visit(primitive);
            continue;
        }
        const Branch& branch = mBranches[next.first];
        Lanes entry = Splat(least);
        Lanes exit = Splat(std::min(most, std::numeric_limits<float>::max()));
        for (const Axis& axis : axes)
        {
            entry = Max(entry, (Load(&branch.planes[axis.entry]) - axis.entryOrigin) * axis.slowness);
            exit = Min(exit, (Load(&branch.planes[axis.exit]) - axis.exitOrigin) * axis.slowness);
        }
        const auto entries = std::bit_cast<std::array<float, 4>>(entry);
        const std::size_t base = size;
        for (unsigned met = ~LessMask(exit, entry) & 15U; met != 0; met &= met - 1)
        {
            const auto lane = static_cast<std::size_t>(std::countr_zero(met));
            if (branch.first[lane] + branch.count[lane] == 0)
                continue; // only a ray that is not a number meets an empty box
            std::size_t place = size++;
            for (; place > base && stack[place - 1].entry < entries[lane]; --place)
                stack[place] = stack[place - 1];
            stack[place] = {entries[lane], branch.first[lane], branch.count[lane]};
        }
    }
}
} // namespace wm
