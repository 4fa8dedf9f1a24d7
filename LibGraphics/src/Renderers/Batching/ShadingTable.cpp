#include "Renderers/Batching/ShadingTable.h"

#include "Effects/Declarations.h"

namespace wm
{
namespace
{
RenderStates Override(const RenderStates& states, const OverrideStates& overrides) noexcept
{
    return {overrides.alpha.value_or(states.alpha),     overrides.cull.value_or(states.cull),
            overrides.depth.value_or(states.depth),     overrides.offset.value_or(states.offset),
            overrides.stencil.value_or(states.stencil), overrides.wire.value_or(states.wire)};
}

/// Points at `constant` without touching its count of owners.
ShaderFloatPtr Borrow(const ShaderFloatPtr& constant) noexcept
{
    return {ShaderFloatPtr(), constant.get()};
}
} // namespace

void ShadingTable::Begin(const DrawView& view) noexcept
{
    mView = &view;
    mInstanceIds.Clear();
    mInstances.clear();
    mSteps.clear();
    mPlaces.clear();
    mPassIds.Clear();
    mPasses.clear();
    mShadingKeys.Clear();
    mShadings.clear();
    mLists.Clear();
}

void ShadingTable::WriteConstants(const Step& step, std::uint32_t* record)
{
    const fx::EffectDescription& effect = mVisual->GetEffectInstance()->GetEffect()->GetDescription();
    for (const fx::ObjectPlace& place : std::span(mPlaces).subspan(step.firstPlace, step.placeCount))
        Write(effect, place.constant, record + place.offset);
}

void ShadingTable::GetImages(const Shading& shading, std::vector<gpu::SampledImage>& images) const
{
    const std::span<const std::uint32_t> words = mLists.Get(shading.images);
    images.clear();
    for (std::size_t i = 0; i < words.size(); i += 2)
        images.push_back({static_cast<gpu::Image>(words[i]), static_cast<gpu::Sampler>(words[i + 1])});
}

std::span<const ShadingTable::Step> ShadingTable::AddInstance()
{
    const VisualEffectInstance* source = mVisual->GetEffectInstance().get();
    if (source == nullptr || !source->GetEffect())
        throw Error("{} has no effect instance to draw it; call SetEffectInstance", Describe(*mVisual));
    const fx::EffectDescription& effect = source->GetEffect()->GetDescription();
    const PipelineStore::EffectRecord& record = mStores.pipelines.Use(*source->GetEffect());
    mValues = source->GetConstants();

    Instance instance{.firstStep = static_cast<std::uint32_t>(mSteps.size())};
    for (std::size_t i = 0; i < mValues.size(); ++i)
    {
        ShaderFloat& value = *mValues[i];
        if (!value.AllowUpdater())
            continue;
        const fx::ConstantGroup group = effect.constants[i].group;
        if (group != fx::ConstantGroup::View || &value.GetType() != record.automatic[i]) // those wait for PackBlock
            value.UpdateView(mView->state);
        if (group != fx::ConstantGroup::Object && value.GetFrequency() == ShaderFloat::Frequency::PerVisual)
            instance.varies = true;
    }
    if (!instance.varies)
        AddSteps();
    instance.stepCount = static_cast<std::uint32_t>(mSteps.size()) - instance.firstStep;
    mInstances.push_back(instance);
    return PrepareApart(instance);
}

std::span<const ShadingTable::Step> ShadingTable::PrepareApart(const Instance& instance)
{
    if (ApplyOverrides() && !instance.varies)
        return std::span(mSteps).subspan(instance.firstStep, instance.stepCount);
    const std::size_t first = mSteps.size();
    AddSteps();
    return std::span(mSteps).subspan(first);
}

bool ShadingTable::ApplyOverrides()
{
    const VisualEffectInstance& instance = *mVisual->GetEffectInstance();
    mValues = instance.GetConstants();
    const std::span<const ConstantOverride> overrides = SceneStorage::GetOverrides(*mVisual);
    if (overrides.empty())
        return true;

    mOverridden.resize(mValues.size());
    std::ranges::transform(mValues, mOverridden.begin(), Borrow);
    mValues = mOverridden;
    const std::vector<fx::Constant>& constants = instance.GetEffect()->GetDescription().constants;
    bool recordOnly = true;
    for (const auto& [name, value] : overrides)
    {
        const auto declared = std::ranges::find(constants, name, &fx::Constant::name);
        if (declared == constants.end())
            continue;
        mOverridden[static_cast<std::size_t>(declared - constants.begin())] = Borrow(value);
        if (value->AllowUpdater())
            value->UpdateView(mView->state);
        recordOnly = recordOnly && declared->group == fx::ConstantGroup::Object && declared->semantic.empty();
    }
    return recordOnly;
}

void ShadingTable::AddSteps()
{
    const VisualEffectInstance& instance = *mVisual->GetEffectInstance();
    const VisualTechnique& technique = instance.GetTechnique();
    const std::uint32_t options = mLists.Intern(instance.GetOptionBits()).id;
    for (std::uint32_t place = 0; place < technique.passes.size(); ++place)
    {
        const std::uint32_t passId = FindPass(technique, place);
        PassUse& pass = mPasses[passId];

        const auto firstPlace = static_cast<std::uint32_t>(mPlaces.size());
        std::uint32_t replaced = 0;
        for (const fx::ObjectPlace& object : pass.program->objectConstants)
        {
            if (object.replacedBit != 0 && IsAutomatic(pass, object.constant))
                continue;
            replaced |= object.replacedBit;
            mPlaces.push_back(object);
        }

        const Shading shading{passId,
                              options,
                              replaced,
                              BindImages(pass),
                              PackBlock(pass, fx::ConstantGroup::View),
                              PackBlock(pass, fx::ConstantGroup::Material)};
        const Interned found =
            mShadingKeys.Intern(std::bit_cast<std::array<std::uint32_t, sizeof shading / 4>>(shading));
        if (found.isNew)
            mShadings.push_back(shading);
        mSteps.push_back({found.id, GetRecordSlots(*pass.program, replaced), firstPlace,
                          static_cast<std::uint32_t>(mPlaces.size()) - firstPlace, pass.queue});
    }
}

std::uint32_t ShadingTable::FindPass(const VisualTechnique& technique, std::uint32_t place)
{
    const VisualPass& pass = technique.passes[place];
    const Interned found = mPassIds.Intern(&pass);
    if (!found.isNew)
        return found.id;

    // A pass is never drawn before an earlier one of its technique.
    const auto soFar = std::span(technique.passes).first(place + std::size_t{1});
    const VisualEffect& effect = *mVisual->GetEffectInstance()->GetEffect();
    const RenderStates states = Override(pass.states, mView->overrides);
    mPasses.push_back({.effect = &effect,
                       .program = &effect.GetDescription().programs[pass.program],
                       .record = &mStores.pipelines.Use(effect),
                       .programIndex = pass.program,
                       .place = place,
                       .queue = std::ranges::max_element(soFar, {}, &VisualPass::queue)->queue,
                       .states = states,
                       .statesId = mStores.pipelines.InternStates(states)});
    return found.id;
}

bool ShadingTable::IsAutomatic(const PassUse& pass, std::uint32_t constant) const noexcept
{
    const ShaderFloat& value = *mValues[constant];
    return value.AllowUpdater() && &value.GetType() == pass.record->automatic[constant];
}

std::uint32_t ShadingTable::PackBlock(PassUse& pass, fx::ConstantGroup group)
{
    const fx::EffectDescription& effect = pass.effect->GetDescription();
    const std::vector<std::uint32_t>& constants = pass.program->blockConstants;
    const bool isView = group == fx::ConstantGroup::View;
    const bool automatic = isView && std::ranges::all_of(constants, [&](std::uint32_t constant) {
                               return effect.constants[constant].group != group ||
                                      (IsAutomatic(pass, constant) &&
                                       mValues[constant]->GetFrequency() == ShaderFloat::Frequency::PerView);
                           });
    if (automatic && pass.automaticView)
        return *pass.automaticView;

    mBlock.assign(std::size_t{4} * std::max(isView ? effect.viewSlots : effect.materialSlots, 1U), 0);
    for (const std::uint32_t constant : constants)
    {
        if (effect.constants[constant].group != group)
            continue;
        if (isView && IsAutomatic(pass, constant))
            mValues[constant]->UpdateView(mView->state);
        Write(effect, constant, &mBlock[effect.constants[constant].offset]);
    }
    const std::uint32_t offset =
        mData.GetOffset(mData.Intern(mBlock, mStores.timeline.GetInfo().blockAlignment / 4).id);
    if (automatic)
        pass.automaticView = offset;
    return offset;
}

std::uint32_t ShadingTable::BindImages(const PassUse& pass)
{
    const fx::EffectDescription& effect = pass.effect->GetDescription();
    mBlock.clear();
    for (const std::uint32_t index : pass.program->samplers)
    {
        const fx::Sampler& sampler = effect.samplers[index];
        const ShaderParameters::TextureBinding& binding = mVisual->GetEffectInstance()->GetTextures()[index];
        const Texture* texture = binding.texture.get();
        if (texture == nullptr && !sampler.semantic.empty())
        {
            const auto supplied = std::ranges::find(mView->textures, sampler.semantic, &ViewTexture::semantic);
            texture = supplied != mView->textures.end() ? supplied->texture.get() : nullptr;
            if (texture != nullptr)
                CheckFit(effect, sampler, *texture);
        }
        if (texture == nullptr)
            texture = &mStores.textures.GetStandIn(sampler);
        if (mStores.targets.IsDrawnTo(*texture))
            throw Error("{} reads, through the sampler '{}' of the effect '{}', a texture of the target that is being "
                        "drawn to",
                        Describe(*mVisual), sampler.name, effect.name);
        mBlock.push_back(static_cast<std::uint32_t>(mStores.textures.Use(*texture)));
        mBlock.push_back(static_cast<std::uint32_t>(
            mStores.textures.GetSampler(binding.sampler, sampler.shadow, texture->GetFormat())));
    }
    return mLists.Intern(mBlock).id;
}

void ShadingTable::Write(const fx::EffectDescription& effect, std::uint32_t constant, std::uint32_t* destination)
{
    ShaderFloat& value = *mValues[constant];
    if (value.AllowUpdater())
        value.Update(mVisual, mView->camera);
    const fx::Constant& declared = effect.constants[constant];
    if (declared.elementSlots == 0)
    {
        PackValue(effect, declared, value, destination);
        return;
    }
    // An empty array gets an element of zeros, for a shader that reads it anyway.
    const std::size_t slots = CountArraySlots(effect, declared, value);
    mElements.assign(4 * std::max<std::size_t>(slots, declared.elementSlots), 0);
    PackValue(effect, declared, value, mElements.data());
    destination[0] = mData.GetOffset(mData.Intern(mElements, 4).id) / 4;
    destination[1] = static_cast<std::uint32_t>(slots / declared.elementSlots);
}
} // namespace wm
