// A game's first screen: a menu on the canvas for the mouse, the keys or a gamepad; a name to type; and a view that a
// captured cursor or a stick turns.
#include <Wildmere/Applications.h>

#include <algorithm>

namespace
{
using namespace wm;

enum class Choice : std::uint8_t
{
    Name,
    LookAround,
    FullScreen,
    Quit
};

constexpr int gChoices = 4;
constexpr float gDesignHeight = 720.0f; ///< Of the menu's units.

std::filesystem::path FindSystemFont()
{
    for (const char* file : {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans.ttf",
                             "C:/Windows/Fonts/segoeui.ttf", "/System/Library/Fonts/Supplemental/Arial.ttf"})
    {
        if (std::filesystem::exists(file))
            return file;
    }
    throw Error("none of the usual fonts is installed; name a .ttf file");
}

CanvasRect PlaceChoice(int index)
{
    return {60.0f, 280.0f + 64.0f * static_cast<float>(index), 340.0f, 52.0f};
}

class TitleScreen : public WindowApplication3
{
public:
    TitleScreen() : WindowApplication3({.summary = "A menu for the mouse, the keys or a gamepad."})
    {
        commandLine.AddPositional("[FONT]", mFontFile, "A TrueType font; by default, one of the system's");
    }

private:
    void OnInitialize() override
    {
        mFont.emplace(mFontFile.empty() ? FindSystemFont() : mFontFile);
        SetCameraRig(nullptr);
        GetCamera().SetPosition({});
        const VisualPtr ring = StandardMesh::Torus(1.0f, 0.12f);
        ring->SetEffectInstance(MetallicRoughnessEffect::CreateInstance(
            {.baseColor = {1.0f, 0.75f, 0.35f, 1.0f}, .metallic = 1.0f, .roughness = 0.25f}));
        for (int i = 0; i < 3; ++i)
        {
            const VisualPtr copy = Clone(ring);
            copy->SetTranslate({1.3f, 0.0f, -5.0f});
            copy->SetUniformScale(1.3f - 0.3f * static_cast<float>(i));
            GetScene().AttachChild(copy);
        }
    }

    bool OnKey(const KeyEvent& event) override
    {
        if (event.key == Key::Backspace && event.action != ButtonAction::Release && Is(Choice::Name) && !mName.empty())
        {
            while (mName.size() > 1 &&
                   (static_cast<unsigned char>(mName.back()) & 0xC0U) == 0x80U) // within a character
                mName.pop_back();
            mName.pop_back();
        }
        if (event.key != Key::Escape || event.action != ButtonAction::Press || !IsLookingAround())
            return false;
        SetCursorMode(CursorMode::Shown);
        return true;
    }

    void OnText(const TextEvent& event) override
    {
        if (Is(Choice::Name))
            mName += event.ToUtf8();
    }

    void OnUpdate(const FrameTime& time) override
    {
        for (float pace = 0.3f; const SpatialPtr& ring : GetScene().GetChildren())
        {
            pace += 0.17f;
            ring->SetRotate(HQuaternion::FromAxisAngle({1.0f, 3.0f * pace - 1.5f, 0.3f},
                                                       pace * static_cast<float>(time.seconds + 2.0)));
        }
        if (IsLookingAround())
            LookAround(static_cast<float>(time.step));
        else
            UseMenu();

        GetCamera().SetOrientation(HQuaternion::FromAxisAngle({0, 1, 0}, mGaze.x) *
                                   HQuaternion::FromAxisAngle({1, 0, 0}, mGaze.y));
    }

    void LookAround(float step)
    {
        const Input& input = GetInput();
        const Float2 stick = input.GetGamepad().rightStick;
        mGaze -= input.GetMotion() * 0.002f + Float2{stick.x, -stick.y} * (2.0f * step);
        mGaze.y = std::clamp(mGaze.y, -1.5f, 1.5f);
        if (input.WasPressed(GamepadButton::East))
            SetCursorMode(CursorMode::Shown);
    }

