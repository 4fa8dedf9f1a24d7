#include <Wildmere/Graphics/Controllers/ParticleController.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
void ParticleController::Serialize(Archive& archive)
{
    MotionController::Serialize(archive);
    archive(growth);
}

void ParticleController::OnStep(std::vector<Particle>&, float) {}

void ParticleController::CheckObject(const Spatial& object) const
{
    if (dynamic_cast<const Particles*>(&object) == nullptr)
        throw Error("a ParticleController needs a Particles, which '{}' is not", object.GetName());
}

void ParticleController::MovePoints(float step)
{
    auto& system = static_cast<Particles&>(*GetControlled());
    mParticles.assign(system.GetParticles().begin(), system.GetParticles().end());
    velocities.resize(mParticles.size());
    for (std::size_t i = 0; i < mParticles.size(); ++i)
    {
        Integrate(mParticles[i].position, velocities[i], step);
        mParticles[i].size = std::max(mParticles[i].size + growth * step, 0.0f);
    }
    OnStep(mParticles, step);
    system.SetParticles(mParticles);
}
} // namespace wm
