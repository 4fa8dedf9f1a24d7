#include "Renderers/Batching/ShadingTable.h"

#include "Effects/Declarations.h"
#include "Renderers/Batching/PassChoice.h"

#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Graphics/Controllers/MorphTargets.h>
#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

namespace wm
{
namespace
{
bool IsSupplied(const ShaderFloat& value) noexcept
{
    return &value.GetType() == &SuppliedConstant::GetClassType();
}

bool IsPose(const fx::Constant& constant) noexcept
{
    return constant.elementSlots != 0 && constant.semantic == "Pose";
}

/// Points at `constant` without touching its count of owners.
ShaderFloatPtr Borrow(const ShaderFloatPtr& constant) noexcept
{
    return {ShaderFloatPtr(), constant.get()};
}
} // namespace

void ShadingTable::Begin(const DrawView& view)
{
    mView = &view;
    mInheritedStates.assign(1, {});
    mLights.Begin(view);
    mSuppliedOptions.clear();
    mSuppliedArrays.clear();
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

void ShadingTable::SetInheritedStates(const OverrideStates* states)
{
    mInherited = states != nullptr ? InternIn(mInheritedStates, *states) : 0;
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

void ShadingTable::RefuseBareVisual() const
{
    throw Error("{} has no effect instance to draw it; call SetEffectInstance", Describe(*mVisual));
}

std::span<const ShadingTable::Step> ShadingTable::AddInstance()
{
    const VisualEffectInstance* source = mVisual->GetEffectInstance().get();
    const fx::EffectDescription& effect = source->GetEffect()->GetDescription();
    PipelineStore::EffectRecord& record = mStores.pipelines.Use(*source->GetEffect());
    if (mPose != nullptr && std::ranges::none_of(effect.constants, IsPose) && !std::exchange(record.hasMetPose, true))
        Log(LogLevel::Warning, "{} is drawn undeformed, as the effect '{}' does not include Deformation.glsl",
            Describe(*mVisual), effect.name);
    mValues = source->GetConstants();

    Instance instance{.firstStep = static_cast<std::uint32_t>(mSteps.size()),
                      .inherited = mInherited,
                      .deformation = IdentifyDeformation()};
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
    for (std::uint32_t place = 0; place < technique.passes.size(); ++place)
    {
        const std::uint32_t passId = FindPass(technique, place);
        PassUse& pass = mPasses[passId];
        if (pass.program == nullptr)
            continue;

        const auto firstPlace = static_cast<std::uint32_t>(mPlaces.size());
        std::uint32_t replaced = 0;
        for (const fx::ObjectPlace& object : pass.program->objectConstants)
        {
            const bool isPosing = mPose != nullptr && IsPose(pass.effect->GetDescription().constants[object.constant]);
            if (object.replacedBit != 0 && IsAutomatic(pass, object.constant) && !isPosing)
                continue;
            replaced |= object.replacedBit;
            mPlaces.push_back(object);
        }

        const Shading shading{passId,
                              ListOptions(pass),
                              replaced,
                              BindImages(pass),
                              PackBlock(pass, fx::ConstantGroup::View),
                              PackBlock(pass, fx::ConstantGroup::Material),
                              mPose != nullptr && mPose->targets ? 1U : 0U};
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
    const Interned found = mPassIds.Intern(GetKey(&technique.passes[place]),
                                           [&](std::uint32_t id) { return mPasses[id].inherited == mInherited; });
    if (!found.isNew)
        return found.id;

    const VisualEffect& effect = *mVisual->GetEffectInstance()->GetEffect();
    PassUse& pass = mPasses.emplace_back(PassUse{.effect = &effect, .inherited = mInherited, .place = place});
    const std::optional<PassChoice> choice = ChoosePass(technique, place, mInheritedStates[mInherited], *mView);
    if (!choice)
        return found.id;
    pass.program = &effect.GetDescription().programs[choice->program];
    pass.record = &mStores.pipelines.Use(effect);
    pass.programIndex = choice->program;
    pass.queue = choice->queue;
    pass.states = choice->states;
    pass.statesId = mStores.pipelines.InternStates(pass.states);
    pass.firstOption = static_cast<std::uint32_t>(mSuppliedOptions.size());
    for (const std::uint32_t index : pass.program->options)
    {
        const fx::Option& option = effect.GetDescription().options[index];
        const ShaderFloat* value =
            option.semantic.empty() || IsDepthOnly(mView->options.mode) ? nullptr : FindSupplied(option.semantic);
        if (value != nullptr && !value->GetScalar())
            throw Error("the option '{}' of the effect '{}' takes one number, which the renderer's {} is not",
                        option.name, effect.GetName(), option.semantic);
        mSuppliedOptions.emplace_back();
        if (value != nullptr)
            mSuppliedOptions.back() =
                EncodeScalar(option.scalar, DecodeScalar(*value->GetScalar(), value->GetWords()[0]));
    }
    return found.id;
}

std::uint32_t ShadingTable::ListOptions(const PassUse& pass)
{
    // Those that the program does not read are zeros, so that they make no variants of it.
    const std::span<const std::uint32_t> own = mVisual->GetEffectInstance()->GetOptionBits();
    mBlock.assign(own.size(), 0);
    for (std::size_t next = pass.firstOption; const std::uint32_t index : pass.program->options)
        mBlock[index] = mSuppliedOptions[next++].value_or(own[index]);
    return mLists.Intern(mBlock).id;
}

const ShaderFloat* ShadingTable::FindSupplied(std::string_view semantic)
{
    const ShaderFloat* given = mView->constants->Find(semantic).get();
    return given != nullptr ? given : mLights.FindConstant(semantic);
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
        if (isView && IsSupplied(*mValues[constant]))
            WriteSupplied(effect, effect.constants[constant], &mBlock[effect.constants[constant].offset]);
        else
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
        if (mPose != nullptr && mPose->targets && sampler.semantic == "MorphTargets")
            texture = mPose->targets->GetTexture().get();
        if (texture == nullptr && !sampler.semantic.empty())
        {
            texture = mView->textures->Find(sampler.semantic).get();
            if (texture == nullptr && !IsDepthOnly(mView->options.mode))
                texture = mLights.FindTexture(sampler.semantic);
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
        PackValue(effect, declared, value, destination);
    else if (mPose != nullptr && IsPose(declared))
    {
        destination[0] = mData.Append(std::as_bytes(std::span(mPose->rows)), 4) / 4;
        destination[1] = static_cast<std::uint32_t>(mPose->rows.size());
    }
    else
        std::ranges::copy(PackArray(effect, declared, value), destination);
}

void ShadingTable::WriteSupplied(const fx::EffectDescription& effect, const fx::Constant& declared,
                                 std::uint32_t* destination)
{
    const ShaderFloat* value = FindSupplied(declared.semantic);
    const bool isDefault = value == nullptr;
    if (isDefault)
    {
        mDefault.Set(declared.defaultValue);
        value = &mDefault;
    }
    if (declared.elementSlots == 0)
    {
        PackValue(effect, declared, *value, destination);
        return;
    }
    // A long array is packed once, however many effects read it.
    auto packed = std::ranges::find_if(mSuppliedArrays, [&](const SuppliedArray& array) {
        return !isDefault && array.value == value && array.declared->fields == declared.fields &&
               array.declared->elementSlots == declared.elementSlots;
    });
    if (packed == mSuppliedArrays.end())
        packed = mSuppliedArrays.insert(packed, {value, &declared, PackArray(effect, declared, *value)});
    std::ranges::copy(packed->place, destination);
}

ShadingTable::ArrayPlace ShadingTable::PackArray(const fx::EffectDescription& effect, const fx::Constant& declared,
                                                 const ShaderFloat& value)
{
    // An empty array gets an element of zeros, for a shader that reads it anyway.
    const std::size_t slots = CountArraySlots(effect, declared, value);
    mElements.assign(4 * std::max<std::size_t>(slots, declared.elementSlots), 0);
    PackValue(effect, declared, value, mElements.data());
    return {mData.GetOffset(mData.Intern(mElements, 4).id) / 4,
            static_cast<std::uint32_t>(slots / declared.elementSlots)};
}
} // namespace wm
