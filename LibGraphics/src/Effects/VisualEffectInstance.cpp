#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

#include "Effects/Declarations.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
VisualEffectPtr RequireTechniques(VisualEffectPtr effect)
{
    WM_ASSERT(effect, "an effect instance has no effect");
    if (effect->GetTechniques().empty())
        throw Error("the effect '{}' is empty; load one with LoadEffect", effect->GetName());
    return effect;
}
} // namespace

VisualEffectInstance::VisualEffectInstance(VisualEffectPtr effect)
    : ShaderParameters(RequireTechniques(std::move(effect)))
{
}

void VisualEffectInstance::SetEffect(VisualEffectPtr effect)
{
    MoveTo(RequireTechniques(std::move(effect)));
}

void VisualEffectInstance::MoveTo(VisualEffectPtr effect)
{
    const std::span techniques = effect->GetTechniques();
    const auto found =
        GetEffect() ? std::ranges::find(techniques, GetLayout().techniques[mTechnique].name, &VisualTechnique::name)
                    : techniques.end();
    ShaderParameters::MoveTo(std::move(effect));
    ForgetKey();
    mTechnique = found != techniques.end() ? static_cast<std::uint32_t>(found - techniques.begin()) : 0;
}

void VisualEffectInstance::SetTechnique(std::string_view name)
{
    WM_ASSERT(GetEffect(), "an effect instance has no effect");
    CatchUp();
    mTechnique = static_cast<std::uint32_t>(FindTechnique(GetLayout(), name));
    ForgetKey();
}

const VisualTechnique& VisualEffectInstance::GetTechnique() const
{
    WM_ASSERT(GetEffect(), "an effect instance has no effect");
    CatchUp();
    return GetLayout().techniques[mTechnique];
}

void VisualEffectInstance::Serialize(Archive& archive)
{
    ShaderParameters::Serialize(archive);
    const VisualEffectPtr& effect = GetEffect();
    const bool hasTechnique = effect && mTechnique < effect->GetTechniques().size();
    const std::string_view name = archive.Text(hasTechnique ? std::string_view(GetTechnique().name) : "");
    if (!archive.IsLoading())
        return;
    ForgetKey();
    mTechnique = 0;
    if (!effect)
        return;
    const std::span techniques = effect->GetTechniques();
    if (techniques.empty())
        throw Error("its effect is empty");
    if (const auto found = std::ranges::find(techniques, name, &VisualTechnique::name); found != techniques.end())
        mTechnique = static_cast<std::uint32_t>(found - techniques.begin());
    else
        archive.Warn(Format("the effect '{}' has no technique '{}', so its first is used", effect->GetName(), name));
}
} // namespace wm
