#pragma once

#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Fx/Description/EffectDescription.h>
#include <Wildmere/Graphics/Resources/Resource.h>

namespace wm
{
class VisualEffectInstance;
using VisualEffectInstancePtr = std::shared_ptr<VisualEffectInstance>;

/// A vertex and a pixel shader, the six states, and a queue.
using VisualPass = fx::Pass;
/// Passes that are drawn in turn.
using VisualTechnique = fx::Technique;

/// A compiled effect. It holds no values, so everything that looks alike shares one.
class VisualEffect : public Resource, public std::enable_shared_from_this<VisualEffect>
{
    WM_OBJECT(VisualEffect, Resource)
    VisualEffect();
    /// Throws Error if the description is not valid.
    explicit VisualEffect(fx::EffectDescription description);

    /// An instance with the effect's defaults, and a new ShaderFloat for each semantic.
    /// Throws Error for a semantic that is not registered.
    [[nodiscard]] VisualEffectInstancePtr CreateInstance(std::source_location where = std::source_location::current());

    [[nodiscard]] const fx::EffectDescription& GetDescription() const noexcept { return *mDescription; }
    [[nodiscard]] std::span<const VisualTechnique> GetTechniques() const noexcept { return mDescription->techniques; }

    /// To change a pass for every instance. Turning blending on does not change the queue. Each distinct setting that
    /// is drawn, but for the stencil reference and the blend constant, costs a pipeline for as long as the effect
    /// lives.
    [[nodiscard]] RenderStates& GetStates(std::size_t technique = 0, std::size_t pass = 0);
    void SetQueue(RenderQueue queue, std::size_t technique = 0, std::size_t pass = 0);

    /// Changes the effect under its instances, which keep their values as VisualEffectInstance::SetEffect does. Throws
    /// Error, and changes nothing, if no instance could be made of the description. No other thread may be using the
    /// effect or its instances.
    void Replace(fx::EffectDescription description);

    void Serialize(Archive& archive) override;

private:
    friend class ShaderParameters;
    friend class PipelineStore;

    VisualPass& GetPass(std::size_t technique, std::size_t pass);

    /// Shared with what was laid out by it, which so can tell that it has been replaced.
    std::shared_ptr<fx::EffectDescription> mDescription = std::make_shared<fx::EffectDescription>();
};

using VisualEffectPtr = std::shared_ptr<VisualEffect>;
} // namespace wm
