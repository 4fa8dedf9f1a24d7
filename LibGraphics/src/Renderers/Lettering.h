#pragma once

#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

namespace wm
{
/// Turns text into an ordinary visual, in a font made of rectangles.
class Lettering
{
public:
    Lettering();

    /// The visual lasts until the next call.
    [[nodiscard]] const Visual& Lay(std::int32_t x, std::int32_t y, std::string_view text, const TextOptions& options);

private:
    /// As stb_easy_font writes it.
    struct Corner
    {
        Float3 position;
        std::uint32_t color;
    };

    void Reserve(std::size_t vertices);

    Visual mVisual;
    VertexBufferPtr mVertices;
    std::string mAscii;
    std::vector<Corner> mCorners;
};
} // namespace wm
