#pragma once

#include <Wildmere/Graphics/Controllers/PointController.h>
#include <Wildmere/Graphics/Detail/Particles.h>

namespace wm
{
/// Moves and grows the particles of its Particles.
class ParticleController : public MotionController
{
    WM_OBJECT(ParticleController, MotionController)
    ParticleController() = default;

    void Serialize(Archive& archive) override;

    float growth = 0.0f; ///< Added to each size in a second. None goes below 0.

protected:
    /// Called after each step, for a derived class to emit, fade and remove them. Keep `velocities` in step.
    virtual void OnStep(std::vector<Particle>& particles, float step);

private:
    void CheckObject(const Spatial& object) const override;
    void MovePoints(float step) final;

    std::vector<Particle> mParticles;
};
} // namespace wm
