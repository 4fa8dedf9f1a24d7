#include "GlobalEffects/Forward/ShadowMaps.h"

#include "GlobalEffects/Borrowing.h"
#include "Renderers/Lights/LightShape.h"
#include "SceneGraph/EyeSpace.h"

#include <Wildmere/Graphics/SceneGraph/Spatial.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr float gFilterTexels = 3.0f; ///< From a point to the edge of what its filter reads.

/// Shadows.glsl's wm_Shadows.
struct ShadowsBlock
{
    std::array<Float4, gMaxCascades> cascades;
    Float3 origin;
    std::uint32_t cascadeCount;
    Float3 right;
    float depthScale;
    Float3 up;
    float depthOffset;
    Float3 toSun;
    float side, tilesAcross, tileMargin, nearDistance;
};
} // namespace

void ShadowMaps::Draw(Renderer& renderer, const VisibleSet& view, const Bound& scene,
                      std::span<const Light* const> lights, const ShadowSettings& settings)
{
    const APoint eye = EyeSpace(*renderer.GetCamera()).eye;
    Choose(*renderer.GetCamera(), scene, settings.enabled ? lights : lights.first(0), settings);
    if (!settings.enabled)
        Reserve(0, 0);
    if (!HasSun() && !HasLocals())
        return;

    const std::size_t tilesEach = std::size_t{mTilesAcross} * mTilesAcross;
    const std::size_t layers = mCascades.count + (mSlots.size() - 1 + tilesEach - 1) / tilesEach;
    Reserve(settings.resolution, layers);
    const auto camera = BorrowCamera(renderer, mCamera);
    const auto unread = BorrowViewTexture(renderer, "ShadowMaps", nullptr);
    for (std::size_t layer = 0, slot = 1; layer < layers; ++layer)
    {
        DrawTo(renderer, mLayers[layer], [&] {
            renderer.ClearDepthBuffer();
            if (layer < mCascades.count)
                DrawCascade(renderer, view, eye, mCascades.squares[layer]);
            for (std::uint32_t tile = 0; layer >= mCascades.count && tile < tilesEach && slot < mSlots.size(); ++tile)
            {
                const std::uint32_t side = settings.resolution / mTilesAcross;
                renderer.SetViewport({static_cast<std::int32_t>(tile % mTilesAcross * side),
                                      static_cast<std::int32_t>(tile / mTilesAcross * side), side, side});
                DrawTile(renderer, view, slot++);
            }
        });
    }
    Publish(eye, settings.resolution);
}

void ShadowMaps::Choose(const Camera& viewer, const Bound& scene, std::span<const Light* const> lights,
                        const ShadowSettings& settings)
{
    const EyeSpace space(viewer);
    const auto strength = [](const Light* light) {
        return light != nullptr ? Length(light->color) * light->intensity : 0.0f;
    };
    const Light* sun = nullptr;
    mLocals.clear();
    for (const Light* light : lights)
    {
        if (!light->castsShadows || !IsShining(*light) || !(scene.GetRadius() > 0.0f))
            continue;
        if (light->type == LightType::Directional && strength(light) > strength(sun))
            sun = light;
        if (const Bound reach = GetReach(*light);
            IsLocal(*light) && space.Sees({APoint() + (reach.GetCenter() - space.eye), reach.GetRadius()}))
            mLocals.push_back(light);
    }
    mCascades = sun != nullptr ? FitCascades(viewer, scene, Normalize(sun->direction), settings) : Cascades();

    std::ranges::sort(mLocals, {}, [&](const Light* light) {
        return std::tuple(Length(light->position - space.eye), light->position.x, light->position.y, light->position.z);
    });
    mSlots.assign(1, HasSun() ? sun : nullptr);
    std::erase_if(mLocals, [&](const Light* light) {
        const std::size_t tiles = GetShadowTangent(*light) > 0.0f ? 1 : 6;
        const bool isNew = std::ranges::find(mSlots, light) == mSlots.end();
        const bool fits = isNew && mSlots.size() - 1 + tiles <= settings.maxLocalMaps;
        mSlots.insert(mSlots.end(), fits ? tiles : 0, light);
        return !fits;
    });

    const std::uint32_t tileTexels = std::min(settings.localResolution, settings.resolution);
    const auto tileSide = static_cast<float>(tileTexels);
    mTilesAcross = settings.resolution / tileTexels;
    mTileMargin = tileSide / (tileSide - 2.0f * gFilterTexels);
    mNearDistance = std::min(1e-4f * scene.GetRadius(), 0.01f);
}

