// Choosing a device, its limits and its clock, and losing it.
#include "Support/Drawing.h"

#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/Time/Time.h>

namespace wm::test
{
namespace
{
using Devices = DrawingTest;

TEST_F(Devices, OneIsChosenByPartOfItsNameInAnyCase)
{
    const std::string name = renderer->GetDeviceName();
    std::string part = name.substr(1, name.size() - 2);
    std::ranges::transform(part, part.begin(),
                           [](unsigned char letter) { return static_cast<char>(std::toupper(letter)); });
    EXPECT_EQ(Renderer({.device = part}).GetDeviceName(), name);
}

TEST_F(Devices, Pitfall23WithNoSuchDeviceTheErrorNamesThoseThatThereAre)
{
    EXPECT_TRUE(ThrowsError([] { Renderer({.device = "Voodoo"}); },
                            {"'Voodoo'", Renderer::GetApiName(), renderer->GetDeviceName()}));
}

TEST_F(Devices, WhatIsBeyondTheLimitsIsRefusedAndTheRendererCarriesOn)
{
    EXPECT_TRUE(ThrowsError([] { Renderer({.width = 1U << 20U}); }, {"1048576x720", "too large"}));
    EXPECT_TRUE(ThrowsError([&] { renderer->SetViewport({0, 0, 1, 1U << 20U}); }, {"1x1048576", "too large"}));
    EXPECT_TRUE(ThrowsError([] { RenderTarget(RenderTargetOptions{.width = 1U << 20U}); }, {"width", "1048576"}));
    Add(MakePane(MakeFlat(gRedShade)));
    EXPECT_EQ(CountPixels(*Render(), gRed), 64 * 64);
}

TEST_F(Devices, RunningOutOfMemoryNamesTheTextureAndTheRendererCarriesOn)
{
    Texture2DArray huge(TextureFormat::RGBA32F, 16384, 16384, 2, {.renderable = true});
    huge.SetName("atlas");
    const LogCatcher log; // validation may report it too
    Renderer own({.width = 4, .height = 4, .cacheFolder = ""});
    std::string message;
    try
    {
        own.Bind(huge);
        GTEST_SKIP() << "this device has room for 8 GiB";
    }
    catch (const Error& error)
    {
        message = error.what();
    }
    EXPECT_NE(message.find("memory"), std::string::npos) << message;
    EXPECT_NE(message.find("'atlas'"), std::string::npos) << message;
    own.SetCamera(camera);
    own.Draw(*MakePane(MakeFlat(gRedShade)));
    EXPECT_EQ(CountPixels(*own.ReadColor(), gRed), 4 * 4);
}

TEST_F(Devices, TheirTimeForAFrameLiesWithinTheClocksAndSurvivesAnEmptyFrame)
{
    Add(MakePane(MakeFlat(gRedShade)));
    EXPECT_EQ(renderer->GetStatistics().gpuSeconds, 0.0);
    const double start = GetTimeInSeconds();
    Render();
    const double seconds = renderer->GetStatistics().gpuSeconds;
    EXPECT_GT(seconds, 0.0);
    EXPECT_LE(seconds, GetTimeInSeconds() - start);
    renderer->DisplayColorBuffer();
    renderer->Finish();
    EXPECT_EQ(renderer->GetStatistics().gpuSeconds, seconds);
}

TEST_F(Devices, ACacheThatIsDamagedOrCannotBeWrittenDoesNoHarm)
{
    const ScratchFolder folder;
    Add(MakePane(MakeFlat(gRedShade)));
    const auto draws = [&](const std::filesystem::path& cache) {
        Restart({.width = 4, .height = 4, .cacheFolder = cache});
        const int red = CountPixels(*Render(), gRed);
        Restart({.cacheFolder = ""});
        return red == 4 * 4;
    };
    EXPECT_TRUE(draws(folder.GetPath()));
    EXPECT_TRUE(draws(folder.GetPath()));
    for (const std::filesystem::path& file : std::vector(std::filesystem::directory_iterator(folder.GetPath()), {}))
    {
        std::vector<std::byte> bytes = ReadFile(file);
        bytes[bytes.size() / 2] ^= std::byte{0x55};
        WriteFile(file, bytes);
    }
    EXPECT_TRUE(draws(folder.GetPath()));
    const LogCatcher log;
    EXPECT_TRUE(draws(folder.Write("file", "") / "below"));
    EXPECT_LE(log.Count("will not be kept"), 1);
}

class LostDevice : public DrawingTest
{
protected:
    LostDevice()
    {
        texture->SetTexel(gGreenShade, 0);
        Add(MakePane(MakeTextured(texture), {-1, 0, 0}));
        Add(MakePane(MetallicRoughnessEffect::CreateInstance({.baseColor = gRedShade, .unlit = true}), {1, 1, 0}));
    }

