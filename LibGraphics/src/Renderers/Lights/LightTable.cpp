#include "Renderers/Lights/LightTable.h"

#include "Renderers/Lights/LightShape.h"
#include "SceneGraph/EyeSpace.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <cstring>

namespace wm
{
namespace
{
/// As many as lie in the view block, which is several times cheaper to read than the texture.
constexpr std::size_t gFewLights = 8;
constexpr std::uint32_t gTableWidth = 1024; ///< Texels.
constexpr std::size_t gTexelsOfLight = 4;
constexpr std::size_t gExactFloats = std::size_t{1} << 24U; ///< The whole numbers that a texel's channel can hold.

/// Lights.glsl's wm_LightSet.
struct LightSet
{
    std::array<Float4, 3> viewFromEye; ///< Rows.
    Float3 cellScale;
    float perspective;
    Float3 cellOffset;
    std::int32_t unsortedCount;
    Float3 ambient;
    std::uint32_t gridTexel;
};
} // namespace

const ShaderFloat* LightTable::FindConstant(std::string_view semantic)
{
    const std::array<std::pair<std::string_view, const ShaderFloat*>, 3> values{
        {{"LightSet", &mSet}, {"FirstLights", &mFirst}, {"ManyLights", &mMany}}};
    for (const auto& [name, value] : values)
    {
        if (name != semantic)
            continue;
        CatchUp();
        return value;
    }
    return nullptr;
}

const Texture* LightTable::FindTexture(std::string_view semantic)
{
    if (semantic != "LightTable")
        return nullptr;
    CatchUp();
    return mHasMany ? mTexture.get() : nullptr;
}

void LightTable::CatchUp()
{
    if (mPending != nullptr)
        Fill(*mPending);
    mPending = nullptr;
}

LightTable::Packed LightTable::Pack(const Light& light, const APoint& eye, const DrawView& view) noexcept
{
    Packed packed{.direction = Normalize(light.direction).ToFloat3(), .intensity = light.color * light.intensity};
    if (const auto slot = std::ranges::find(view.shadowSlots, &light); slot != view.shadowSlots.end())
        packed.shadowSlot = static_cast<float>(slot - view.shadowSlots.begin());
    if (!IsLocal(light))
        return packed;
    packed.fromEye = (light.position - eye).ToFloat3();
    packed.inverseRange = 1.0f / std::clamp(light.range, 1e-18f, 1e18f);
    packed.shadowTangent = GetShadowTangent(light);
    if (light.type == LightType::Spot)
    {
        const float outerCosine = std::cos(light.outerAngle);
        packed.coneScale = 1.0f / std::max(std::cos(light.innerAngle) - outerCosine, 1e-3f);
        packed.coneOffset = -outerCosine * packed.coneScale;
    }
    return packed;
}

void LightTable::Fill(const DrawView& view)
{
    const EyeSpace space(*view.camera);
    Float3 ambient;
    mLights.clear();
    mBounded.clear();
    mSpheres.clear();
    for (const Light* light : view.state.lights)
    {
        if (!IsShining(*light))
            continue;
        if (light->type == LightType::Ambient)
            ambient += light->color * light->intensity;
        else if (!IsLocal(*light) || light->range > 1e15f)
            mLights.push_back(Pack(*light, space.eye, view));
        else
        {
            const Bound reach = GetReach(*light);
            mBounded.push_back(Pack(*light, space.eye, view));
            const Bound fromEye(APoint() + (reach.GetCenter() - space.eye), reach.GetRadius());
            // The path is chosen by all of them, so that turning the camera never asks for another shader.
            mSpheres.push_back(space.Sees(fromEye) ? fromEye.TransformBy(space.viewFromEye) : Bound());
        }
    }

    mHasMany = mLights.size() + mBounded.size() > gFewLights;
    const auto everywhere = static_cast<std::uint32_t>(mLights.size());
    for (std::size_t i = 0; i < mBounded.size(); ++i)
    {
        if (!mSpheres[i].IsEmpty())
            mLights.push_back(mBounded[i]);
    }
    std::erase_if(mSpheres, [](const Bound& sphere) { return sphere.IsEmpty(); });

    std::array<Packed, gFewLights> first{};
    const Frustum& frustum = view.camera->GetFrustum();
    if (mHasMany)
    {
        mGrid.Fill(mSpheres, everywhere, frustum);
        FillTexture();
    }
    else
        std::ranges::copy(mLights, first.begin());
    const auto [x, y, z, w] = Transpose(space.viewFromEye).columns;
    mSet.Set(LightSet{{x, y, z},
                      mGrid.GetMapping().scale,
                      frustum.projection == Frustum::Projection::Perspective ? 1.0f : 0.0f,
                      mGrid.GetMapping().offset,
                      static_cast<std::int32_t>(mHasMany ? everywhere : mLights.size()),
                      ambient,
                      static_cast<std::uint32_t>(mLights.size() * gTexelsOfLight)});
    mMany.Set(mHasMany);
    mFirst.Set(first);
}

void LightTable::FillTexture()
{
    const std::span<const std::uint32_t> words = mGrid.GetWords();
    if (words.size() > gExactFloats)
        throw Error("{} lights overlap too much to be sorted into cells; give them shorter ranges", mLights.size());
    const std::size_t gridStart = 4 * gTexelsOfLight * mLights.size();
    mTexels.assign(gridStart + words.size(), 0.0f);
    for (std::size_t i = 0; i < mLights.size(); ++i)
        std::memcpy(&mTexels[4 * gTexelsOfLight * i], &mLights[i], sizeof(Packed));
    std::ranges::transform(words, &mTexels[gridStart], [](std::uint32_t word) { return static_cast<float>(word); });

    const std::span<const std::byte> bytes = std::as_bytes(std::span(mTexels));
    if (!mTexture || mTexture->GetByteCount() < bytes.size())
    {
        const auto rows = static_cast<std::uint32_t>((mTexels.size() / 4 + gTableWidth - 1) / gTableWidth);
        mTexture = Make<Texture2D>(TextureFormat::RGBA32F, gTableWidth, std::bit_ceil(rows),
                                   TextureOptions{.usage = Usage::Streaming});
        mTexture->SetName("Lights");
    }
    // An edit ends the pass, so the draws of one view must make only one.
    if (std::memcmp(bytes.data(), mTexture->GetData().data(), bytes.size()) != 0)
        std::ranges::copy(bytes, mTexture->Edit({0, bytes.size()}).begin());
}
} // namespace wm