void ShadowMaps::Reserve(std::uint32_t side, std::size_t layers)
{
    if (mTexture && mTexture->GetWidth() == side && mLayers.size() >= layers)
        return;
    mLayers.clear();
    mTexture.reset();
    if (layers == 0)
        return;
    mTexture = Make<Texture2DArray>(TextureFormat::Depth32F, side, side, static_cast<std::uint32_t>(layers),
                                    TextureOptions{.renderable = true});
    mTexture->SetName("shadow maps");
    for (std::uint32_t layer = 0; layer < layers; ++layer)
    {
        mLayers.push_back(Make<RenderTarget>(std::vector<Attachment>(), Attachment{mTexture, {.layer = layer}}));
        mLayers.back()->SetName("shadow map");
    }
}

void ShadowMaps::DrawCascade(Renderer& renderer, const VisibleSet& view, const APoint& eye,
                             const Cascades::Square& square)
{
    // The camera stays at the eye and its frustum is off-centre, which keeps precision far from the world's origin.
    const auto& [middle, half] = square;
    mCamera->SetPosition(eye);
    mCamera->SetOrientation(mCascades.orientation);
    mCamera->SetFrustum({Frustum::Projection::Orthographic, middle.x - half, middle.x + half, middle.y - half,
                         middle.y + half, mCascades.front, mCascades.back});
    const auto states = BorrowStates(renderer, {.cull = CullState{CullFace::Neither}});
    renderer.Draw(mCuller.ComputeVisibleSet(*view.GetRoot(), *mCamera, view), {.mode = DrawMode::Shadow});
}

void ShadowMaps::DrawTile(Renderer& renderer, const VisibleSet& view, std::size_t slot)
{
    const Light& light = *mSlots[slot];
    const float tangent = GetShadowTangent(light);
    const auto face = slot - static_cast<std::size_t>(std::ranges::find(mSlots, &light) - mSlots.begin());
    Float3 axis;
    axis[face / 2] = face % 2 == 0 ? 1.0f : -1.0f;
    const AVector ahead = tangent > 0.0f ? Normalize(light.direction) : AVector(axis);
    mCamera->SetPosition(light.position);
    mCamera->SetOrientation(
        HQuaternion::LookAlong(ahead, std::abs(ahead.y) < 0.9f ? AVector(0, 1, 0) : AVector(1, 0, 0)));

    const float angle = 2.0f * std::atan((tangent > 0.0f ? tangent : 1.0f) * mTileMargin);
    mCamera->SetPerspective(angle, 1.0f, mNearDistance, std::max(light.range, 2.0f * mNearDistance));
    const VisibleSet& casters = mCuller.ComputeVisibleSet(*view.GetRoot(), *mCamera, view);
    mCamera->SetClipDistances(mNearDistance, std::numeric_limits<float>::infinity());
    // Casters keep their own culling, so that a lamp shines out of its bulb.
    const auto states = BorrowStates(renderer, {});
    renderer.Draw(casters, {.mode = DrawMode::Shadow});
}

void ShadowMaps::Publish(const APoint& eye, std::uint32_t side)
{
    const auto turned = [&](const AVector& axis) { return (mCascades.orientation * axis).ToFloat3(); };
    const float depthScale = HasSun() ? 1.0f / (mCascades.back - mCascades.front) : 0.0f;
    ShadowsBlock block{.cascades = {},
                       .origin = eye.ToFloat3(),
                       .cascadeCount = mCascades.count,
                       .right = turned({1, 0, 0}),
                       .depthScale = depthScale,
                       .up = turned({0, 1, 0}),
                       .depthOffset = mCascades.back * depthScale,
                       .toSun = turned({0, 0, 1}),
                       .side = static_cast<float>(side),
                       .tilesAcross = static_cast<float>(mTilesAcross),
                       .tileMargin = mTileMargin,
                       .nearDistance = mNearDistance};
    for (std::size_t i = 0; i < mCascades.count; ++i)
    {
        const auto& [middle, half] = mCascades.squares[i];
        block.cascades[i] = {middle.x, middle.y, 1.0f / half, 0.0f};
    }
    mConstant->Set(block);
}
} // namespace wm
