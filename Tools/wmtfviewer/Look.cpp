#include "Look.h"

#include <Wildmere/Core/Diagnostics/Format.h>

using namespace wm;

void Look::Apply(TextureFormat format, ShaderParameters& effect) const
{
    const TextureFormatInfo& info = GetInfo(format);
    const auto shows = [&](std::size_t channel) { return channels.find("rgba"[channel]) != std::string::npos; };
    const bool isAlphaAlone = channels == "a";
    const bool isGrey = channels.size() == 1 || (channels.size() == 2 && shows(3)) || info.channels == 1;

    std::array<Float4, 4> columns{}; // what each channel adds
    Float4 offset{0.0f, 0.0f, 0.0f, 1.0f};
    for (std::size_t channel = 0; channel < std::min<std::size_t>(info.channels, 3); ++channel)
    {
        if (!shows(channel))
            continue;
        Float4 color = isGrey ? Float4{1.0f, 1.0f, 1.0f, 0.0f} : Float4{};
        color[channel] = 1.0f;
        columns[channel] = color / (range.high - range.low);
        offset -= columns[channel] * range.low;
    }
    if (isAlphaAlone)
        columns[3] = {1.0f, 1.0f, 1.0f, 0.0f};
    else if (shows(3))
        std::swap(columns[3].w, offset.w);

    effect.SetConstant("channels", columns);
    effect.SetConstant("offset", offset);
    effect.SetConstant("encoded", isAlphaAlone || !(info.srgb || isLight) ? 1.0f : 0.0f);
    effect.SetConstant("exposure", std::exp2(exposure));
}

std::string Look::Describe() const
{
    std::string text = channels;
    if (exposure != 0.0f)
        text += Format("  {:+g} EV", exposure);
    if (range != ValueRange())
        text += Format("  from {:.4g} to {:.4g}", range.low, range.high);
    return text + (isLight ? "  as light" : "");
}
