#include <Wildmere/Graphics/Effects/ShaderParameters.h>

#include "Effects/Declarations.h"
#include "Effects/Semantics.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
const fx::EffectDescription& Describe(const VisualEffectPtr& effect)
{
    WM_ASSERT(effect, "an effect instance has no effect");
    return effect->GetDescription();
}

ShaderFloatPtr CreateDefaultConstant(const fx::EffectDescription& effect, const fx::Constant& constant)
{
    if (constant.semantic.empty())
    {
        const fx::Field& field = constant.fields.front();
        if (constant.elementSlots != 0 || constant.defaultValue.size() != 1 || field.scalar != fx::Scalar::Float)
            return Make<ShaderFloat>(constant.defaultValue);
        return Make<ShaderFloat>(std::bit_cast<float>(constant.defaultValue.front()));
    }
    ShaderFloatPtr value = CreateForSemantic(constant.semantic);
    if (!value)
        throw Error("the effect '{}' gives '{}' the semantic {}, which is neither the engine's nor registered with "
                    "RegisterSemantic",
                    effect.name, constant.name, constant.semantic);
    CheckFit(effect, constant, *value);
    return value;
}
} // namespace

ShaderParameters::ShaderParameters(VisualEffectPtr effect) : mEffect(std::move(effect))
{
    const fx::EffectDescription& description = Describe(mEffect);
    mConstants.reserve(description.constants.size());
    for (const fx::Constant& constant : description.constants)
    {
        mConstants.push_back(CreateDefaultConstant(description, constant));
        const bool isOurs = constant.semantic.empty() || FindStockSemantic(constant.semantic) != nullptr;
        mSources.push_back(isOurs ? Source::Own : Source::Attached);
    }
    for (const fx::Sampler& sampler : description.samplers)
        mTextures.push_back({nullptr, sampler.state});
    for (const fx::Option& option : description.options)
        mOptions.push_back(option.defaultValue);
}

void ShaderParameters::SetConstant(std::string_view name, ShaderFloatPtr constant)
{
    WM_ASSERT(constant, "the constant '{}' was set to null", name);
    Replace(name, std::move(constant), Source::Attached);
}

const ShaderFloatPtr& ShaderParameters::GetConstant(std::string_view name) const
{
    return mConstants[FindConstant(Describe(mEffect), name)];
}

void ShaderParameters::SetTexture(std::string_view name, TexturePtr texture)
{
    const fx::EffectDescription& effect = Describe(mEffect);
    const std::size_t index = FindSampler(effect, name);
    if (texture)
        CheckFit(effect, effect.samplers[index], *texture);
    mTextures[index].texture = std::move(texture);
}

const TexturePtr& ShaderParameters::GetTexture(std::string_view name) const
{
    return mTextures[FindSampler(Describe(mEffect), name)].texture;
}

void ShaderParameters::SetSampler(std::string_view name, const SamplerState& sampler)
{
    mTextures[FindSampler(Describe(mEffect), name)].sampler = sampler;
}

const SamplerState& ShaderParameters::GetSampler(std::string_view name) const
{
    return mTextures[FindSampler(Describe(mEffect), name)].sampler;
}

void ShaderParameters::SetOption(std::string_view name, double value)
{
    const fx::EffectDescription& effect = Describe(mEffect);
    const std::size_t index = FindOption(effect, name);
    if (!std::isfinite(static_cast<float>(value)))
        throw Error("the option '{}' of the effect '{}' cannot be {}", name, effect.name, value);
    mOptions[index] = EncodeScalar(effect.options[index].scalar, value);
}

double ShaderParameters::GetOption(std::string_view name) const
{
    const fx::EffectDescription& effect = Describe(mEffect);
    const std::size_t index = FindOption(effect, name);
    return DecodeScalar(effect.options[index].scalar, mOptions[index]);
}

void ShaderParameters::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mEffect, mTextures, mOptions, mSources);
    mConstants.resize(mSources.size());
    for (std::size_t i = 0; i < mSources.size(); ++i)
    {
        if (mSources[i] == Source::Own)
            archive.Owned(mConstants[i]);
        else
            archive(mConstants[i]);
    }
    if (!archive.IsLoading() || !mEffect)
        return;
    const fx::EffectDescription& effect = mEffect->GetDescription();
    if (mConstants.size() != effect.constants.size() || mTextures.size() != effect.samplers.size() ||
        mOptions.size() != effect.options.size() || std::ranges::find(mConstants, nullptr) != mConstants.end())
        throw Error("the parameters '{}' are not those of the effect '{}'", GetName(), effect.name);
}

void ShaderParameters::Replace(std::string_view name, ShaderFloatPtr constant, Source source)
{
    const fx::EffectDescription& effect = Describe(mEffect);
    const std::size_t index = FindConstant(effect, name);
    CheckFit(effect, effect.constants[index], *constant);
    mConstants[index] = std::move(constant);
    mSources[index] = source;
}

ShaderFloat* ShaderParameters::FindPlainConstant(std::string_view name, std::size_t bytes) const
{
    const std::size_t index = FindConstant(Describe(mEffect), name);
    return mSources[index] == Source::Own && IsOverwritable(mConstants[index], bytes) ? mConstants[index].get()
                                                                                      : nullptr;
}
} // namespace wm
