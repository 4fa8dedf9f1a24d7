#include <Wildmere/Applications/CameraRig.h>

#include <Wildmere/Applications/Input.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Mathematics/Base/Angle.h>

#include <algorithm>

namespace wm
{
namespace
{
constexpr AVector gWorldUp{0.0f, 1.0f, 0.0f};
constexpr float gKeyTurnRate = Degrees(90.0f); ///< A second.
constexpr float gWheelFactor = 1.15f;          ///< A notch.

/// 1, 0 or -1. A tap that is shorter than a frame counts for that frame.
float GetAxis(const Input& input, Key positive, Key negative)
{
    const auto level = [&](Key key) { return input.IsDown(key) || input.WasPressed(key) ? 1.0f : 0.0f; };
    return level(positive) - level(negative);
}

/// Radians to the right and downwards.
Float2 GetKeyTurn(const Input& input, float step)
{
    return Float2{GetAxis(input, Key::Right, Key::Left), GetAxis(input, Key::Down, Key::Up)} * (gKeyTurnRate * step);
}

/// Turns right and down, stopping at the poles.
void Turn(Camera& camera, const Float2& angles)
{
    if (angles == Float2{})
        return;
    const float pitch = std::atan2(camera.GetDirection().y, camera.GetUp().y);
    const float wanted = std::clamp(pitch - angles.y, std::min(pitch, -gPi / 2.0f), std::max(pitch, gPi / 2.0f));
    camera.SetOrientation(Normalize(HQuaternion::FromAxisAngle(gWorldUp, -angles.x) * camera.GetOrientation() *
                                    HQuaternion::FromAxisAngle({1.0f, 0.0f, 0.0f}, wanted - pitch)));
}

/// Stops where floats could no longer tell the eye from the focus, or square the distance.
float ScaleFocus(const Camera& camera, float distance, float notches)
{
    if (notches == 0.0f)
        return distance;
    const float nearest = std::max(1e-5f * Length(camera.GetPosition() - APoint()), 1e-9f);
    return std::min(std::max(distance * std::pow(gWheelFactor, notches), nearest), 1e15f);
}

/// Metres that the picture's height covers at `distance`.
float GetViewHeight(const Frustum& frustum, float distance)
{
    const float height = frustum.top - frustum.bottom;
    return frustum.projection == Frustum::Projection::Perspective ? height * distance / frustum.nearDistance : height;
}

void ZoomIfOrthographic(Camera& camera, float factor)
{
    Frustum frustum = camera.GetFrustum();
    if (frustum.projection != Frustum::Projection::Orthographic)
        return;
    for (float* side : {&frustum.left, &frustum.right, &frustum.bottom, &frustum.top})
        *side *= factor;
    camera.SetFrustum(frustum);
}
} // namespace

void OrbitRig::Update(Camera& camera, const Input& input, float step)
{
    // Dragging to the right turns the model to the right, which takes the camera to the left of it.
    const Float2 turn = input.GetDrag(MouseButton::Left) * turnRate + GetKeyTurn(input, step);
    const Float2 pan = input.GetDrag(MouseButton::Right) + input.GetDrag(MouseButton::Middle);
    const float notches = input.GetWheel().y;
    if (turn == Float2{} && pan == Float2{} && notches == 0.0f)
        return;

    APoint focus = camera.GetPosition() + camera.GetDirection() * focusDistance;
    if (const Extent window = input.GetWindowSize(); !window.IsEmpty())
    {
        const float metres = GetViewHeight(camera.GetFrustum(), focusDistance) / static_cast<float>(window.height);
        focus += (camera.GetUp() * pan.y - camera.GetRight() * pan.x) * metres;
    }
    const float distance = ScaleFocus(camera, focusDistance, -notches);
    ZoomIfOrthographic(camera, distance / focusDistance);
    focusDistance = distance;
    Turn(camera, turn);
    camera.SetPosition(focus - camera.GetDirection() * focusDistance);
}

void FlyRig::Update(Camera& camera, const Input& input, float step)
{
    const Float2 drag = input.GetDrag(MouseButton::Left) + input.GetDrag(MouseButton::Right);
    Turn(camera, drag * turnRate + GetKeyTurn(input, step));
    focusDistance = ScaleFocus(camera, focusDistance, input.GetWheel().y);

    const AVector heading = camera.GetDirection() * GetAxis(input, Key::W, Key::S) +
                            camera.GetRight() * GetAxis(input, Key::D, Key::A) +
                            gWorldUp * GetAxis(input, Key::E, Key::Q);
    const bool fast = input.IsDown(Key::LeftShift) || input.IsDown(Key::RightShift);
    camera.SetPosition(camera.GetPosition() + Normalize(heading) * (focusDistance * (fast ? 2.0f : 0.5f) * step));
}
} // namespace wm
