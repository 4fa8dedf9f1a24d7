#include "Look.h"
#include "Placement.h"
#include "WatchedFile.h"

#include <Wildmere/Applications/WindowApplication.h>
#include <Wildmere/Core/Diagnostics/Log.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>
#include <Wildmere/Graphics/Effects/VisualEffectInstance.h>
#include <Wildmere/Graphics/GlobalEffects/ScreenTarget.h>
#include <Wildmere/Graphics/Import/LoadEffect.h>
#include <Wildmere/Graphics/Import/LoadTexture.h>
#include <Wildmere/Graphics/Renderers/Renderer.h>
#include <Wildmere/Graphics/Resources/ConvertTexture.h>

namespace wm::embedded
{
std::span<const std::byte> Inspect();
}

namespace
{
using namespace wm;

constexpr float gMostStops = 64.0f;

Float2 ToFloats(Extent extent)
{
    return {static_cast<float>(extent.width), static_cast<float>(extent.height)};
}

class TextureViewer : public WindowApplication
{
public:
    TextureViewer()
        : WindowApplication({.name = "wmtfviewer",
                             .summary =
                                 "Shows an image or a texture, and follows its file. Drop others on the window.\n"
                                 "Drag to pan, and scroll to zoom; F fits, and 1 shows it at full size.\n"
                                 "Up and Down choose a level, Left and Right a face or a slice, Page Up and Page "
                                 "Down a slice, N and P a file.\n"
                                 "R, G, B and A show one channel, and C all colours with or without alpha.\n"
                                 "+ and - change the exposure, S stretches the range, and L shows numbers as "
                                 "light or as they are.",
                             .samples = 1})
    {
        commandLine.AddPositional("FILE", mFiles,
                                  "PNG, JPEG, TGA, BMP, HDR, DDS, KTX, KTX2 or .wmtf files, Wild Magic's too");
        commandLine.AddOption("--level N", mIndex.level, "The mipmap; 0 is the largest");
        commandLine.AddOption("--face N", mIndex.face, "Of a cube: 0 to 5 are +X, -X, +Y, -Y, +Z, -Z");
        commandLine.AddOption("--slice N", mIndex.slice, "Of a volume; or the layer of an array");
        commandLine.AddOption("--channels rgba", mLook.channels,
                              "Some of these letters. A lone channel is grey; without a, the image is opaque");
        commandLine.AddOption("--exposure EV", mLook.exposure, "Stops brighter; negative for darker");
        commandLine.AddList("--range LOW,HIGH", mGivenRange, 2, 2,
                            "The values that are black and white; by default 0,1, or for depth those that it has");
        commandLine.AddFlag("--light", mIsAllLight, "Take linear integers for light, as floats are, and not for data");
    }

private:
    void CheckArguments() const override
    {
        const std::string& channels = mLook.channels;
        const auto isRight = [&](char letter) {
            return std::ranges::count(std::string_view("rgba"), letter) == 1 &&
                   std::ranges::count(channels, letter) == 1;
        };
        if (channels.empty() || !std::ranges::all_of(channels, isRight))
            throw UsageError("--channels: '{}' is not some of r, g, b and a, each once", channels);
        if (std::abs(mLook.exposure) > gMostStops)
            throw UsageError("--exposure is from {} to {}", -gMostStops, gMostStops);
        if (!mGivenRange.empty() && mGivenRange[0] == mGivenRange[1])
            throw UsageError("--range: the two values must differ");
    }

    void OnInitialize() override
    {
        mEffect = LoadEffect(embedded::Inspect(), "Inspect")->CreateInstance();
        mWatched = WatchedFile(ResolveFile(mFiles.front()));
        const SheetIndex wanted = mIndex;
        Load();
        const SheetIndex counts = CountSheets(*mTexture, wanted.level);
        const auto check = [&](std::string_view what, std::uint32_t number, std::uint32_t count) {
            if (number >= count)
                throw Error("{}: there is no {} {}; it has {}, counted from 0", mFiles.front(), what, number, count);
        };
        check("level", wanted.level, counts.level);
        check("face", wanted.face, counts.face);
        check("slice", wanted.slice, counts.slice);
    }

    /// Throws Error, and keeps what is shown, if the file cannot be read.
    void Load()
    {
        constexpr std::size_t largestTexture = std::size_t{4} << 30U;
        const TexturePtr texture = LoadTexture(mWatched.GetPath(), {.mipmaps = false, .maxBytes = largestTexture});
        const TextureFormat format = GetUncompressedFormat(texture->GetFormat());
        const bool isAlike = mTexture && mTexture->GetFormat() == format;
        mTexture = format == texture->GetFormat() ? texture : ConvertTexture(*texture, {.format = format});
        mFormatName = GetInfo(texture->GetFormat()).name;
        if (!isAlike)
        {
            const bool isDepth = GetInfo(format).depth;
            mStretches = isDepth && mGivenRange.empty();
            mLook.isLight = mIsAllLight || (HasFloats(format) && !isDepth);
        }
        mError.clear();
        SetTitle(Format("{} - wmtfviewer", mWatched.GetPath().filename()));
        Show(mIndex);
    }

