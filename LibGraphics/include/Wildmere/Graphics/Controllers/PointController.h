#pragma once

#include <Wildmere/Graphics/Controllers/Controller.h>

namespace wm
{
/// What the point and particle controllers share: a velocity for each point, and a motion of the whole.
class MotionController : public Controller
{
    WM_OBJECT(MotionController, Controller)

    void Update(double time) final;
    void Serialize(Archive& archive) override;

    /// These two are in model space. Points beyond the list are at rest to begin with.
    std::vector<Float3> velocities;
    Float3 acceleration;
    /// Of the spatial itself, in its parent's space. The spin is an axis times radians a second.
    AVector systemVelocity;
    AVector systemSpin;

protected:
    MotionController() = default;

    /// Moves a point through `step` seconds, under the acceleration.
    void Integrate(Float3& position, Float3& velocity, float step) const noexcept
    {
        position += (velocity + acceleration * (0.5f * step)) * step;
        velocity += acceleration * step;
    }

private:
    virtual void MovePoints(float step) = 0;
};

/// Moves the vertices of its visual, such as a Polypoint. A vertex buffer that others share is copied first.
class PointController : public MotionController
{
    WM_OBJECT(PointController, MotionController)
    PointController() = default;

protected:
    /// Called after each step, for a derived class to bounce or steer them. There is a velocity for each.
    virtual void OnStep(std::span<Float3> positions, float step);

private:
    void CheckObject(const Spatial& object) const override;
    void MovePoints(float step) final;

    std::vector<Float3> mPositions;
};
} // namespace wm
