#include "Import/WildMagic/States.h"

#include <algorithm>

namespace wm::wm5
{
namespace
{
AlphaState ConvertAlpha(const Record& record, ImportContext& context)
{
    using enum BlendFactor;
    // Each list ends with the two of the constant's colour, and then the two of its alpha.
    constexpr std::array sources{Zero,
                                 One,
                                 TargetColor,
                                 OneMinusTargetColor,
                                 SourceAlpha,
                                 OneMinusSourceAlpha,
                                 TargetAlpha,
                                 OneMinusTargetAlpha,
                                 SourceAlphaSaturate,
                                 Constant,
                                 OneMinusConstant,
                                 Constant,
                                 OneMinusConstant};
    constexpr std::array targets{Zero,        One,
                                 SourceColor, OneMinusSourceColor,
                                 SourceAlpha, OneMinusSourceAlpha,
                                 TargetAlpha, OneMinusTargetAlpha,
                                 Constant,    OneMinusConstant,
                                 Constant,    OneMinusConstant};
    const std::size_t source = record.GetNumber("source factor");
    const std::size_t target = record.GetNumber("target factor");
    AlphaState state{.blend = true, .color = {sources[source], targets[target]}};

    const std::array fromEnd{(sources.size() - 1 - source) / 2, (targets.size() - 1 - target) / 2};
    const bool readsAlpha = std::ranges::count(fromEnd, 0U) != 0;
    const bool readsColor = std::ranges::count(fromEnd, 1U) != 0;
    if (readsAlpha || readsColor)
    {
        const auto [r, g, b, a] = record.GetFloat4("constant");
        state.constant = readsColor ? std::array{r, g, b, a} : std::array{a, a, a, a};
    }
    if (readsAlpha && readsColor)
        Warn(context, ImportAction::Guessed, record, "the blend constant's colour stands for its alpha too");
    return state;
}

DepthState ConvertDepth(const Record& record)
{
    using enum DepthTest;
    constexpr std::array tests{Fail, Nearer, Equal, NearerOrEqual, Farther, NotEqual, FartherOrEqual, Pass};
    if (!record.GetFlag("enabled"))
        return {Pass, false};
    return {tests[record.GetNumber("comparison")], record.GetFlag("writes")};
}

StencilState ConvertStencil(const Record& record)
{
    using enum StencilTest;
    using enum StencilOperation;
    constexpr std::array tests{Fail, Less, Equal, LessOrEqual, Greater, NotEqual, GreaterOrEqual, Pass};
    constexpr std::array operations{Keep, Zero, Replace, Increment, Decrement, Invert};
    const auto getByte = [&](std::string_view field) { return static_cast<std::uint8_t>(record.GetNumber(field)); };
    const StencilFace face{tests[record.GetNumber("comparison")], operations[record.GetNumber("fail operation")],
                           operations[record.GetNumber("depth fail operation")],
                           operations[record.GetNumber("pass operation")]};
    return {true, getByte("reference"), getByte("read mask"), getByte("write mask"), face, face};
}

CullFace ConvertCull(const Record& record)
{
    if (!record.GetFlag("enabled"))
        return CullFace::Neither;
    return record.GetFlag("counter-clockwise") ? CullFace::Back : CullFace::Front;
}

OffsetState ConvertOffset(const Record& record, ImportContext& context)
{
    constexpr float mostBias = 1 << 24;
    if (record.GetFlag("for lines") || record.GetFlag("for points"))
        Warn(context, ImportAction::Dropped, record, "a depth offset of lines or points alone is dropped");
    if (!record.GetFlag("enabled"))
        return {};
    return {record.GetFloat("slope"),
            static_cast<std::int32_t>(std::round(std::clamp(record.GetFloat("bias"), -mostBias, mostBias)))};
}

std::uint32_t ReadChoice(const Record& shader, std::string_view field, std::size_t index, std::size_t count)
{
    Cursor cursor = shader.Open(field);
    cursor.Take(field, index, 4);
    return cursor.ReadNumber(Format("entry in the {}", field), 0, static_cast<std::uint32_t>(count - 1));
}

BorderColor ConvertBorder(const Record& shader, std::size_t index, ImportContext& context)
{
    const Float4 color = shader.GetFloat4("borders", index);
    const float alpha = color.w < 0.5f ? 0.0f : 1.0f;
    const float grey = color.x + color.y + color.z < 1.5f ? 0.0f : alpha;
    if (color != Float4{grey, grey, grey, alpha})
        Warn(context, ImportAction::Guessed, shader, "a border becomes the nearest of transparent, black and white");
    return alpha == 0.0f ? BorderColor::Transparent : (grey == 0.0f ? BorderColor::Black : BorderColor::White);
}
} // namespace

RenderStates ConvertStates(const Record& pass, ImportContext& context)
{
    RenderStates states;
    if (const Record* alpha = pass.GetLink("AlphaState"); alpha != nullptr && alpha->GetFlag("blends"))
        states.alpha = ConvertAlpha(*alpha, context);
    if (const Record* cull = pass.GetLink("CullState"))
        states.cull.face = ConvertCull(*cull);
    if (const Record* depth = pass.GetLink("DepthState"))
        states.depth = ConvertDepth(*depth);
    if (const Record* offset = pass.GetLink("OffsetState"))
        states.offset = ConvertOffset(*offset, context);
    if (const Record* stencil = pass.GetLink("StencilState"); stencil != nullptr && stencil->GetFlag("enabled"))
        states.stencil = ConvertStencil(*stencil);
    if (const Record* wire = pass.GetLink("WireState"))
        states.wire.enabled = wire->GetFlag("enabled");
    return states;
}

SamplerState ConvertSampler(const Record& shader, std::size_t index, ImportContext& context)
{
    // The first of each list is for a value that was never set.
    constexpr auto filters = std::to_array<std::pair<Filter, MipFilter>>({{Filter::Linear, MipFilter::Linear},
                                                                          {Filter::Nearest, MipFilter::Off},
                                                                          {Filter::Linear, MipFilter::Off},
                                                                          {Filter::Nearest, MipFilter::Nearest},
                                                                          {Filter::Nearest, MipFilter::Linear},
                                                                          {Filter::Linear, MipFilter::Nearest},
                                                                          {Filter::Linear, MipFilter::Linear}});
    constexpr std::array wraps{Wrap::Repeat, Wrap::Clamp, Wrap::Repeat, Wrap::Mirror, Wrap::Border, Wrap::Clamp};
    if (index >= shader.GetNumber("count of samplers"))
        return {};
    const auto getWrap = [&](std::string_view field) { return wraps[ReadChoice(shader, field, index, wraps.size())]; };
    const auto [filter, mip] = filters[ReadChoice(shader, "filters", index, filters.size())];
    SamplerState sampler{filter,
                         filter,
                         mip,
                         {getWrap("u wraps"), getWrap("v wraps"), getWrap("w wraps")},
                         static_cast<std::uint8_t>(std::clamp(shader.GetFloat("anisotropies", index), 1.0f, 16.0f))};
    if (std::ranges::count(sampler.wrap, Wrap::Border) != 0)
        sampler.border = ConvertBorder(shader, index, context);
    if (shader.GetFloat("level biases", index) != 0.0f)
        Warn(context, ImportAction::Dropped, shader, "a sampler's mipmap bias is dropped");
    return sampler;
}
} // namespace wm::wm5
