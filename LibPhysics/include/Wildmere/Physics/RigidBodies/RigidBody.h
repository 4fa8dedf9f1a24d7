#pragma once

#include <Wildmere/Mathematics/Algebra/APoint.h>
#include <Wildmere/Mathematics/Algebra/HQuaternion.h>
#include <Wildmere/Mathematics/Algebra/Quaternion.h>
#include <Wildmere/Physics/RigidBodies/MassProperties.h>

#include <functional>

namespace wm
{
/// What pushes and turns a body, in the world.
struct BodyLoad
{
    AVector force{};
    AVector torque{}; ///< About the centre of mass.
};

/// One body that forces move; it knows nothing of contacts. Its state is kept in double. Vectors are in the world, and
/// one that is not finite is an Error that changes nothing.
class RigidBody
{
public:
    /// At rest, with its model's origin and axes at the world's. Throws Error unless the mass is positive and finite,
    /// and the inertia symmetric and positive definite.
    explicit RigidBody(const MassProperties& properties = {});

    [[nodiscard]] const MassProperties& GetMassProperties() const noexcept { return mProperties; }

    /// Of the model's origin and axes, as a node's translation and rotation are. The velocities stay as they are.
    void SetPose(const APoint& position, const HQuaternion& orientation = {});
    [[nodiscard]] APoint GetPosition() const noexcept;
    [[nodiscard]] HQuaternion GetOrientation() const noexcept;
    [[nodiscard]] APoint GetCenterOfMass() const noexcept;

    /// Of the centre of mass.
    void SetVelocity(const AVector& velocity);
    [[nodiscard]] AVector GetVelocity() const noexcept;
    /// Of the point of the body that is now there.
    [[nodiscard]] AVector GetVelocityAt(const APoint& point) const noexcept;
    /// Its axis, times radians a second.
    void SetAngularVelocity(const AVector& velocity);
    [[nodiscard]] AVector GetAngularVelocity() const noexcept;
    /// About the centre of mass.
    [[nodiscard]] AVector GetAngularMomentum() const noexcept;
    [[nodiscard]] float GetKineticEnergy() const noexcept;
    /// The sum of the steps, in seconds.
    [[nodiscard]] double GetTime() const noexcept { return mState.time; }

    void ApplyImpulse(const AVector& impulse, const APoint& point);

    /// Its error falls as the square of the step. With no torque, the energy of the spin and the angular momentum are
    /// kept at any step. If the load is not finite, or getLoad throws, it throws and leaves the body as it was.
    void Step(float seconds);

    AVector gravity; ///< An acceleration.
    /// Called four times in a step, with this body as it is at those moments.
    std::function<BodyLoad(const RigidBody& body)> getLoad;

private:
    struct State
    {
        Vector3<double> center, velocity, angularMomentum;
        Quaternion<double> axes; ///< From the principal axes to the world.
        double time = 0.0;
    };

    [[nodiscard]] Vector3<double> GetSpin() const noexcept;
    void SetSpin(const Vector3<double>& spin) noexcept;
    void Push(double seconds);
    void Coast(double seconds);

    MassProperties mProperties;
    Vector3<double> mMoments; ///< About the principal axes.
    Quaternion<double> mAxes; ///< From those to the model.
    State mState;
};
} // namespace wm
