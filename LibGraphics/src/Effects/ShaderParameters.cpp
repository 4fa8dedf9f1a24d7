#include <Wildmere/Graphics/Effects/ShaderParameters.h>

#include "Effects/Declarations.h"
#include "Effects/Semantics.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Null for a constant with no semantic, or with one that is not registered.
ShaderFloatPtr CreateFromSemantic(const fx::EffectDescription& effect, const fx::Constant& constant)
{
    ShaderFloatPtr value = constant.semantic.empty() ? nullptr : CreateForSemantic(constant.semantic);
    if (value)
        CheckFit(effect, constant, *value);
    return value;
}

ShaderFloatPtr CreateFromDefault(const fx::Constant& constant)
{
    auto value = Make<ShaderFloat>();
    SetToDefault(*value, constant);
    return value;
}

/// An effect may compile a map out with an option NAMETexCoord of -1, as the stock material does.
void SwitchMap(const fx::EffectDescription& effect, std::string_view name, bool on, std::span<std::uint32_t> options)
{
    for (std::size_t i = 0; i < options.size(); ++i)
    {
        const fx::Option& option = effect.options[i];
        const std::string_view called = option.name;
        if (!called.starts_with(name) || called.substr(name.size()) != "TexCoord" ||
            DecodeScalar(option.scalar, option.defaultValue) >= 0.0)
            continue;
        const double set = on ? std::max(DecodeScalar(option.scalar, options[i]), 0.0) : -1.0;
        options[i] = EncodeScalar(option.scalar, set);
    }
}
} // namespace

ShaderParameters::ShaderParameters(VisualEffectPtr effect) : mEffect(std::move(effect))
{
    WM_ASSERT(mEffect, "an effect instance has no effect");
    mLayout = mEffect->mDescription;
    ResetTexturesAndOptions();
    AddDefaultConstants(MissingSemantic::Refused);
}

void ShaderParameters::SetConstant(std::string_view name, ShaderFloatPtr constant)
{
    WM_ASSERT(constant, "the constant '{}' was set to null", name);
    Replace(name, std::move(constant), Source::Attached);
}

const ShaderFloatPtr& ShaderParameters::GetConstant(std::string_view name) const
{
    const std::size_t index = FindConstant(Describe(), name);
    return mConstants[index];
}

void ShaderParameters::SetTexture(std::string_view name, TexturePtr texture)
{
    const fx::EffectDescription& effect = Describe();
    const std::size_t index = FindSampler(effect, name);
    if (texture)
        CheckFit(effect, effect.samplers[index], *texture);
    if ((texture == nullptr) != (mTextures[index].texture == nullptr))
        SwitchMap(effect, name, texture != nullptr, mOptions);
    mTextures[index].texture = std::move(texture);
    ForgetKey();
}

const TexturePtr& ShaderParameters::GetTexture(std::string_view name) const
{
    const std::size_t index = FindSampler(Describe(), name);
    return mTextures[index].texture;
}

void ShaderParameters::SetSampler(std::string_view name, const SamplerState& sampler)
{
    const std::size_t index = FindSampler(Describe(), name);
    mTextures[index].sampler = sampler;
    ForgetKey();
}

const SamplerState& ShaderParameters::GetSampler(std::string_view name) const
{
    const std::size_t index = FindSampler(Describe(), name);
    return mTextures[index].sampler;
}

void ShaderParameters::SetOption(std::string_view name, double value)
{
    const fx::EffectDescription& effect = Describe();
    const std::size_t index = FindOption(effect, name);
    if (!std::isfinite(static_cast<float>(value)))
        throw Error("the option '{}' of the effect '{}' cannot be {}", name, effect.name, value);
    mOptions[index] = EncodeScalar(effect.options[index].scalar, value);
    ForgetKey();
}

double ShaderParameters::GetOption(std::string_view name) const
{
    const fx::EffectDescription& effect = Describe();
    const std::size_t index = FindOption(effect, name);
    return DecodeScalar(effect.options[index].scalar, mOptions[index]);
}

const fx::EffectDescription& ShaderParameters::Describe() const
{
    WM_ASSERT(mEffect, "an effect instance has no effect");
    return CatchUp().GetLayout();
}

bool ShaderParameters::IsChanged(std::size_t constant) const
{
    const fx::Constant& declared = mLayout->constants[constant];
    return mSources[constant] == Source::Attached || !declared.semantic.empty() ||
           !std::ranges::equal(mConstants[constant]->GetWords(), declared.defaultValue);
}

void ShaderParameters::ResetTexturesAndOptions()
{
    const fx::EffectDescription& effect = Describe();
    mTextures.clear();
    for (const fx::Sampler& sampler : effect.samplers)
        mTextures.push_back({nullptr, sampler.state});
    mOptions.clear();
    for (const fx::Option& option : effect.options)
        mOptions.push_back(option.defaultValue);
}

void ShaderParameters::AddDefaultConstants(MissingSemantic missing)
{
    const fx::EffectDescription& effect = Describe();
    mConstants.resize(effect.constants.size());
    mSources.resize(effect.constants.size(), Source::Own);
    for (std::size_t i = 0; i < mConstants.size(); ++i)
    {
        if (mConstants[i])
            continue;
        const fx::Constant& constant = effect.constants[i];
        ShaderFloatPtr value = CreateFromSemantic(effect, constant);
        if (!value && missing == MissingSemantic::Refused && !constant.semantic.empty())
            throw Error("the effect '{}' gives '{}' the semantic {}, which is neither the engine's nor registered with "
                        "RegisterSemantic",
                        effect.name, constant.name, constant.semantic);
        mSources[i] = value && FindStockSemantic(constant.semantic) == nullptr ? Source::Attached : Source::Own;
        mConstants[i] = value ? std::move(value) : CreateFromDefault(constant);
    }
}

void ShaderParameters::Replace(std::string_view name, ShaderFloatPtr constant, Source source)
{
    const fx::EffectDescription& effect = Describe();
    const std::size_t index = FindConstant(effect, name);
    CheckFit(effect, effect.constants[index], *constant);
    mConstants[index] = std::move(constant);
    mSources[index] = source;
    ForgetKey();
}

ShaderFloat* ShaderParameters::FindPlainConstant(std::string_view name, std::size_t bytes)
{
    const std::size_t index = FindConstant(Describe(), name);
    if (mSources[index] != Source::Own || !IsOverwritable(mConstants[index], bytes))
        return nullptr;
    // No other instance has it, so only this one's key goes stale.
    if (mConstants[index]->mWatch == ShaderFloat::Watch::Value)
    {
        mConstants[index]->mWatch = ShaderFloat::Watch::Nothing;
        ForgetKey();
    }
    return mConstants[index].get();
}
} // namespace wm