    void LoseAndFindOut()
    {
        renderer->LoseDevice();
        renderer->ClearBuffers();
        renderer->DisplayColorBuffer();
    }

    Texture2DPtr texture = Make<Texture2D>(TextureFormat::RGBA8, 1U, 1U);
    LogCatcher log;
};

TEST_F(LostDevice, IsReplacedAndDrawsTheSamePictureTimeAfterTime)
{
    Restart({.width = msSide, .height = msSide, .samples = 4});
    const Texture2DPtr before = Render();
    ASSERT_EQ(CountPixels(*before, gGreen), 32 * 64);
    for (std::size_t losses = 1; losses <= 3; ++losses)
    {
        LoseAndFindOut();
        EXPECT_EQ(renderer->GetDeviceLossCount(), losses);
        EXPECT_TRUE(SamePicture(*Render(), *before));
    }
    EXPECT_EQ(log.Count("a new device takes its place"), 3);
}

TEST_F(LostDevice, KeepsEditsThatItHadNotSeen)
{
    Render();
    texture->SetTexel(gBlueShade, 0);
    renderer->Bind(*texture);
    LoseAndFindOut();
    EXPECT_EQ(CountPixels(*Render(), gBlue), 32 * 64);
}

TEST_F(LostDevice, TakesUnfinishedResultsAndTheContentsOfTargetsWithIt)
{
    const auto target = Make<RenderTarget>(RenderTargetOptions{.width = 4, .height = 4});
    renderer->Enable(target);
    ASSERT_TRUE(PixelIs(*Render(), 0, 0, gGreen));
    const ReadTicket picture = renderer->BeginReadColor();
    renderer->BeginPixelCount();
    renderer->ClearBuffers();
    const PixelCountTicket count = renderer->EndPixelCount();
    renderer->LoseDevice();
    renderer->Finish();
    EXPECT_TRUE(ThrowsError([&] { std::ignore = renderer->TakeResult(picture); }, {"was lost"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = renderer->TakeResult(count); }, {"was lost"}));

    // It is still enabled.
    EXPECT_TRUE(PixelIs(*renderer->ReadColor(), 0, 0, {}));
    EXPECT_TRUE(PixelIs(*Render(), 0, 0, gGreen));
    renderer->Disable(target);
}

TEST_F(LostDevice, ABlockingReadNeverReturnsHalfAFrame)
{
    Render();
    renderer->ClearBuffers();
    renderer->LoseDevice();
    EXPECT_TRUE(ThrowsError([&] { Render(); }, {"was lost"}));
    EXPECT_EQ(CountPixels(*Render(), gGreen), 32 * 64);
}

TEST_F(LostDevice, NorDoesOneThatFollowsAWaitInTheMiddleOfThePicture)
{
    const auto loseAfterClearing = [&] {
        renderer->ClearBuffers();
        renderer->LoseDevice();
        renderer->Finish();
    };
    loseAfterClearing();
    renderer->Draw(*MakePane(MakeTextured(texture), {-1, 0, 0}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = renderer->ReadColor(); }, {"was lost"}));
    Render();
    loseAfterClearing();
    EXPECT_EQ(CountPixels(*Render(), gGreen), 32 * 64); // which starts the picture afresh
}

TEST_F(LostDevice, IsAnErrorWhenNoFrameEverFinishes)
{
    for (int loss = 0; loss < 4; ++loss)
        LoseAndFindOut();
    EXPECT_TRUE(ThrowsError([&] { LoseAndFindOut(); }, {"time after time"}));
    EXPECT_EQ(CountPixels(*Render(), gGreen), 32 * 64);
    LoseAndFindOut();
}

TEST_F(LostDevice, WhatHasDiscardedItsDataIsNamedUntilItIsFilledAgain)
{
    texture->SetName("lawn");
    Render();
    texture->DiscardData();
    LoseAndFindOut();
    EXPECT_TRUE(ThrowsError([&] { Render(); }, {"'lawn'", "discarded"}));
    std::ranges::fill(renderer->Lock(*texture), std::byte{255});
    renderer->Unlock(*texture);
    EXPECT_EQ(CountPixels(*Render(), gWhite), 32 * 64);
}
} // namespace
} // namespace wm::test