    void UseMenu()
    {
        const Input& input = GetInput();
        if (input.WasPressed(Key::Down) || input.WasPressed(GamepadButton::Down))
            mChoice = (mChoice + 1) % gChoices;
        if (input.WasPressed(Key::Up) || input.WasPressed(GamepadButton::Up))
            mChoice = (mChoice + gChoices - 1) % gChoices;
        const Float2 pointer = input.GetPointer() * (GetPixelsPerUnit() / GetMenuScale());
        for (int i = 0; i < gChoices && input.GetMotion() != Float2(); ++i)
            mChoice = PlaceChoice(i).Contains(pointer) ? i : mChoice;

        const bool clicked = input.WasClicked(MouseButton::Left) && PlaceChoice(mChoice).Contains(pointer);
        if (!clicked && !input.WasPressed(Key::Enter) && !input.WasPressed(GamepadButton::South))
            return;
        if (Is(Choice::LookAround))
            SetCursorMode(CursorMode::Captured);
        else if (Is(Choice::FullScreen))
            SetWindowMode(GetWindowMode() == WindowMode::Windowed ? WindowMode::FullScreen : WindowMode::Windowed);
        else if (Is(Choice::Quit))
            Close();
    }

    void OnPaint(Canvas& canvas) override
    {
        canvas.scale = GetMenuScale();
        if (IsLookingAround())
        {
            canvas.AddText(*mFont, Format("{}, Escape goes back", mName), {24.0f, 20.0f}, {.size = 22.0f});
            return;
        }
        const Float4 gold = SrgbColor(255, 200, 110);
        canvas.AddRectangle({0.0f, 0.0f, 460.0f, gDesignHeight}, {0.004f, 0.006f, 0.012f, 0.95f});
        const CanvasRect title = canvas.AddText(*mFont, "Wildmere", {58.0f, 100.0f}, {.size = 68.0f});
        canvas.AddLine({62.0f, title.y + title.height}, {title.x + title.width, title.y + title.height}, gold, 2.0f);
        canvas.AddText(*mFont,
                       "Welcome \u00B7 Gr\u00FC\u00DFe \u00B7 \u041F\u0440\u0438\u0432\u0435\u0442. Choose with the "
                       "mouse, the arrow keys or a gamepad.",
                       {62.0f, title.y + title.height + 16.0f},
                       {.size = 17.0f, .color = SrgbColor(170, 180, 195), .wrapWidth = 340.0f});

        const std::array<std::string, gChoices> labels{"Name: " + mName + (Is(Choice::Name) ? "|" : ""), "Look around",
                                                       "Full screen", "Quit"};
        for (int i = 0; i < gChoices; ++i)
        {
            const CanvasRect place = PlaceChoice(i);
            const std::string& label = labels[static_cast<std::size_t>(i)];
            const TextStyle style{.size = 24.0f, .color = i == mChoice ? Float4{0, 0, 0, 1} : Float4{1, 1, 1, 1}};
            const Float2 size = mFont->Measure(label, style);
            canvas.AddRectangle(place, i == mChoice ? gold : Float4{1.0f, 1.0f, 1.0f, 0.02f});
            canvas.PushClip(place); // a long name scrolls
            canvas.AddText(
                *mFont, label,
                {place.x + std::min(18.0f, place.width - 18.0f - size.x), place.y + 0.5f * (place.height - size.y)},
                style);
            canvas.PopClip();
        }
    }

    [[nodiscard]] bool Is(Choice choice) const noexcept { return mChoice == static_cast<int>(choice); }
    [[nodiscard]] bool IsLookingAround() const noexcept { return GetCursorMode() == CursorMode::Captured; }
    [[nodiscard]] float GetMenuScale() const noexcept
    {
        return static_cast<float>(GetFramebufferSize().height) / gDesignHeight;
    }

    std::filesystem::path mFontFile;
    std::optional<Font> mFont;
    std::string mName = "Player";
    int mChoice = 0;
    Float2 mGaze; ///< Radians left and up.
};
} // namespace

int main(int argc, char** argv)
{
    return TitleScreen().Run(argc, argv);
}
