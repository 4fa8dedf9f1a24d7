#pragma once

#include "GlobalEffects/Forward/Cascades.h"

#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>

namespace wm
{
/// One view's shadow maps, as Shadows.glsl reads them.
class ShadowMaps
{
public:
    /// Chooses among `lights`, and draws their maps of all that `view` was culled from, for the renderer's camera.
    /// `scene` is the bound of that.
    void Draw(Renderer& renderer, const VisibleSet& view, const Bound& scene, std::span<const Light* const> lights,
              const ShadowSettings& settings);

    /// The cascades' light or null, and then the light of each tile.
    [[nodiscard]] std::span<const Light* const> GetSlots() const noexcept { return mSlots; }
    [[nodiscard]] bool HasSun() const noexcept { return mCascades.count > 0; }
    [[nodiscard]] bool HasLocals() const noexcept { return !mLocals.empty(); }
    [[nodiscard]] const TexturePtr& GetTexture() const noexcept { return mTexture; }
    [[nodiscard]] const ShaderFloatPtr& GetConstant() const noexcept { return mConstant; }

private:
    void Choose(const Camera& viewer, const Bound& scene, std::span<const Light* const> lights,
                const ShadowSettings& settings);
    void Reserve(std::uint32_t side, std::size_t layers);
    void DrawCascade(Renderer& renderer, const VisibleSet& view, const APoint& eye, const Cascades::Square& square);
    void DrawTile(Renderer& renderer, const VisibleSet& view, std::size_t slot);
    void Publish(const APoint& eye, std::uint32_t side);

    Cascades mCascades;
    std::vector<const Light*> mLocals;
    std::vector<const Light*> mSlots;
    std::uint32_t mTilesAcross = 1;
    float mTileMargin = 1.0f;
    float mNearDistance = 1.0f;

    TexturePtr mTexture;
    std::vector<RenderTargetPtr> mLayers;
    ShaderFloatPtr mConstant = Make<ShaderFloat>();
    CameraPtr mCamera = Make<Camera>();
    Culler mCuller;
};
} // namespace wm
