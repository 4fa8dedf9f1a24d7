#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

#include "Effects/Declarations.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
VisualEffectInstance::VisualEffectInstance(VisualEffectPtr effect) : ShaderParameters(std::move(effect))
{
    if (GetEffect()->GetTechniques().empty())
        throw Error("the effect '{}' is empty; load one with LoadEffect", GetEffect()->GetName());
}

void VisualEffectInstance::SetTechnique(std::string_view name)
{
    WM_ASSERT(GetEffect(), "an effect instance has no effect");
    mTechnique = static_cast<std::uint32_t>(FindTechnique(GetEffect()->GetDescription(), name));
}

const VisualTechnique& VisualEffectInstance::GetTechnique() const
{
    WM_ASSERT(GetEffect(), "an effect instance has no effect");
    return GetEffect()->GetTechniques()[mTechnique];
}

void VisualEffectInstance::Serialize(Archive& archive)
{
    ShaderParameters::Serialize(archive);
    const VisualEffectPtr& effect = GetEffect();
    const bool hasTechnique = effect && mTechnique < effect->GetTechniques().size();
    const std::string_view name = archive.Text(hasTechnique ? std::string_view(GetTechnique().name) : "");
    if (!archive.IsLoading())
        return;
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
