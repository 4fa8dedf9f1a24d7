#pragma once

#include "SceneGraph/AffineRows.h"
#include "SceneGraph/EyeSpace.h"
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Geometry.h>

#include <any>
#include <unordered_map>

namespace wm
{
/// What one view goes by when it chooses detail, and what it chose before. Its shadows and mirrors go by the same.
class Viewpoint
{
public:
    struct Recalled
    {
        std::any& value;
        bool isSettled; ///< Since this cull began. Its mirrors must then leave the value, which sets may point into.
    };

    /// Begins a cull. With a `leader`, which must outlive it, the cull starts from what that one remembers.
    void Aim(const Camera& camera, const CullOptions& options, const Viewpoint* leader = nullptr);

    /// In metres, of the picture at that distance.
    [[nodiscard]] float GetHeightAt(float distance) const noexcept { return mHeight * (perspective ? distance : 1.0f); }
    /// Whatever `spatial` has left here; empty at first, and after long out of view. It may be that of a dead spatial
    /// at the same address.
    [[nodiscard]] Recalled Recall(const Spatial& spatial);

    APoint eye;
    AVector direction, up;
    bool perspective = true;
    std::uint32_t mask = gAllViews;
    float tolerance = 0.0f;

private:
    struct Memory
    {
        std::any value;
        std::uint64_t lastCull = 0;
    };

    const Viewpoint* mLeader = nullptr;
    float mHeight = 1.0f;
    std::uint64_t mCulls = 0;
    std::unordered_map<const Spatial*, Memory> mMemories;
};

/// Part of a picture, in the x / w and y / w of clip space.
struct ClipWindow
{
    Float2 low{-1.0f, -1.0f}, high{1.0f, 1.0f};

    [[nodiscard]] static ClipWindow GetShut() noexcept { return {{1.0f, 1.0f}, {-1.0f, -1.0f}}; }
    [[nodiscard]] bool IsShut() const noexcept { return !(low.x < high.x && low.y < high.y); }
    bool operator==(const ClipWindow&) const = default;
};

/// What a culler or a picker asks of a spatial that selects, and its answer.
class Selection
{
public:
    struct Choice
    {
        std::uint32_t child = 0;
        ClipWindow window{}; ///< Through which it is seen. Lights shine even through one that is shut.
    };

    /// Puts the question. `outerTurn` is that of the billboards above, if any.
    void Ask(const Spatial& spatial, const AffineRows* outerTurn);

    void ChooseAll(const Node& node);
    /// How far, in its model space, a coarser mesh may stray from the visual's own; 0 with no viewpoint.
    [[nodiscard]] float GetAllowedError(const Visual& visual) const noexcept;

    Viewpoint* viewpoint = nullptr; ///< Null for a pick with no camera.
    const Camera* camera = nullptr; ///< The cull's own, which may be a shadow's or a mirror's. Null for a pick.
    std::optional<EyeSpace> space;  ///< Of that camera.
    bool wallsHide = false;         ///< Whether portals and BSP planes may leave things out.
    AffineRows world{};
    Bound bound;

    std::vector<Choice> choices;        ///< A node's.
    bool ordered = false;               ///< Whether they are to be drawn in that order.
    std::optional<AffineRows> turn;     ///< Of all below it, in world space, after the outer turn.
    const Geometry* geometry = nullptr; ///< In place of a visual's own.
    std::vector<std::uint32_t> scratch;
};
} // namespace wm
