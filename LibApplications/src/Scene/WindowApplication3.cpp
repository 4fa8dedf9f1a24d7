#include <Wildmere/Applications/WindowApplication3.h>

#include "Scene/DrawUnclipped.h"
#include "Scene/WalkScene.h"
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/FindAll.h>
#include <Wildmere/Graphics/SceneGraph/VisibleSet.h>

#include <algorithm>
#include <utility>

namespace wm
{
namespace
{
/// Keeps a round model, which reaches its bound, clear of the picture's edges.
constexpr float gFramingMargin = 1.08f;

/// How far ahead of the camera the middle of `bound` lies.
float GetDepth(const Camera& camera, const Bound& bound)
{
    return Dot(bound.GetCenter() - camera.GetPosition(), camera.GetDirection());
}

/// Whether it gives a scale to go by.
bool HasSize(const Bound& bound)
{
    return bound.GetRadius() > 0.0f && std::isfinite(bound.GetRadius());
}

/// A node's own bound is merged from its children's, and grows looser at each level.
Bound ComputeTightBound(const SpatialPtr& scene)
{
    std::vector<Bound> leaves;
    WalkScene(scene, [&](const SpatialPtr& spatial, int) {
        if (spatial->GetCulling() == CullingMode::Hidden)
            return false;
        const Bound bound = spatial->GetWorldBound();
        if (dynamic_cast<const Visual*>(spatial.get()) != nullptr && !bound.IsEmpty() &&
            std::isfinite(bound.GetRadius()))
            leaves.push_back(bound);
        return true;
    });
    if (leaves.empty())
        return {};

    Float3 low = leaves.front().GetCenter().ToFloat3();
    Float3 high = low;
    for (const Bound& leaf : leaves)
    {
        for (std::size_t axis = 0; axis < 3; ++axis)
        {
            low[axis] = std::min(low[axis], leaf.GetCenter().ToFloat3()[axis] - leaf.GetRadius());
            high[axis] = std::max(high[axis], leaf.GetCenter().ToFloat3()[axis] + leaf.GetRadius());
        }
    }
    const APoint middle((low + high) * 0.5f);
    float radius = 0.0f;
    for (const Bound& leaf : leaves)
        radius = std::max(radius, Length(leaf.GetCenter() - middle) + leaf.GetRadius());
    return {middle, radius};
}
} // namespace

WindowApplication3::WindowApplication3(WindowOptions options) : WindowApplication(std::move(options))
{
    const APoint eye(2.0f, 1.5f, 4.0f);
    mCamera->SetPerspective(Degrees(40.0f), 1.0f, 0.1f, 1000.0f);
    mCamera->LookAt(eye, {});
    mRig->focusDistance = Length(eye - APoint());
    GetInspector().scene = mScene;
    GetInspector().camera = mCamera;
    GetInspector().pipeline = &mPipeline;
}

WindowApplication3::~WindowApplication3() = default;

void WindowApplication3::OnDraw()
{
    PrepareView();
    Renderer& renderer = GetRenderer();
    renderer.SetCamera(mCamera);
    mPipeline.Draw(renderer, *mScene, mCamera);
    mVisibleCount = mPipeline.GetVisibleSet().GetVisuals().size();
    DrawUnclipped(mDebugLines, renderer, mCamera);
    mDebugLines.Clear();
    mHasDrawn = true;
    WatchForBlankView();
}

Diagnosis WindowApplication3::Diagnose(const Visual& visual)
{
    PrepareView();
    return wm::Diagnose(visual, GetRenderer(), *mScene, mCamera, mPipeline);
}

void WindowApplication3::PrepareView()
{
    mScene->Update(GetFrameTime().seconds);
    FitView();
    if (fitClipPlanes)
        FitClipPlanes();
    if (useDefaultEnvironment && !mPipeline.settings.environment)
        mPipeline.settings.environment = Environment::CreateDefault(GetRenderer());
}

Bound WindowApplication3::FrameScene()
{
    mScene->Update();
    const Bound bound = ComputeTightBound(mScene);
    FitView();
    if (bound.IsEmpty())
        return bound;
    mCamera->Frame({bound.GetCenter(), gFramingMargin * bound.GetRadius()});
    SetFocus(GetDepth(*mCamera, bound));
    return bound;
}

void WindowApplication3::LookAt(const APoint& eye, const APoint& target)
{
    mCamera->LookAt(eye, target);
    SetFocus(Length(target - eye));
}

void WindowApplication3::SetCameraRig(std::unique_ptr<CameraRig> rig) noexcept
{
    if (rig && mRig)
        rig->focusDistance = mRig->focusDistance;
    else
        mHasFocus = false;
    mRig = std::move(rig);
}

PickRay WindowApplication3::GetPickRay(const Float2& point) const noexcept
{
    const Extent size = GetWindowSize();
    if (size.IsEmpty())
        return mCamera->GetPickRay({0.5f, 0.5f});
    return mCamera->GetPickRay({point.x / static_cast<float>(size.width), point.y / static_cast<float>(size.height)});
}

PickProbe WindowApplication3::GetPickProbe(const Float2& point, float radius) const noexcept
{
    const Extent size = GetWindowSize();
    return PickProbe::FromCamera(
        *mCamera, point, {static_cast<float>(std::max(size.width, 1U)), static_cast<float>(std::max(size.height, 1U))},
        radius);
}

void WindowApplication3::FitView()
{
    const Extent size = GetFramebufferSize();
    if (size.IsEmpty())
        return;
    const float aspect = static_cast<float>(size.width) / static_cast<float>(size.height);
    if (std::abs(mCamera->GetAspect() - aspect) > 1e-5f * aspect)
        mCamera->SetAspect(aspect);
}

void WindowApplication3::MoveView()
{
    if (!std::exchange(mHasDrawn, false))
        mDebugLines.Clear();
    if (!mRig)
        return;
    if (!mHasFocus)
    {
        mScene->Update();
        if (const Bound bound = mScene->GetWorldBound(); HasSize(bound))
            SetFocus(std::max(GetDepth(*mCamera, bound), 0.25f * bound.GetRadius()));
    }

    const Input& input = GetInput();
    if (input.WasPressed(Key::F))
        FrameScene();
    if (input.WasPressed(Key::Tab))
    {
        if (dynamic_cast<OrbitRig*>(mRig.get()))
            SetCameraRig(std::make_unique<FlyRig>());
        else if (dynamic_cast<FlyRig*>(mRig.get()))
            SetCameraRig(std::make_unique<OrbitRig>());
    }
    mRig->Update(*mCamera, input, static_cast<float>(GetFrameTime().step));
}

std::uint32_t WindowApplication3::TakeSamples(std::uint32_t samples)
{
    mPipeline.settings.samples = samples;
    return 1;
}

std::optional<std::size_t> WindowApplication3::TakeVisibleCount()
{
    return std::exchange(mVisibleCount, std::nullopt);
}

void WindowApplication3::FitClipPlanes()
{
    const Bound bound = mScene->GetWorldBound();
    if (!HasSize(bound))
        return;
    const float radius = bound.GetRadius();
    const float depth = GetDepth(*mCamera, bound);

    // Reversed floating-point depth loses nothing to a close near plane, so both planes leave plenty of room.
    const float closest = std::min({0.1f, 1e-3f * radius, mRig ? 0.01f * mRig->focusDistance : radius});
    const float nearDistance = std::max(closest, 0.5f * (depth - radius));
    const float farDistance = 2.0f * (std::max(depth, 0.0f) + radius);
    const Frustum& frustum = mCamera->GetFrustum();
    if (nearDistance != frustum.nearDistance || farDistance != frustum.farDistance)
        mCamera->SetClipDistances(nearDistance, farDistance);
}

void WindowApplication3::WatchForBlankView()
{
    mBlankFramesLeft = mVisibleCount > 0U || mBlankFramesLeft < 0 ? -1 : mBlankFramesLeft - 1;
    if (mBlankFramesLeft != 0)
        return;
    if (const std::vector visuals = FindAll<const Visual>(*mScene); !visuals.empty())
        Log(LogLevel::Warning, "nothing has been in view yet: {}",
            wm::Diagnose(*visuals.front(), GetRenderer(), *mScene, mCamera, mPipeline).text);
}

void WindowApplication3::SetFocus(float distance) noexcept
{
    if (!mRig || distance <= 0.0f)
        return;
    mRig->focusDistance = distance;
    mHasFocus = true;
}
} // namespace wm
