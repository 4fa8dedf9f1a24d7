#pragma once

#include <Wildmere/Graphics/SceneGraph/Camera.h>

#include <vector>

namespace wm
{
/// Divides what is ahead of a camera into cells, and lists the lights that reach each, as Lights.glsl reads them.
/// The outermost cells stretch without end, so a point outside the frustum finds its lights too.
class LightGrid
{
public:
    static constexpr std::uint32_t msColumns = 32, msRows = 24, msSlices = 12;

    /// A point in view space is in the cell (x / w, y / w, log2(depth)) * scale + offset, where w is its depth in
    /// perspective and else 1. An orthographic view's slices are even, and take no logarithm.
    struct Mapping
    {
        Float3 scale;
        Float3 offset;
    };

    /// `spheres` are finite and in view space. A list calls the first one `firstIndex`.
    void Fill(std::span<const Bound> spheres, std::uint32_t firstIndex, const Frustum& frustum);

    [[nodiscard]] const Mapping& GetMapping() const noexcept { return mMapping; }
    /// Where each cell's list starts, by slice, row and column; where the last one ends; and then the lists.
    [[nodiscard]] std::span<const std::uint32_t> GetWords() const noexcept { return mWords; }

private:
    /// Neighbouring cells of one row that a light reaches.
    struct Span
    {
        std::uint32_t light, firstCell, lastCell;
    };

    void Map(const Frustum& frustum);
    void AddSpans(const Bound& sphere, std::uint32_t light);
    void List();
    [[nodiscard]] std::uint32_t FindCell(std::size_t axis, float value) const noexcept;
    /// Where a cell begins along an axis, in the units that FindCell takes.
    [[nodiscard]] float GetEdge(std::size_t axis, std::uint32_t cell) const noexcept;

    std::vector<Bound> mSpheres; ///< This and the next two tell when nothing has changed.
    std::uint32_t mFirstIndex = 0;
    Frustum mFrustum;
    Mapping mMapping;
    std::vector<Span> mSpans;
    std::vector<std::uint32_t> mWords;
};
} // namespace wm
