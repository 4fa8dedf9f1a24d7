#include <Wildmere/Graphics/GlobalEffects/Environment.h>

#include "GlobalEffects/Borrowing.h"
#include "GlobalEffects/Environment/SkyImage.h"
#include "LocalEffects/StockEffects.h"
#include <Wildmere/Core/Memory/Bytes.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::uint32_t gMattSide = 8;    ///< Of the last level.
constexpr float gAlphaStep = 0.4f;        ///< From a level to the one before; Surroundings.glsl has it too.
constexpr std::uint32_t gSharpSide = 256; ///< From here up, a level's blur is less than its texels.

void DrawLevel(Renderer& renderer, const VisualEffectInstancePtr& effect, TextureCube& cube, std::uint32_t level)
{
    const std::uint32_t side = cube.GetWidth(level);
    const auto target = Make<RenderTarget>(
        RenderTargetOptions{.width = side, .height = side, .colors = {cube.GetFormat()}, .depth = {}});
    const ScreenTarget screen;
    std::array<ReadTicket, 6> faces{};
    for (std::uint32_t face = 0; face < faces.size(); ++face)
    {
        effect->SetConstant("face", GetCubeFaceAxes(face));
        DrawTo(renderer, target, [&] { screen.Cover(renderer, effect); });
        faces[face] = renderer.BeginRead(*target->GetColorTexture());
    }
    for (std::uint32_t face = 0; face < faces.size(); ++face)
        detail::CopyBytes(renderer.TakeResult(faces[face], Waiting::Block)->GetData(),
                          cube.Edit(cube.GetRange({level, face})).data());
}

/// With all its levels, as plain averages.
TextureCubePtr ResampleToCube(Renderer& renderer, const TexturePtr& source, std::uint32_t side)
{
    const bool isPanorama = source->GetTextureType() == TextureType::Texture2D;
    const VisualEffectInstancePtr effect = CreateStockInstance(StockEffect::Prefilter, "Resample");
    effect->SetOption("fromPanorama", isPanorama ? 1.0 : 0.0);
    effect->SetTexture(isPanorama ? "panorama" : "cube", source);
    auto cube = Make<TextureCube>(TextureFormat::RGBA16F, side, TextureOptions{.levels = gAllLevels});
    DrawLevel(renderer, effect, *cube, 0);
    cube->GenerateMipmaps();
    return cube;
}

TextureCubePtr Prefilter(Renderer& renderer, const TextureCubePtr& sharp)
{
    const auto levels = static_cast<std::uint32_t>(std::bit_width(sharp->GetWidth() / gMattSide));
    auto blurred = Make<TextureCube>(sharp->GetFormat(), sharp->GetWidth(), TextureOptions{.levels = levels});
    detail::CopyBytes(sharp->GetData().first(blurred->GetByteCount()), blurred->Edit().data());

    const VisualEffectInstancePtr effect = CreateStockInstance(StockEffect::Prefilter, "Blur");
    effect->SetTexture("cube", sharp);
    float alpha = 1.0f;
    for (std::uint32_t level = levels - 1; level > 0 && blurred->GetWidth(level) < gSharpSide; --level)
    {
        effect->SetConstant("alpha", alpha);
        effect->SetConstant("sampleCount", std::min(1024U, 6144 / blurred->GetWidth(level)));
        DrawLevel(renderer, effect, *blurred, level);
        alpha *= gAlphaStep;
    }
    return blurred;
}
} // namespace

Environment::Environment() : mRadiance(Make<TextureCube>(TextureFormat::RGBA16F, 1U)) {}

Environment::Environment(Renderer& renderer, const Texture& source)
{
    SkyImage image(renderer, source);
    sun = image.LiftSun();
    mScale = image.FindScale();
    const std::uint32_t side = std::bit_ceil(std::max(image.GetCubeSide(), 4 * gMattSide));
    mRadiance = Prefilter(renderer, ResampleToCube(renderer, image.ToTexture(mScale), side));
    mRadiance->SetName(source.GetName());
}

void Environment::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mRadiance, mScale, sun);
    archive.Require(mRadiance, "radiance");
}
} // namespace wm
