#include "GlobalEffects/Environment/SkyImage.h"

#include "Resources/ConvertImage.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/Resources/Color.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr std::uint32_t gLargestCubeSide = 1024;
constexpr float gSunReach = Degrees(4.0f); ///< It holds the disc, and the glare that a lens puts round it.
constexpr float gLeastSunShare = 0.1f;

float GetLuminance(const Float3& color) noexcept
{
    return Dot(color, Float3{0.2126f, 0.7152f, 0.0722f});
}

Float3 Clean(const Float4& texel) noexcept
{
    if (!std::isfinite(texel.x + texel.y + texel.z))
        return {};
    return {std::clamp(texel.x, 0.0f, 1e30f), std::clamp(texel.y, 0.0f, 1e30f), std::clamp(texel.z, 0.0f, 1e30f)};
}
} // namespace

Float3 GetPanoramaDirection(float u, float v) noexcept
{
    const float turn = 2.0f * gPi * (u - 0.5f);
    const float sine = std::sin(gPi * v);
    return {sine * std::cos(turn), std::cos(gPi * v), sine * std::sin(turn)};
}

SkyImage::SkyImage(Renderer& renderer, const Texture& source) : mFaces(source.GetLayerCount())
{
    const bool isCube = source.GetTextureType() == TextureType::TextureCube;
    if (!isCube && source.GetTextureType() != TextureType::Texture2D)
        throw Error("an environment is made from a panorama or a cube map, not from the {} '{}'", source.GetType().name,
                    source.GetName());

    const std::uint32_t step = (source.GetWidth() - 1) / (gLargestCubeSide * (isCube ? 1 : 4)) + 1;
    mWidth = (source.GetWidth() - 1) / step + 1;
    mHeight = (source.GetHeight() - 1) / step + 1;
    for (std::uint32_t face = 0; face < mFaces; ++face)
    {
        if (source.HasData())
            AddImage(source, {.layer = face}, step);
        else
            AddImage(*renderer.Read(source, {.layer = face}), {}, step);
    }
    for (std::uint32_t row = 0; row < mHeight && !isCube; ++row)
    {
        const auto level = [&](std::uint32_t edge) { return std::cos(std::numbers::pi * edge / mHeight); };
        mRowAngles.push_back(static_cast<float>(2.0 * std::numbers::pi / mWidth * (level(row) - level(row + 1))));
    }
}

void SkyImage::AddImage(const Texture& texture, TextureImage image, std::uint32_t step)
{
    if (const TextureFormat format = GetUncompressedFormat(texture.GetFormat()); format != texture.GetFormat())
    {
        Texture2D decoded(format, texture.GetWidth(), texture.GetHeight());
        ConvertImage(texture, image, decoded, {});
        AddImage(decoded, {}, step);
        return;
    }
    const std::size_t first = mTexels.size();
    mTexels.resize(first + std::size_t{mWidth} * mHeight);
    std::vector<Float4> row(texture.GetWidth());
    const auto share = [&](std::uint32_t at, std::uint32_t size) {
        return 1.0f / static_cast<float>(std::min(step, size - at / step * step));
    };
    for (std::uint32_t y = 0; y < texture.GetHeight(); ++y)
    {
        DecodeTexels(texture.GetFormat(),
                     texture.GetData().subspan(texture.GetRange(image).offset + y * texture.GetRowBytes(),
                                               texture.GetRowBytes()),
                     row);
        const float rowShare = share(y, texture.GetHeight());
        for (std::uint32_t x = 0; x < row.size(); ++x)
            mTexels[first + std::size_t{y / step} * mWidth + x / step] +=
                Clean(row[x]) * (rowShare * share(x, texture.GetWidth()));
    }
}

