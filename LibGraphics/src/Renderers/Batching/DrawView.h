#pragma once

#include <Wildmere/Graphics/Effects/ShaderFloat.h>
#include <Wildmere/Graphics/Renderers/RendererOptions.h>
#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
struct ViewTexture
{
    std::string semantic;
    TexturePtr texture;
};

/// What is the same for every visual of one Renderer::Draw.
struct DrawView
{
    const Camera* camera = nullptr;
    ViewState state;
    std::span<const ViewTexture> textures;
    OverrideStates overrides;
};
} // namespace wm
