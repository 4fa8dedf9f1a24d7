#include <Wildmere/Graphics/Effects/VisualEffect.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>

namespace wm
{
VisualEffect::VisualEffect() : Resource(0, Usage::Static) {}

VisualEffect::VisualEffect(fx::EffectDescription description) : VisualEffect()
{
    fx::Validate(description);
    SetName(description.name);
    *mDescription = std::move(description);
}

VisualEffectInstancePtr VisualEffect::CreateInstance(std::source_location where)
{
    VisualEffectPtr self = weak_from_this().lock();
    WM_ASSERT(self, "the effect '{}' is not owned by a shared pointer; create it with Make", GetName());
    return Make<VisualEffectInstance>(std::move(self), where);
}

RenderStates& VisualEffect::GetStates(std::size_t technique, std::size_t pass)
{
    return GetPass(technique, pass).states;
}

void VisualEffect::SetQueue(RenderQueue queue, std::size_t technique, std::size_t pass)
{
    GetPass(technique, pass).queue = queue;
}

void VisualEffect::Replace(fx::EffectDescription description)
{
    mDescription = Make<VisualEffect>(std::move(description))->CreateInstance()->GetEffect()->mDescription;
}

void VisualEffect::Serialize(Archive& archive)
{
    Resource::Serialize(archive);
    archive(*mDescription);
    if (archive.IsLoading() && *mDescription != fx::EffectDescription())
        fx::Validate(*mDescription);
}

VisualPass& VisualEffect::GetPass(std::size_t technique, std::size_t pass)
{
    WM_ASSERT(technique < mDescription->techniques.size() && pass < mDescription->techniques[technique].passes.size(),
              "the effect '{}' has no pass {} in technique {}", GetName(), pass, technique);
    return mDescription->techniques[technique].passes[pass];
}
} // namespace wm