std::optional<Environment::Sun> SkyImage::LiftSun()
{
    const Float3 peak =
        GetDirection(static_cast<std::size_t>(std::ranges::max_element(mTexels, {}, GetLuminance) - mTexels.begin()));
    double allLight = 0.0;
    std::vector<std::size_t> disc;
    Float3 ringLight;
    float ringAngle = 0.0f;
    for (std::size_t texel = 0; texel < mTexels.size(); ++texel)
    {
        const float angle = GetSolidAngle(texel);
        allLight += GetLuminance(mTexels[texel]) * angle;
        const float away = Length(GetDirection(texel) - peak);
        if (away <= gSunReach)
            disc.push_back(texel);
        else if (away <= 2.0f * gSunReach)
        {
            ringLight += mTexels[texel] * angle;
            ringAngle += angle;
        }
    }
    if (ringAngle == 0.0f)
        return std::nullopt;

    const Float3 around = ringLight / ringAngle;
    const auto paintOver = [&](const Float3& color) {
        return Float3{std::min(color.x, around.x), std::min(color.y, around.y), std::min(color.z, around.z)};
    };
    Float3 lux;
    Vector3<double> pull;
    for (const std::size_t texel : disc)
    {
        const Float3 excess = (mTexels[texel] - paintOver(mTexels[texel])) * GetSolidAngle(texel);
        const Float3 direction = GetDirection(texel);
        lux += excess;
        pull += Vector3<double>{direction.x, direction.y, direction.z} * GetLuminance(excess);
    }
    if (!(GetLuminance(lux) > gLeastSunShare * allLight))
        return std::nullopt;

    // An even disc would be as bright as the peak if it had this radius.
    const float brightest = GetLuminance(std::ranges::max(mTexels, {}, GetLuminance));
    for (const std::size_t texel : disc)
        mTexels[texel] = paintOver(mTexels[texel]);
    pull = Normalize(pull);
    return Environment::Sun{{static_cast<float>(pull.x), static_cast<float>(pull.y), static_cast<float>(pull.z)},
                            lux,
                            std::sqrt(GetLuminance(lux) / (gPi * brightest))};
}

float SkyImage::FindScale() const noexcept
{
    float largest = 0.0f;
    for (const Float3& texel : mTexels)
        largest = std::max({largest, texel.x, texel.y, texel.z});
    return largest > 0.0f ? std::exp2(std::ceil(std::log2(largest)) - 14.0f) : 1.0f;
}

TexturePtr SkyImage::ToTexture(float scale) const
{
    const TexturePtr texture = mFaces == 1 ? TexturePtr(Make<Texture2D>(TextureFormat::RGBA16F, mWidth, mHeight))
                                           : Make<TextureCube>(TextureFormat::RGBA16F, mWidth);
    std::vector<Float4> row(mWidth);
    for (std::size_t y = 0; y < std::size_t{mFaces} * mHeight; ++y)
    {
        std::ranges::transform(std::span(mTexels).subspan(y * mWidth, mWidth), row.begin(), [&](const Float3& texel) {
            return Float4{texel.x / scale, texel.y / scale, texel.z / scale, 1.0f};
        });
        EncodeTexels(TextureFormat::RGBA16F, row, texture->Edit({y * texture->GetRowBytes(), texture->GetRowBytes()}));
    }
    return texture;
}

Float3 SkyImage::GetDirection(std::size_t texel) const noexcept
{
    const std::size_t row = texel / mWidth;
    const float u = (static_cast<float>(texel % mWidth) + 0.5f) / static_cast<float>(mWidth);
    const float v = (static_cast<float>(row % mHeight) + 0.5f) / static_cast<float>(mHeight);
    if (mFaces == 1)
        return GetPanoramaDirection(u, v);
    const auto& [right, down, ahead] = GetCubeFaceAxes(static_cast<std::uint32_t>(row / mHeight));
    return Normalize(right * (2.0f * u - 1.0f) + down * (2.0f * v - 1.0f) + ahead);
}

float SkyImage::GetSolidAngle(std::size_t texel) const noexcept
{
    if (mFaces == 1)
        return mRowAngles[texel / mWidth];
    const Float3 direction = GetDirection(texel);
    const float cosine = std::max({std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)});
    return 4.0f * cosine * cosine * cosine / static_cast<float>(mWidth * mWidth);
}
} // namespace wm
