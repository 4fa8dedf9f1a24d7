#pragma once

namespace wm
{
class Camera;
class Input;

/// Moves a camera by the user's input, keeping +Y up. It holds no pose of its own, so a program may move the camera
/// too.
class CameraRig
{
public:
    CameraRig() = default;
    CameraRig(const CameraRig&) = delete;
    CameraRig& operator=(const CameraRig&) = delete;
    virtual ~CameraRig() = default;

    /// Call it once a frame; `step` is the seconds since the last.
    virtual void Update(Camera& camera, const Input& input, float step) = 0;

    /// Metres from the camera, straight ahead, to what the user is looking at. It sets the scale of every movement.
    float focusDistance = 1.0f;
    /// Radians for each unit that the pointer is dragged.
    float turnRate = 0.006f;
};

/// Circles the point in focus. A left drag or the arrow keys turn, a right or middle drag pans, and the wheel zooms.
class OrbitRig : public CameraRig
{
public:
    void Update(Camera& camera, const Input& input, float step) override;
};

/// Flies freely. A drag or the arrow keys turn; W, A, S and D move, Q and E sink and rise, at half the focus distance
/// a second, and four times that with Shift. The wheel changes the speed.
class FlyRig : public CameraRig
{
public:
    void Update(Camera& camera, const Input& input, float step) override;
};
} // namespace wm
