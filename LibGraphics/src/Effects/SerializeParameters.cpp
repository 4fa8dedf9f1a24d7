// How ShaderParameters are saved and loaded.
#include <Wildmere/Graphics/Effects/ShaderParameters.h>

#include "Effects/Declarations.h"
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
/// Hands over each declaration's name, and calls `transfer(index)` for its value. When loading, the names are the
/// file's, and the index is nothing for one that the effect does not declare.
template <class Declaration>
void TransferByName(Archive& archive, const fx::EffectDescription& effect, const std::vector<Declaration>& declared,
                    const auto& transfer)
{
    const std::size_t count = archive.Count(declared.size());
    for (std::size_t i = 0; i < count; ++i)
    {
        const std::string_view expected = i < declared.size() ? std::string_view(declared[i].name) : "";
        const std::string_view name = archive.Text(expected);
        if (i < declared.size() && name == expected)
            transfer(std::optional(i));
        else if (const auto found = std::ranges::find(declared, name, &Declaration::name); found != declared.end())
            transfer(std::optional(static_cast<std::size_t>(found - declared.begin())));
        else
        {
            if (!effect.techniques.empty())
                archive.Warn(Format("'{}' is dropped, as the effect '{}' does not declare it", name, effect.name));
            transfer(std::optional<std::size_t>());
        }
    }
}

bool IsValid(const SamplerState& state) noexcept
{
    return state.magnify <= Filter::Linear && state.minify <= Filter::Linear && state.mip <= MipFilter::Linear &&
           std::ranges::max(state.wrap) <= Wrap::Border && state.border <= BorderColor::White;
}
} // namespace

void ShaderParameters::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    if (!archive.IsLoading())
        CatchUp();
    VisualEffectPtr effect = mEffect; // which a purge takes away
    archive(mEffect);
    if (archive.IsLoading())
    {
        effect = mEffect;
        mLayout = effect ? effect->mDescription : nullptr;
        mConstants.clear();
        mSources.clear();
        mTextures.clear();
        mOptions.clear();
    }
    // An effect that is for other roles is null, and then its values are read and dropped.
    static const fx::EffectDescription none;
    const fx::EffectDescription& description = effect ? effect->GetDescription() : none;
    if (archive.IsLoading() && effect)
    {
        ResetTexturesAndOptions();
        mConstants.resize(description.constants.size());
        mSources.resize(mConstants.size());
    }
    else if (mSources.size() != description.constants.size())
        return; // a load has failed before it got so far
    SerializeConstants(archive, description);
    SerializeTextures(archive, description);
    SerializeOptions(archive, description);
    if (archive.IsLoading() && effect)
        AddDefaultConstants(MissingSemantic::Ignored);
}

void ShaderParameters::PostLoad()
{
    for (std::size_t i = 0; i < mTextures.size(); ++i)
    {
        if (const fx::EffectDescription& effect = mEffect->GetDescription(); mTextures[i].texture)
            CheckFit(effect, effect.samplers[i], *mTextures[i].texture);
    }
}

void ShaderParameters::SerializeConstants(Archive& archive, const fx::EffectDescription& effect)
{
    TransferByName(archive, effect, effect.constants, [&](std::optional<std::size_t> index) {
        ShaderFloatPtr dropped;
        ShaderFloatPtr& constant = index ? mConstants[*index] : dropped;
        bool own = index && mSources[*index] == Source::Own;
        archive(own);
        if (own)
            archive.Owned(constant);
        else
            archive(constant);
        if (archive.IsLoading() && index)
            mSources[*index] = own ? Source::Own : Source::Attached;
    });
}

void ShaderParameters::SerializeTextures(Archive& archive, const fx::EffectDescription& effect)
{
    TransferByName(archive, effect, effect.samplers, [&](std::optional<std::size_t> index) {
        TextureBinding dropped;
        TextureBinding& binding = index ? mTextures[*index] : dropped;
        archive(binding);
        if (archive.IsLoading() && !IsValid(binding.sampler))
            throw Error("a sampler has an unknown filter, wrap or border");
    });
}

void ShaderParameters::SerializeOptions(Archive& archive, const fx::EffectDescription& effect)
{
    TransferByName(archive, effect, effect.options, [&](std::optional<std::size_t> index) {
        double value = index ? DecodeScalar(effect.options[*index].scalar, mOptions[*index]) : 0.0;
        archive(value);
        if (archive.IsLoading() && index)
            SetOption(effect.options[*index].name, value);
    });
}
} // namespace wm
