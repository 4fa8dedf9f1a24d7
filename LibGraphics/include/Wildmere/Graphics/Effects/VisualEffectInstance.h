#pragma once

#include <Wildmere/Graphics/Effects/ShaderParameters.h>

namespace wm
{
/// An effect's parameters and one of its techniques. Visuals share an instance or have their own: the renderer batches
/// by the values, whichever instances hold them.
class VisualEffectInstance : public ShaderParameters
{
    WM_OBJECT(VisualEffectInstance, ShaderParameters)
    VisualEffectInstance() = default;
    /// As VisualEffect::CreateInstance. It starts with the first technique.
    explicit VisualEffectInstance(VisualEffectPtr effect);

    /// Changes to another effect, such as an extension of the stock material. What the program has set is kept wherever
    /// that has the same name and type, and so is the technique. Throws as the constructor does, and changes nothing.
    void SetEffect(VisualEffectPtr effect);

    /// Throws Error if the effect has none of that name.
    void SetTechnique(std::string_view name);
    [[nodiscard]] const VisualTechnique& GetTechnique() const;

    void Serialize(Archive& archive) override;

private:
    void MoveTo(VisualEffectPtr effect) override;

    std::uint32_t mTechnique = 0;
};
} // namespace wm
