#include "Effects/Declarations.h"
#include <Wildmere/Graphics/Effects/ShaderParameters.h>

#include <algorithm>

namespace wm
{
namespace
{
/// The index of the declaration with the name and the semantic of `old`.
template <class Declaration>
std::optional<std::size_t> FindCounterpart(const std::vector<Declaration>& declarations, const Declaration& old)
{
    const auto found = std::ranges::find(declarations, old.name, &Declaration::name);
    if (found == declarations.end() || found->semantic != old.semantic)
        return std::nullopt;
    return static_cast<std::size_t>(found - declarations.begin());
}

/// Adds `choice` in place of any other of its name.
template <class Choice>
void NoteChoice(std::vector<Choice>& choices, Choice choice)
{
    std::erase_if(choices, [&](const Choice& other) { return other.declared.name == choice.declared.name; });
    choices.push_back(std::move(choice));
}
} // namespace

/// What a program has set, or holds, apart from any effect's layout.
struct ShaderParameters::Choices
{
    struct Constant
    {
        fx::Constant declared;
        ShaderFloatPtr value;
        Source source;
        bool isDefault; ///< The program only holds the pointer.
    };

    struct Sampler
    {
        fx::Sampler declared;
        TextureBinding binding;
    };

    struct Option
    {
        fx::Option declared;
        std::uint32_t bits;
    };

    void TakeFrom(const ShaderParameters& from)
    {
        const fx::EffectDescription& effect = *from.mLayout;
        for (std::size_t i = 0; i < effect.constants.size(); ++i)
        {
            if (const bool changed = from.IsChanged(i); changed || from.mConstants[i].use_count() > 1)
                NoteChoice(constants, {effect.constants[i], from.mConstants[i], from.mSources[i], !changed});
        }
        for (std::size_t i = 0; i < effect.samplers.size(); ++i)
        {
            if (from.mTextures[i].texture || from.mTextures[i].sampler != effect.samplers[i].state)
                NoteChoice(samplers, {effect.samplers[i], from.mTextures[i]});
        }
        for (std::size_t i = 0; i < effect.options.size(); ++i)
        {
            if (from.mOptions[i] != effect.options[i].defaultValue)
                NoteChoice(options, {effect.options[i], from.mOptions[i]});
        }
    }

    /// Keeps those that `to` has no place for.
    void GiveTo(ShaderParameters& to)
    {
        const auto give = [&](const auto& choice) { return Give(choice, to); };
        std::erase_if(constants, give);
        std::erase_if(samplers, give);
        std::erase_if(options, give);
    }

    static bool Give(const Constant& choice, ShaderParameters& to)
    {
        const std::optional<std::size_t> index = FindCounterpart(to.mLayout->constants, choice.declared);
        if (!index)
            return false;
        const fx::Constant& declared = to.mLayout->constants[*index];
        if (declared.fields != choice.declared.fields || declared.elementSlots != choice.declared.elementSlots)
            return false;
        if (choice.isDefault)
            SetToDefault(*choice.value, declared);
        to.mConstants[*index] = choice.value;
        to.mSources[*index] = choice.source;
        return true;
    }

    static bool Give(const Sampler& choice, ShaderParameters& to)
    {
        const std::optional<std::size_t> index = FindCounterpart(to.mLayout->samplers, choice.declared);
        if (!index)
            return false;
        const fx::Sampler& declared = to.mLayout->samplers[*index];
        if (declared.type != choice.declared.type || declared.shadow != choice.declared.shadow)
            return false;
        to.mTextures[*index].texture = choice.binding.texture;
        if (choice.binding.sampler != choice.declared.state)
            to.mTextures[*index].sampler = choice.binding.sampler;
        return true;
    }

    static bool Give(const Option& choice, ShaderParameters& to)
    {
        const std::optional<std::size_t> index = FindCounterpart(to.mLayout->options, choice.declared);
        if (index)
            to.mOptions[*index] =
                EncodeScalar(to.mLayout->options[*index].scalar, DecodeScalar(choice.declared.scalar, choice.bits));
        return index.has_value();
    }

    std::vector<Constant> constants;
    std::vector<Sampler> samplers;
    std::vector<Option> options;
};

void ShaderParameters::MoveTo(VisualEffectPtr effect)
{
    const bool isEdit = effect == mEffect;
    ShaderParameters moved(std::move(effect));
    Choices choices = isEdit && mUnplaced ? *mUnplaced : Choices();
    if (mLayout)
        choices.TakeFrom(*this);
    choices.GiveTo(moved);
    mUnplaced = isEdit ? std::make_shared<const Choices>(std::move(choices)) : nullptr;
    mEffect.swap(moved.mEffect);
    mLayout.swap(moved.mLayout);
    mConstants.swap(moved.mConstants);
    mSources.swap(moved.mSources);
    mTextures.swap(moved.mTextures);
    mOptions.swap(moved.mOptions);
}
} // namespace wm
