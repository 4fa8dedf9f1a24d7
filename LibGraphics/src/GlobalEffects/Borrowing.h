#pragma once

#include "Resources/ScopeExit.h"

#include <Wildmere/Graphics/Renderers/Renderer.h>

/// Each of these changes one of a renderer's settings until its result goes out of scope.
namespace wm
{
[[nodiscard]] inline auto BorrowCamera(Renderer& renderer, CameraPtr camera)
{
    CameraPtr old = renderer.GetCamera();
    renderer.SetCamera(std::move(camera));
    return ScopeExit([&renderer, old = std::move(old)] { renderer.SetCamera(old); });
}

[[nodiscard]] inline auto BorrowStates(Renderer& renderer, const OverrideStates& states)
{
    const OverrideStates old = renderer.GetOverrideStates();
    renderer.SetOverrideStates(states);
    return ScopeExit([&renderer, old] { renderer.SetOverrideStates(old); });
}

[[nodiscard]] inline auto BorrowClearColor(Renderer& renderer, const Float4& color)
{
    const Float4 old = renderer.GetClearColor();
    renderer.SetClearColor(color);
    return ScopeExit([&renderer, old] { renderer.SetClearColor(old); });
}

/// `semantic` must outlast the result.
[[nodiscard]] inline auto BorrowViewTexture(Renderer& renderer, std::string_view semantic, TexturePtr texture)
{
    TexturePtr old = renderer.GetViewTexture(semantic);
    renderer.SetViewTexture(semantic, std::move(texture));
    return ScopeExit([&renderer, semantic, old = std::move(old)] { renderer.SetViewTexture(semantic, old); });
}

[[nodiscard]] inline auto BorrowViewConstant(Renderer& renderer, std::string_view semantic, ShaderFloatPtr constant)
{
    ShaderFloatPtr old = renderer.GetViewConstant(semantic);
    renderer.SetViewConstant(semantic, std::move(constant));
    return ScopeExit([&renderer, semantic, old = std::move(old)] { renderer.SetViewConstant(semantic, old); });
}

/// Calls `draw` with `target` enabled. Leaving a target can fail, so this one is no guard.
template <class Draw>
void DrawTo(Renderer& renderer, const RenderTargetPtr& target, const Draw& draw)
{
    renderer.Enable(target);
    try
    {
        draw();
    }
    catch (...)
    {
        renderer.Disable(target);
        throw;
    }
    renderer.Disable(target);
}
} // namespace wm