    void TryLoading()
    {
        try
        {
            Load();
        }
        catch (const Error& error)
        {
            mError = error.what();
            Log(LogLevel::Warning, "{}", mError);
        }
    }

    void Open(std::size_t file)
    {
        mFile = file % mFiles.size();
        mWatched = WatchedFile(mFiles[mFile]);
        TryLoading();
    }

    /// The nearest that there is.
    void Show(SheetIndex index)
    {
        index.level = std::min(index.level, mTexture->GetLevelCount() - 1);
        const SheetIndex counts = CountSheets(*mTexture, index.level);
        mIndex = {index.level, std::min(index.face, counts.face - 1), std::min(index.slice, counts.slice - 1)};
        mSheet = CutSheet(*mTexture, mIndex);
        mEffect->SetTexture("picture", mSheet);
        ChooseRange();
        TellSizes();
    }

    void ChooseRange()
    {
        if (mStretches)
            mLook.range = FindRange(*mSheet, GetInfo(mTexture->GetFormat()).depth);
        else
            mLook.range = mGivenRange.empty() ? ValueRange() : ValueRange{mGivenRange[0], mGivenRange[1]};
    }

    /// Goes on from the last to the first.
    void Step(std::uint32_t SheetIndex::* which, bool forwards)
    {
        const std::uint32_t count = CountSheets(*mTexture, mIndex.level).*which;
        SheetIndex index = mIndex;
        index.*which = (index.*which + (forwards ? 1 : count - 1)) % count;
        if (index != mIndex)
            Show(index);
    }

    void OnDrop(const DropEvent& event) override
    {
        if (event.files.empty())
            return;
        mFiles = event.files;
        mIndex = {};
        mPlacement.Fit();
        Open(0);
    }

    bool OnKey(const KeyEvent& event) override
    {
        if (event.action == ButtonAction::Release)
            return false;
        const bool isCube = CountSheets(*mTexture, 0).face > 1;
        const auto showAlone = [&](const char* channel) {
            mLook.channels = mLook.channels == channel ? "rgba" : channel;
        };
        switch (const Key key = event.key)
        {
        case Key::Up:
        case Key::Down: Step(&SheetIndex::level, key == Key::Down); break;
        case Key::Left:
        case Key::Right: Step(isCube ? &SheetIndex::face : &SheetIndex::slice, key == Key::Right); break;
        case Key::PageUp:
        case Key::PageDown: Step(&SheetIndex::slice, key == Key::PageDown); break;
        case Key::N: Open(mFile + 1); break;
        case Key::P: Open(mFile + mFiles.size() - 1); break;
        case Key::R: showAlone("r"); break;
        case Key::G: showAlone("g"); break;
        case Key::B: showAlone("b"); break;
        case Key::A: showAlone("a"); break;
        case Key::C: showAlone("rgb"); break;
        case Key::Equal:
        case Key::KeypadAdd: mLook.exposure = std::min(mLook.exposure + 0.5f, gMostStops); break;
        case Key::Minus:
        case Key::KeypadSubtract: mLook.exposure = std::max(mLook.exposure - 0.5f, -gMostStops); break;
        case Key::L: mLook.isLight = !mLook.isLight; break;
        case Key::S:
            mStretches = !mStretches;
            ChooseRange();
            break;
        case Key::F: mPlacement.Fit(); break;
        case Key::Digit1: mPlacement.Zoom(1.0f / GetPixelsPerTexel().x, ToFloats(GetFramebufferSize()) * 0.5f); break;
        default: return false;
        }
        return true;
    }

    /// Every level has the shape of the first, and a single row is drawn as a band.
    void TellSizes()
    {
        Float2 size = ToFloats({mTexture->GetWidth(), mTexture->GetHeight()});
        size.y = mTexture->GetHeight() == 1 ? std::max(size.x / 8.0f, 1.0f) : size.y;
        if (!GetFramebufferSize().IsEmpty())
            mPlacement.SetSizes(ToFloats(GetFramebufferSize()), size);
    }

    void OnResize(Extent /*framebuffer*/) override { TellSizes(); }

    void OnUpdate(const FrameTime& time) override
    {
        if (mWatched.Poll(time.seconds))
            TryLoading();
        const Input& input = GetInput();
        for (const MouseButton button : {MouseButton::Left, MouseButton::Middle, MouseButton::Right})
            mPlacement.Pan(ToPixels(input.GetDrag(button)));
        if (const float notches = input.GetWheel().y; notches != 0.0f)
            mPlacement.Zoom(std::exp2(notches / 2.0f), ToPixels(input.GetPointer()));
    }

