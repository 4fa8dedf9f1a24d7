#pragma once

#include "Support/TestSupport.h"
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/SceneGraph/Culler.h>
#include <Wildmere/Graphics/SceneGraph/Node.h>

namespace wm::test
{
/// A pixel's stored bytes: red, green, blue, alpha.
using Rgba = std::array<int, 4>;

inline constexpr Rgba gBlack{0, 0, 0, 255};
inline constexpr Rgba gWhite{255, 255, 255, 255};
inline constexpr Rgba gRed{255, 0, 0, 255};
inline constexpr Rgba gGreen{0, 255, 0, 255};
inline constexpr Rgba gBlue{0, 0, 255, 255};

/// Of an RGBA8 or RGBA8Srgb picture.
Rgba GetPixel(const Texture& picture, std::uint32_t x, std::uint32_t y);
testing::AssertionResult PixelIs(const Texture& picture, std::uint32_t x, std::uint32_t y, Rgba expected,
                                 int slack = 1);
/// Pixels of that colour, exactly.
int CountPixels(const Texture& picture, Rgba color);
testing::AssertionResult SamePicture(const Texture& a, const Texture& b);

/// A 64x64 offscreen renderer with an sRGB back buffer, cleared to opaque black, under the API's validation: any
/// message fails the test. The camera is orthographic, at z = 5, and shows x and y from -1 to 1.
class RenderTest : public testing::Test
{
protected:
    static constexpr std::uint32_t msSide = 64;

    RenderTest();
    void TearDown() override;

    /// Replaces the renderer. Validation is turned on.
    void Restart(RendererOptions options);
    /// Updates `scene`, clears, draws what the camera sees, and reads the picture back.
    Texture2DPtr Render();

    std::unique_ptr<Renderer> renderer;
    CameraPtr camera = Make<Camera>();
    NodePtr scene = Make<Node>();
    Culler culler;
};
} // namespace wm::test
