#include "Support/RenderTest.h"

#include <algorithm>

namespace wm::test
{
Rgba GetPixel(const Texture& picture, std::uint32_t x, std::uint32_t y)
{
    const auto bytes = picture.GetData().subspan(y * picture.GetRowBytes() + std::size_t{4} * x, 4);
    Rgba pixel{};
    std::ranges::transform(bytes, pixel.begin(), [](std::byte byte) { return std::to_integer<int>(byte); });
    return pixel;
}

testing::AssertionResult PixelIs(const Texture& picture, std::uint32_t x, std::uint32_t y, Rgba expected, int slack)
{
    const Rgba found = GetPixel(picture, x, y);
    if (std::ranges::equal(found, expected, [&](int a, int b) { return std::abs(a - b) <= slack; }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "pixel " << x << "," << y << " is " << testing::PrintToString(found)
                                       << ", not " << testing::PrintToString(expected);
}

int CountPixels(const Texture& picture, Rgba color)
{
    int count = 0;
    for (std::uint32_t y = 0; y < picture.GetHeight(); ++y)
    {
        for (std::uint32_t x = 0; x < picture.GetWidth(); ++x)
            count += GetPixel(picture, x, y) == color ? 1 : 0;
    }
    return count;
}

testing::AssertionResult SamePicture(const Texture& a, const Texture& b)
{
    if (a.GetWidth() != b.GetWidth() || a.GetHeight() != b.GetHeight())
        return testing::AssertionFailure() << "the sizes differ";
    for (std::uint32_t y = 0; y < a.GetHeight(); ++y)
    {
        for (std::uint32_t x = 0; x < a.GetWidth(); ++x)
        {
            if (GetPixel(a, x, y) != GetPixel(b, x, y))
                return PixelIs(a, x, y, GetPixel(b, x, y), 0);
        }
    }
    return testing::AssertionSuccess();
}

RenderTest::RenderTest()
{
    camera->SetOrthographic(2.0f, 1.0f, 1.0f, 9.0f);
    camera->SetPosition({0.0f, 0.0f, 5.0f});
    Restart({.width = msSide, .height = msSide});
}

void RenderTest::TearDown()
{
    if (renderer)
    {
        renderer->Finish();
        EXPECT_EQ(renderer->GetValidationMessageCount(), 0U);
    }
}

void RenderTest::Restart(RendererOptions options)
{
    RenderTest::TearDown();
    options.validate = true;
    renderer = std::make_unique<Renderer>(options);
    renderer->SetCamera(camera);
    renderer->SetClearColor({0.0f, 0.0f, 0.0f, 1.0f});
}

Texture2DPtr RenderTest::Render()
{
    scene->Update();
    renderer->ClearBuffers();
    renderer->Draw(culler.ComputeVisibleSet(*scene, *camera));
    return renderer->ReadColor();
}
} // namespace wm::test