    void OnDraw() override
    {
        const Float2 corner = mPlacement.GetCorner();
        const Float2 size = mPlacement.GetSize();
        const Float2 scale = GetPixelsPerTexel();
        const float level = -std::log2(std::min(scale.x, scale.y));
        mEffect->SetConstant("place", Float4{corner.x, corner.y, size.x, size.y});
        mEffect->SetConstant("level", level > 0.01f ? level : 0.0f);
        mLook.Apply(mSheet->GetFormat(), *mEffect);
        GetRenderer().ClearBuffers();
        mScreen.Cover(GetRenderer(), mEffect);
    }

    void OnDrawOverlay() override
    {
        Renderer& renderer = GetRenderer();
        const std::uint32_t scale = 1 + renderer.GetHeight() / 700;
        const std::uint32_t line = 12 * scale;
        const std::uint32_t height = std::min(3 * line, renderer.GetHeight());
        // It keeps out of the pointer's way, so that every texel can be read.
        const std::uint32_t bottom = renderer.GetHeight() - height;
        const bool isInTheWay = ToPixels(GetInput().GetPointer()).y >= static_cast<float>(bottom);
        const auto top = static_cast<std::int32_t>(isInTheWay ? 0 : bottom);
        const Float4 background = renderer.GetClearColor();
        renderer.SetScissor(Viewport{0, top, renderer.GetWidth(), height});
        renderer.SetClearColor({mError.empty() ? 0.0f : 0.2f, 0.0f, 0.0f, 1.0f});
        renderer.ClearColorBuffer();
        renderer.SetClearColor(background);
        renderer.SetScissor({});
        const auto margin = static_cast<std::int32_t>(line * 2 / 3);
        renderer.Draw(margin, top + margin, DescribeSheet() + '\n' + (mError.empty() ? DescribePointed() : mError),
                      {.scale = static_cast<float>(scale)});
    }

    [[nodiscard]] std::string DescribeSheet() const
    {
        const SheetIndex counts = CountSheets(*mTexture, mIndex.level);
        std::string text = Format("{}  {}x{}", mFormatName, mSheet->GetWidth(), mSheet->GetHeight());
        if (counts.level > 1)
            text += Format("  level {} of {}", mIndex.level, counts.level);
        if (counts.face > 1)
            text += Format("  face {}{}", "+-"[mIndex.face % 2], "XYZ"[mIndex.face / 2]);
        if (counts.slice > 1)
            text += Format("  {} {} of {}", mTexture->GetDepth() > 1 ? "slice" : "layer", mIndex.slice, counts.slice);
        return Format("{}  {:.0f}%  {}", text, 100.0f * GetPixelsPerTexel().x, mLook.Describe());
    }

    [[nodiscard]] std::string DescribePointed() const
    {
        const Float2 place = mPlacement.ToImage(ToPixels(GetInput().GetPointer()) + Float2{0.5f, 0.5f});
        if (!(place.x >= 0.0f && place.x < 1.0f && place.y >= 0.0f && place.y < 1.0f))
            return {};
        const auto toTexel = [](float share, std::uint32_t count) {
            return std::min(static_cast<std::uint32_t>(share * static_cast<float>(count)), count - 1);
        };
        const std::uint32_t x = toTexel(place.x, mSheet->GetWidth());
        const std::uint32_t y = toTexel(place.y, mSheet->GetHeight());
        return Format("({}, {}){}", x, y, DescribeTexel(*mSheet, x, y));
    }

    [[nodiscard]] Float2 GetPixelsPerTexel() const
    {
        const Float2 texels = ToFloats({mSheet->GetWidth(), mSheet->GetHeight()});
        return {mPlacement.GetSize().x / texels.x, mPlacement.GetSize().y / texels.y};
    }

    /// From the pointer's units.
    [[nodiscard]] Float2 ToPixels(const Float2& units) const { return units * GetPixelsPerUnit(); }

    std::vector<std::filesystem::path> mFiles;
    std::vector<float> mGivenRange;
    bool mIsAllLight = false;

    std::size_t mFile = 0;
    WatchedFile mWatched;
    std::string mError;
    TexturePtr mTexture; ///< Decompressed.
    std::string_view mFormatName;
    SheetIndex mIndex;
    Texture2DPtr mSheet;

    Look mLook;
    bool mStretches = false;
    Placement mPlacement;
    ScreenTarget mScreen;
    VisualEffectInstancePtr mEffect;
};
} // namespace

int main(int argc, char** argv)
{
    return TextureViewer().Run(argc, argv);
}
