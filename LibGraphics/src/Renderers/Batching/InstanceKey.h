#pragma once

#include "Renderers/PipelineStore.h"
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
/// A number that is equal for effect instances whose passes come out equal, so that a draw works those out only once.
///
/// It is a hash of all but their object constants' values; or, where a ShaderFloat has an updater that must be called,
/// the instance's address. The instance keeps it until it is changed. A ShaderFloat does not know its instances, so
/// changing one behind their backs makes every instance's key stale, the first time.
class InstanceKey
{
public:
    [[nodiscard]] std::uint64_t Find(const VisualEffectInstance& instance, PipelineStore& pipelines)
    {
        instance.CatchUp();
        const std::uint64_t edits = ShaderFloat::msWatchedEdits.load(std::memory_order_relaxed);
        if (instance.mKey.edits != edits) [[unlikely]]
            instance.mKey = {Compute(instance, pipelines.Use(*instance.GetEffect()).automatic), edits};
        return instance.mKey.value;
    }

private:
    std::uint64_t Compute(const VisualEffectInstance& instance, std::span<const Rtti* const> automatic);
    /// Returns whether another instance's may stand for it.
    bool AddConstant(const ShaderFloat& value, fx::ConstantGroup group, const Rtti* automatic);
    void AddAddress(const void* address);

    std::vector<std::uint32_t> mWords;
};
} // namespace wm
