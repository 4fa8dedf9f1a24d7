#include "Compiler/Syntax/StateWords.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace wm::fx
{
namespace
{
// Each list is in the order of its enum.
constexpr std::array gSwitchWords{"off", "on"};
constexpr std::array gFilterWords{"nearest", "linear"};
constexpr std::array gMipWords{"off", "nearest", "linear"};
constexpr std::array gWrapWords{"repeat", "mirror", "clamp", "border"};
constexpr std::array gBorderWords{"transparent", "black", "white"};
constexpr std::array gFactorWords{"zero",
                                  "one",
                                  "sourceColor",
                                  "oneMinusSourceColor",
                                  "targetColor",
                                  "oneMinusTargetColor",
                                  "sourceAlpha",
                                  "oneMinusSourceAlpha",
                                  "targetAlpha",
                                  "oneMinusTargetAlpha",
                                  "sourceAlphaSaturate",
                                  "constant",
                                  "oneMinusConstant"};
constexpr std::array gOperationWords{"add", "subtract", "reverseSubtract", "minimum", "maximum"};
constexpr std::array gCullWords{"none", "back", "front"};
constexpr std::array gDepthWords{"never",    "nearer",         "nearerOrEqual", "equal",
                                 "notEqual", "fartherOrEqual", "farther",       "always"};
constexpr std::array gStencilTestWords{"never",    "less",           "lessOrEqual", "equal",
                                       "notEqual", "greaterOrEqual", "greater",     "always"};
constexpr std::array gStencilOperationWords{"keep",      "zero",          "replace",       "increment",
                                            "decrement", "incrementWrap", "decrementWrap", "invert"};
constexpr std::array gQueueWords{"opaque", "refractive", "blended", "overlay"};

std::size_t FindWord(const Token& token, std::string_view what, std::span<const char* const> words)
{
    std::string choices;
    for (std::size_t i = 0; i < words.size(); ++i)
    {
        if (token.Is(words[i]))
            return i;
        choices += Format("{}{}", i == 0 ? "" : ", ", words[i]);
    }
    Fail(token.where, "'{}' is not {}; the choices are {}", token.text, what, choices);
}

/// Reads the right side of one `key = ...;`.
class ValueReader
{
public:
    ValueReader(TokenReader& reader, const Token& key) : mReader(reader), mKey(key) {}

    [[nodiscard]] bool TakeComma() { return mReader.TakeIf(","); }
    void ExpectComma() { mReader.Expect(","); }
    [[nodiscard]] const Token& ReadName() { return mReader.ExpectWord(GetExpected()); }

    template <class Enum>
    void Read(Enum& value, std::span<const char* const> words)
    {
        value = static_cast<Enum>(FindWord(mReader.Take(), GetExpected(), words));
    }

    void Read(bool& value)
    {
        if (mReader.Peek().IsAnyOf({"true", "false"}))
            value = mReader.Take().Is("true");
        else
            Read(value, gSwitchWords);
    }

    void Read(float& value)
    {
        const bool negative = mReader.TakeIf("-");
        const Token& token = mReader.Take();
        const std::string_view digits = token.text.substr(0, token.text.find_last_not_of("fF") + 1);
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (error != std::errc() || end != digits.data() + digits.size() || !std::isfinite(value))
            Fail(token.where, "{} takes a number, not '{}'", mKey.text, token.text);
        value = negative ? -value : value;
    }

    template <std::integral Integer>
    void ReadInteger(Integer& value, Integer least = std::numeric_limits<Integer>::min(),
                     Integer most = std::numeric_limits<Integer>::max())
    {
        const bool negative = mReader.TakeIf("-");
        const Token& token = mReader.Take();
        const bool isHex = token.text.starts_with("0x") || token.text.starts_with("0X");
        const char* const last = token.text.data() + token.text.size();
        std::int64_t number = 0;
        const auto [end, error] = std::from_chars(token.text.data() + (isHex ? 2 : 0), last, number, isHex ? 16 : 10);
        number = negative ? -number : number;
        if (error != std::errc() || end != last || number < least || number > most)
            Fail(token.where, "{} takes a whole number from {} to {}, not '{}{}'", mKey.text, least, most,
                 negative ? "-" : "", token.text);
        value = static_cast<Integer>(number);
    }

private:
    [[nodiscard]] std::string GetExpected() const { return Format("a value of {}", mKey.text); }

    TokenReader& mReader;
    const Token& mKey;
};

template <class Target>
struct StateKey
{
    const char* word;
    void (*read)(ValueReader& value, Target& target);
};

/// Reads `{ key = value; ... }`, and returns the keys that were given.
template <class Target>
std::vector<std::string_view> ReadBlock(TokenReader& reader, std::string_view what,
                                        std::span<const StateKey<Target>> keys, Target& target)
{
    std::vector<const char*> words(keys.size());
    std::ranges::transform(keys, words.begin(), &StateKey<Target>::word);
    std::vector<std::string_view> given;
    reader.Expect("{");
    while (!reader.TakeIf("}"))
    {
        const Token& key = reader.Take();
        const std::size_t index = FindWord(key, what, words);
        if (std::ranges::find(given, key.text) != given.end())
            Fail(key.where, "{} is set twice", key.text);
        given.push_back(key.text);
        reader.Expect("=");
        ValueReader value(reader, key);
        keys[index].read(value, target);
        reader.Expect(";");
    }
    return given;
}

void ReadFilterPreset(ValueReader& value, SamplerState& state)
{
    static constexpr std::array words{"nearest", "linear", "bilinear", "trilinear"};
    static constexpr std::array mips{MipFilter::Off, MipFilter::Off, MipFilter::Nearest, MipFilter::Linear};
    std::size_t preset = 0;
    value.Read(preset, words);
    state.magnify = state.minify = preset == 0 ? Filter::Nearest : Filter::Linear;
    state.mip = mips.at(preset);
}

/// The last axis given stands for the rest.
void ReadWrap(ValueReader& value, SamplerState& state)
{
    value.Read(state.wrap[0], gWrapWords);
    for (std::size_t axis = 1; axis < state.wrap.size(); ++axis)
    {
        state.wrap[axis] = state.wrap[axis - 1];
        if (value.TakeComma())
            value.Read(state.wrap[axis], gWrapWords);
    }
}

constexpr auto gSamplerKeys = std::to_array<StateKey<SamplerState>>({
    {"filter", ReadFilterPreset},
    {"magnify", [](ValueReader& value, SamplerState& state) { value.Read(state.magnify, gFilterWords); }},
    {"minify", [](ValueReader& value, SamplerState& state) { value.Read(state.minify, gFilterWords); }},
    {"mip", [](ValueReader& value, SamplerState& state) { value.Read(state.mip, gMipWords); }},
    {"wrap", ReadWrap},
    {"anisotropy", [](ValueReader& value, SamplerState& s) { value.ReadInteger<std::uint8_t>(s.anisotropy, 1, 16); }},
    {"border", [](ValueReader& value, SamplerState& state) { value.Read(state.border, gBorderWords); }},
});

/// The states, with the rest of a pass beside them.
struct PassSettings : RenderStates
{
    const Token* vertex = nullptr;
    const Token* pixel = nullptr;
    RenderQueue queue = RenderQueue::Opaque;
};

void ReadBlendPreset(ValueReader& value, PassSettings& pass)
{
    using enum BlendFactor;
    static constexpr std::array words{"off", "alpha", "premultiplied", "additive", "multiply"};
    static constexpr std::array<std::array<BlendEquation, 2>, words.size()> equations{{
        {{{SourceAlpha, OneMinusSourceAlpha}, {One, OneMinusSourceAlpha}}},
        {{{SourceAlpha, OneMinusSourceAlpha}, {One, OneMinusSourceAlpha}}},
        {{{One, OneMinusSourceAlpha}, {One, OneMinusSourceAlpha}}},
        {{{SourceAlpha, One}, {Zero, One}}},
        {{{TargetColor, Zero}, {Zero, One}}},
    }};
    std::size_t preset = 0;
    value.Read(preset, words);
    pass.alpha.blend = preset != 0;
    pass.alpha.color = equations.at(preset)[0];
    pass.alpha.alpha = equations.at(preset)[1];
}

template <BlendEquation AlphaState::* Member>
void ReadEquation(ValueReader& value, PassSettings& pass)
{
    BlendEquation equation;
    value.Read(equation.source, gFactorWords);
    value.ExpectComma();
    value.Read(equation.target, gFactorWords);
    if (value.TakeComma())
        value.Read(equation.operation, gOperationWords);
    pass.alpha.*Member = equation;
    pass.alpha.blend = true;
}

void ReadBlendConstant(ValueReader& value, PassSettings& pass)
{
    for (float& channel : pass.alpha.constant)
    {
        if (&channel != pass.alpha.constant.data())
            value.ExpectComma();
        value.Read(channel);
    }
}

void ReadColorWrite(ValueReader& value, PassSettings& pass)
{
    constexpr std::string_view channels = "rgba";
    const Token& word = value.ReadName();
    if (!word.Is("none") && word.text.find_first_not_of(channels) != std::string_view::npos)
        Fail(word.where, "colorWrite takes none, or letters of rgba, not '{}'", word.text);
    for (std::size_t i = 0; i < channels.size(); ++i)
        pass.alpha.write[i] = word.text.find(channels[i]) != std::string_view::npos;
}

/// One value for both faces, or the front's and then the back's.
template <auto Member, const auto& Words>
void ReadStencilFaces(ValueReader& value, PassSettings& pass)
{
    value.Read(pass.stencil.front.*Member, Words);
    pass.stencil.back.*Member = pass.stencil.front.*Member;
    if (value.TakeComma())
        value.Read(pass.stencil.back.*Member, Words);
    pass.stencil.enabled = true;
}

template <std::uint8_t StencilState::* Member>
void ReadStencilByte(ValueReader& value, PassSettings& pass)
{
    value.ReadInteger(pass.stencil.*Member);
    pass.stencil.enabled = true;
}

constexpr auto gPassKeys = std::to_array<StateKey<PassSettings>>({
    {"vertex", [](ValueReader& value, PassSettings& pass) { pass.vertex = &value.ReadName(); }},
    {"pixel", [](ValueReader& value, PassSettings& pass) { pass.pixel = &value.ReadName(); }},
    {"queue", [](ValueReader& value, PassSettings& pass) { value.Read(pass.queue, gQueueWords); }},
    {"blend", ReadBlendPreset},
    {"blendColor", ReadEquation<&AlphaState::color>},
    {"blendAlpha", ReadEquation<&AlphaState::alpha>},
    {"blendConstant", ReadBlendConstant},
    {"colorWrite", ReadColorWrite},
    {"alphaToCoverage", [](ValueReader& value, PassSettings& pass) { value.Read(pass.alpha.alphaToCoverage); }},
    {"cull", [](ValueReader& value, PassSettings& pass) { value.Read(pass.cull.face, gCullWords); }},
    {"depthTest", [](ValueReader& value, PassSettings& pass) { value.Read(pass.depth.test, gDepthWords); }},
    {"depthWrite", [](ValueReader& value, PassSettings& pass) { value.Read(pass.depth.write); }},
    {"offsetSlope", [](ValueReader& value, PassSettings& pass) { value.Read(pass.offset.slope); }},
    {"offsetBias", [](ValueReader& value, PassSettings& pass) { value.ReadInteger(pass.offset.bias); }},
    {"stencilTest", ReadStencilFaces<&StencilFace::test, gStencilTestWords>},
    {"stencilFail", ReadStencilFaces<&StencilFace::onFail, gStencilOperationWords>},
    {"stencilDepthFail", ReadStencilFaces<&StencilFace::onDepthFail, gStencilOperationWords>},
    {"stencilPass", ReadStencilFaces<&StencilFace::onPass, gStencilOperationWords>},
    {"stencilReference", ReadStencilByte<&StencilState::reference>},
    {"stencilReadMask", ReadStencilByte<&StencilState::readMask>},
    {"stencilWriteMask", ReadStencilByte<&StencilState::writeMask>},
    {"wire", [](ValueReader& value, PassSettings& pass) { value.Read(pass.wire.enabled); }},
});
} // namespace

Sampler MakeSampler(const Token& type)
{
    using enum TextureType;
    static constexpr std::array words{
        "sampler1D",        "sampler2D",       "sampler3D",         "samplerCube",          "sampler2DArray",
        "samplerCubeArray", "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow", "samplerCubeArrayShadow"};
    static constexpr std::array types{Texture1D,        Texture2D, Texture3D,   TextureCube,    Texture2DArray,
                                      TextureCubeArray, Texture2D, TextureCube, Texture2DArray, TextureCubeArray};
    return {.type = types.at(FindWord(type, "a sampler type of effects", words)),
            .shadow = type.text.ends_with("Shadow")};
}

VertexSemantic ParseVertexSemantic(const Token& word)
{
    std::vector<const char*> names;
    for (std::size_t i = 0; i <= static_cast<std::size_t>(VertexSemantic::Custom3); ++i)
    {
        const std::string_view name = GetName(static_cast<VertexSemantic>(i));
        if (name == Format("{}0", word.text))
            return static_cast<VertexSemantic>(i);
        names.push_back(name.data()); // NOLINT(*-stringview-data-usage): each is a whole literal
    }
    return static_cast<VertexSemantic>(FindWord(word, "a vertex semantic", names));
}

SamplerState ParseSamplerState(TokenReader& reader)
{
    SamplerState state;
    ReadBlock<SamplerState>(reader, "a sampler state", gSamplerKeys, state);
    return state;
}

PassSyntax ParsePass(TokenReader& reader)
{
    const Location where = reader.Take().where;
    const std::string name(reader.Peek().IsWord() ? reader.Take().text : "");
    PassSettings settings;
    const std::vector<std::string_view> given = ReadBlock<PassSettings>(reader, "a pass state", gPassKeys, settings);
    const auto isGiven = [&](std::string_view key) { return std::ranges::find(given, key) != given.end(); };

    for (const std::string_view stage : {"vertex", "pixel"})
        if (!isGiven(stage))
            Fail(where, "this pass has no `{} = Name;`", stage);
    if (settings.alpha.blend && !isGiven("queue"))
        settings.queue = RenderQueue::Blended;
    if (settings.alpha.blend && !isGiven("depthWrite"))
        settings.depth.write = false;
    const RenderStates& states = settings;
    return {{.name = name, .states = states, .queue = settings.queue}, where, settings.vertex, settings.pixel};
}
} // namespace wm::fx
