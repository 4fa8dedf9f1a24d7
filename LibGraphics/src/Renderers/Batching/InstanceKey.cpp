#include "Renderers/Batching/InstanceKey.h"

#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Graphics/ShaderFloats/ViewConstants.h>

namespace wm
{
std::uint64_t InstanceKey::Compute(const VisualEffectInstance& instance, std::span<const Rtti* const> automatic)
{
    mWords = instance.mOptions;
    AddAddress(&instance.GetTechnique());
    for (const ShaderParameters::TextureBinding& binding : instance.mTextures)
    {
        AddAddress(binding.texture.get());
        for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, 2>>(binding.sampler))
            mWords.push_back(word);
    }
    for (std::size_t i = 0; i < instance.mConstants.size(); ++i)
    {
        if (!AddConstant(*instance.mConstants[i], instance.GetLayout().constants[i].group, automatic[i]))
            return reinterpret_cast<std::uintptr_t>(&instance);
    }
    return detail::ComputeChecksum({std::as_bytes(std::span(mWords))});
}

bool InstanceKey::AddConstant(const ShaderFloat& value, fx::ConstantGroup group, const Rtti* automatic)
{
    using Watch = ShaderFloat::Watch;
    const bool counts = group != fx::ConstantGroup::Object && !value.AllowUpdater();
    const bool byValue = counts && !value.mIsRestless;
    if (const Watch watch = byValue ? Watch::Value : Watch::Updater; value.mWatch < watch)
        value.mWatch.store(watch, std::memory_order_relaxed);

    const bool isStock = automatic != nullptr && &value.GetType() == automatic;
    const bool isSupplied = &value.GetType() == &SuppliedConstant::GetClassType();
    mWords.push_back((value.AllowUpdater() ? 1U : 0U) | (isSupplied ? 2U : 0U) | (byValue ? 4U : 0U));
    if (counts && !byValue)
        AddAddress(&value);
    if (byValue)
    {
        mWords.push_back(value.GetScalar() ? 1 + static_cast<std::uint32_t>(*value.GetScalar()) : 0);
        mWords.push_back(value.mElementWords);
        mWords.push_back(static_cast<std::uint32_t>(value.mWords.size()));
        mWords.insert(mWords.end(), value.mWords.begin(), value.mWords.end());
    }
    if (!value.AllowUpdater())
        return true;
    // The others need UpdateView, which only the first instance with a key gets.
    const bool isPerView = value.GetFrequency() == ShaderFloat::Frequency::PerView;
    if (group == fx::ConstantGroup::Object)
        return isStock && (!isPerView || isSupplied);
    return isStock && isPerView && group == fx::ConstantGroup::View;
}

void InstanceKey::AddAddress(const void* address)
{
    const auto bits = static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(address));
    mWords.push_back(static_cast<std::uint32_t>(bits));
    mWords.push_back(static_cast<std::uint32_t>(bits >> 32U));
}
} // namespace wm
