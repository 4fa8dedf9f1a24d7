#pragma once

#include "Inspector/Gui.h"
#include <Wildmere/Applications/Inspector.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>

namespace wm
{
/// Lists the renderer's targets and the scene's textures, and shows an image of one as the device has it.
class TexturePanel
{
public:
    void Show(const Inspector& inspector, Gui& gui, Renderer& renderer);

private:
    void ShowList(const char* title, std::span<const TexturePtr> textures);
    void ShowChosen(const Texture& texture, Gui& gui, Renderer& renderer);

    std::weak_ptr<Texture> mChosen;
    int mLevel = 0;
    int mLayer = 0;
    float mStops = 0.0f;
    bool mShowsAlpha = false;
};

/// Its name, size and format.
[[nodiscard]] std::string DescribeTexture(const Texture& texture);
} // namespace wm
