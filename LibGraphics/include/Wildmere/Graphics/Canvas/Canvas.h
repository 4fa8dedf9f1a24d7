#pragma once

#include <Wildmere/Graphics/Canvas/Font.h>
#include <Wildmere/Graphics/Resources/Texture.h>

namespace wm
{
class Renderer;

struct CanvasRect
{
    float x = 0.0f, y = 0.0f; ///< The top left corner.
    float width = 0.0f, height = 0.0f;

    [[nodiscard]] bool Contains(const Float2& point) const noexcept
    {
        return point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;
    }
};

struct ImageStyle
{
    CanvasRect part{0.0f, 0.0f, 1.0f, 1.0f}; ///< Of the texture, which is 1 across.
    Float4 tint{1.0f, 1.0f, 1.0f, 1.0f};
    Filter filter = Filter::Linear;
};

struct CanvasVertex
{
    Float2 position;
    Float2 texCoord{};
    Float4 color{1.0f, 1.0f, 1.0f, 1.0f};
};

/// Flat things over a view, each over those that were added before it. Places are measured right and down from the
/// viewport's top left corner. Colours are linear, and not premultiplied.
///
/// All of it is one draw call, until it changes from one texture to another, or from one font to another.
class Canvas
{
public:
    Canvas();
    Canvas(Canvas&& other) noexcept;
    Canvas& operator=(Canvas&& other) noexcept;
    ~Canvas();

    void AddRectangle(const CanvasRect& place, const Float4& color);
    void AddLine(const Float2& from, const Float2& to, const Float4& color, float width = 1.0f);
    void AddDisk(const Float2& center, float radius, const Float4& color);
    /// The texture is 2D, here and below.
    void AddImage(const TexturePtr& texture, const CanvasRect& place, const ImageStyle& style = {});
    /// Three indices for each, in either winding. With no texture they have just their colours.
    void AddTriangles(std::span<const CanvasVertex> vertices, std::span<const std::uint32_t> indices,
                      const TexturePtr& texture = nullptr);
    /// `anchor` is at the top of the first line, and at the left, middle or right of each. Returns the box that
    /// Font::Measure describes.
    CanvasRect AddText(const Font& font, std::string_view text, const Float2& anchor, const TextStyle& style = {});

    /// What is added until PopClip shows only within `area`, and within the clips that were pushed before.
    void PushClip(const CanvasRect& area);
    void PopClip();

    /// Over the renderer's viewport, whatever its camera and states. The canvas keeps its contents.
    void Draw(Renderer& renderer);
    /// Forgets the contents and the clips, and keeps the memory.
    void Clear() noexcept;

    /// Pixels for each unit, of what is added from now on. Text is sharp at any.
    float scale = 1.0f;

private:
    class Sheet;

    std::unique_ptr<Sheet> mSheet;
};
} // namespace wm
