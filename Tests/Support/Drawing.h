#pragma once

#include "Support/RenderTest.h"
#include <Wildmere/Graphics.h>

#include <algorithm>

namespace wm::test
{
[[nodiscard]] VisualEffectPtr Compile(std::string_view text);

/// An effect whose pixels are `color`, a GLSL expression. It may use `declarations`, `uv`, and the model-space `place`.
[[nodiscard]] VisualEffectPtr MakeEffect(std::string_view declarations, std::string_view color,
                                         std::string_view states = "");

/// Draws the `object` constant `shade`.
[[nodiscard]] VisualEffectInstancePtr MakeFlat(const Float4& shade, std::string_view states = "");

/// Shows the texture `map` as it is.
[[nodiscard]] VisualEffectInstancePtr MakeTextured(TexturePtr texture);

/// A rectangle that faces +Z. By default it fills RenderTest's view.
[[nodiscard]] VisualPtr MakePane(VisualEffectInstancePtr effect, const APoint& center = {},
                                 const Float2& half = {1, 1});

/// An upright flag, 0.2 across and of the stock material, whose top follows a joint that a playing clip moves.
[[nodiscard]] NodePtr MakeWavingFlag();

[[nodiscard]] VertexBufferPtr MakePositions(std::initializer_list<Float3> positions, Usage usage = Usage::Static);

inline constexpr Float4 gRedShade{1, 0, 0, 1};
inline constexpr Float4 gGreenShade{0, 1, 0, 1};
inline constexpr Float4 gBlueShade{0, 0, 1, 1};

/// Adds what most of these tests do.
class DrawingTest : public RenderTest
{
protected:
    /// Attaches `visual` to the scene, and returns it.
    VisualPtr Add(VisualPtr visual);
    /// The unclamped colour that `visual` gives the middle of the picture.
    Float4 Probe(const Visual& visual);
};

/// The values of an enum, up to and with `last`.
template <class Enum>
std::vector<Enum> ListUpTo(Enum last)
{
    std::vector<Enum> values;
    for (int number = 0; number <= static_cast<int>(last); ++number)
        values.push_back(static_cast<Enum>(number));
    return values;
}

testing::AssertionResult IsNear(const Float4& found, const Float4& expected, float slack = 1e-4f);
} // namespace wm::test
