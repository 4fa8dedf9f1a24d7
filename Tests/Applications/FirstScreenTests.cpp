#include "RunApplication.h"
#include "Support/RenderTest.h"
#include <Wildmere/Applications.h>
#include <Wildmere/Fx/Compiler/Compiler.h>

#if defined(WILDMERE_WITH_INSPECTOR)
#include <imgui.h>
#endif

namespace wm::test
{
namespace
{
TEST(Input, AReleaseLastsOneFrameAndNeedsItsPress)
{
    Input input;
    GamepadState pad;
    pad.buttons[static_cast<std::size_t>(GamepadButton::South)] = true;
    const auto released = [&] {
        return std::array{input.WasReleased(Key::A), input.WasReleased(MouseButton::Left),
                          input.WasReleased(GamepadButton::South)};
    };
    const auto apply = [&](ButtonAction action) {
        input.Apply(KeyEvent{.key = Key::A, .action = action});
        input.Apply(MouseButtonEvent{.action = action});
        input.Apply(GamepadEvent{.state = action == ButtonAction::Press ? pad : GamepadState()});
    };
    apply(ButtonAction::Release);
    apply(ButtonAction::Press);
    EXPECT_EQ(released(), (std::array{false, false, false}));
    apply(ButtonAction::Release);
    apply(ButtonAction::Press);
    EXPECT_EQ(released(), (std::array{true, true, true}));
    input.BeginFrame();
    EXPECT_EQ(released(), (std::array{false, false, false}));
}

TEST(Input, TellsAClickFromADragThatComesBack)
{
    Input input;
    input.Apply(MouseMoveEvent{{500, 500}});
    EXPECT_EQ(input.GetMotion(), Float2());
    for (const float away : {1.0f, 30.0f})
    {
        input.BeginFrame();
        input.Apply(MouseButtonEvent{.position = {500, 500}});
        input.Apply(MouseMoveEvent{{500 + away, 500}});
        EXPECT_EQ(input.GetMotion(), (Float2{away, 0}));
        input.Apply(MouseButtonEvent{.action = ButtonAction::Release, .position = {500, 500}});
        EXPECT_EQ(input.WasClicked(MouseButton::Left), away == 1.0f);
    }
}

TEST(Input, AGamepadHasEdgesAndRoundDeadZones)
{
    Input input;
    GamepadState state{.connected = true,
                       .buttons = {true},
                       .leftStick = {0.1f, 0.1f},
                       .rightStick = {0.36f, -0.48f},
                       .leftTrigger = 0.02f,
                       .rightTrigger = 1};
    input.Apply(GamepadEvent{1, state});
    EXPECT_FALSE(input.GetGamepad().connected);
    EXPECT_TRUE(input.WasPressed(GamepadButton::South, 1));
    EXPECT_EQ(input.GetGamepad(1).leftStick, Float2());
    EXPECT_LT(Length(input.GetGamepad(1).rightStick - Float2{0.3f, -0.4f}), 1e-6f);
    EXPECT_EQ(input.GetGamepad(1).leftTrigger, 0.0f);
    EXPECT_EQ(input.GetGamepad(1).rightTrigger, 1.0f);

    input.BeginFrame();
    input.Apply(GamepadEvent{1, state});
    EXPECT_TRUE(input.IsDown(GamepadButton::South, 1));
    EXPECT_FALSE(input.WasPressed(GamepadButton::South, 1));
    input.Apply(GamepadEvent{1, {}});
    EXPECT_FALSE(input.IsDown(GamepadButton::South, 1));
}

/// A blue canvas of 10 by 5 units, whose top right unit is red.
class FlatGame : public WindowApplication2
{
public:
    using WindowApplication2::GetInput, WindowApplication2::GetInspector, WindowApplication2::SetCursorMode,
        WindowApplication2::ToCanvas;

    FlatGame() : WindowApplication2({.size = {10, 5}}) {}

    std::function<void(std::uint64_t frame)> update = [](std::uint64_t) {};
    std::string typed;

private:
    void OnText(const TextEvent& event) override { typed += event.ToUtf8(); }
    bool OnKey(const KeyEvent& event) override
    {
        typed += event.key == Key::Backspace ? "<" : "";
        return false;
    }
    void OnInitialize() override { GetRenderer().SetClearColor({0, 0, 1, 1}); }
    void OnUpdate(const FrameTime& time) override { update(time.index); }
    void OnPaint(Canvas& canvas) override { canvas.AddRectangle({9, -9, 9, 10}, {1, 0, 0, 1}); }
};

Texture2DPtr RunForPicture(WindowApplication& application, std::vector<std::string> arguments)
{
    const ScratchFolder folder;
    const std::string shot = (folder.GetPath() / "shot.png").string();
    arguments.insert(arguments.end(), {"--headless", "--validate", "--screenshot", shot});
    const Outcome outcome = RunApplication(application, arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return std::dynamic_pointer_cast<Texture2D>(LoadTexture(shot));
}

TEST(WindowApplication2, GetsTextAsUtf8InOrderWithTheKeys)
{
    FlatGame game;
    game.Post(TextEvent{U'a'});
    game.Post(KeyEvent{Key::Backspace});
    for (const char32_t character : {U'\u00E9', U'\u20AC', U'\U0001F600'})
        game.Post(TextEvent{character});
    RunForPicture(game, {});
    EXPECT_EQ(game.typed, "a<\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80");
}

TEST(WindowApplication2, KeepsItsUnitsInAWindowOfAnyShape)
{
    FlatGame game;
    game.Post(ResizeEvent{{20, 30}, {40, 60}});
    const Texture2DPtr picture = RunForPicture(game, {"--samples=1"});
    EXPECT_EQ(CountPixels(*picture, gBlack), 40 * 40);
    EXPECT_EQ(CountPixels(*picture, gRed), 16);
    EXPECT_TRUE(PixelIs(*picture, 36, 20, gRed));
    EXPECT_EQ(game.ToCanvas({18, 11}), (Float2{9, 0.5f}));
}

TEST(WindowApplication2, AReleasedCursorDoesNotJump)
{
    FlatGame game;
    std::vector<float> motions;
    game.update = [&](std::uint64_t frame) {
        motions.push_back(game.GetInput().GetMotion().x);
        game.SetCursorMode(frame < 2 ? CursorMode::Captured : CursorMode::Shown);
        game.Post(MouseMoveEvent{{frame == 1 ? 480.0f : static_cast<float>(frame), 0}});
    };
    RunForPicture(game, {"--frames=5"});
    EXPECT_EQ(motions, (std::vector<float>{0, 0, 480, 0, 1}));
}

/// Its one ball is far to the left.
class LostBall : public WindowApplication3
{
    void OnInitialize() override
    {
        const VisualPtr ball = StandardMesh::Sphere(1.0f);
        ball->SetName("Ball");
        ball->SetTranslate({-9, 0, 0});
        GetScene().AttachChild(ball);
        LookAt({0, 0, 5}, {});
        useDefaultEnvironment = false;
        GetPipeline().settings.exposure = 0.01f;
    }

    void OnUpdate(const FrameTime&) override { GetDebugLines().AddLine({-10, 2, -95}, {10, 2, -95}, {0, 1, 0, 1}); }
    void OnPaint(Canvas& canvas) override { canvas.AddRectangle({0, 0, 2, 2}, {1, 1, 1, 1}); }
};

TEST(WindowApplication3, Pitfall27ABlankViewIsExplainedOnceAndTheCanvasIsNotToneMapped)
{
    const LogCatcher log;
    LostBall game;
    const Texture2DPtr picture = RunForPicture(game, {"--frames=100", "--size=16x16"});
    EXPECT_EQ(log.Count("'Ball'"), 1);
    EXPECT_EQ(log.Count("outside the left plane"), 1);
    EXPECT_EQ(CountPixels(*picture, gWhite), 4);
    EXPECT_NEAR(CountPixels(*picture, gGreen), 4, 1);
}

/// Puts a ball beyond the far plane of the last frame, and asks about it before the next is drawn.
class LateBall : public WindowApplication3
{
public:
    Diagnosis diagnosis{Invisibility::Empty};

private:
    VisualPtr AddBall(float radius)
    {
        VisualPtr ball = StandardMesh::Sphere(radius);
        ball->SetEffectInstance(MetallicRoughnessEffect::CreateInstance({}));
        GetScene().AttachChild(ball);
        return ball;
    }

    void OnInitialize() override
    {
        AddBall(0.1f);
        LookAt({0, 0, 5}, {});
    }

    void OnUpdate(const FrameTime& time) override
    {
        if (time.index != 1)
            return;
        const VisualPtr ball = AddBall(2000.0f);
        ball->SetTranslate({0, 0, -9000});
        diagnosis = Diagnose(*ball);
    }
};

TEST(WindowApplication3, ADiagnosisIsOfTheFrameToCome)
{
    LateBall game;
    RunForPicture(game, {"--frames=2", "--size=16x16"});
    EXPECT_EQ(game.diagnosis.cause, Invisibility::Visible) << game.diagnosis.text;
}

/// Adds a line in its first frame, which it does not draw, as a minimised window would not.
class SkippedLine : public WindowApplication3
{
    void OnInitialize() override { LookAt({0, 0, 5}, {}); }
    void OnUpdate(const FrameTime& time) override
    {
        GetDebugLines().AddLine({-9, time.index == 0 ? 1.0f : -1.0f, 0}, {9, time.index == 0 ? 1.0f : -1.0f, 0},
                                {0, 1, 0, 1});
    }
    void OnDraw() override
    {
        if (GetFrameTime().index > 0)
            WindowApplication3::OnDraw();
    }
};

TEST(WindowApplication3, DebugLinesOfAFrameThatWasNotDrawnAreDropped)
{
    SkippedLine game;
    EXPECT_EQ(CountPixels(*RunForPicture(game, {"--frames=2", "--size=16x16", "--samples=1"}), gGreen), 16);
}

#if defined(WILDMERE_WITH_INSPECTOR)
TEST(Inspector, TypingInTheFrameOfAClickGoesToTheFieldAlone)
{
    FlatGame game;
    std::array<char, 8> text{};
    int leaks = 0;
    game.GetInspector().open = true;
    game.GetInspector().panels.push_back(
        {"Notes", [&] { ImGui::InputTextMultiline("##notes", text.data(), text.size(), {300, 180}); }});
    game.update = [&](std::uint64_t frame) {
        leaks += game.GetInput().WasPressed(Key::W) ? 1 : 0;
        if (frame != 5 && frame != 10)
            return;
        const Float2 at{300, frame == 5 ? 36.0f : 150.0f};
        game.Post(MouseMoveEvent{at});
        game.Post(MouseButtonEvent{.position = at});
        game.Post(MouseButtonEvent{.action = ButtonAction::Release, .position = at});
        if (frame == 10)
        {
            game.Post(KeyEvent{Key::W});
            game.Post(TextEvent{U'w'});
        }
    };
    RunForPicture(game, {"--frames=15", "--size=500x250", "--samples=1"});
    EXPECT_STREQ(text.data(), "w");
    EXPECT_EQ(leaks, 0);
}

TEST(Inspector, AGamesPanelGetsItsClicksAndTheGameDoesNot)
{
    FlatGame game;
    int presses = 0;
    int leaks = 0;
    game.GetInspector().panels.push_back({"Cheats", [&] { presses += ImGui::Button("Win", {300, 200}) ? 1 : 0; }});
    const auto click = [&](const Float2& at) {
        game.Post(MouseMoveEvent{at});
        game.Post(MouseButtonEvent{.position = at});
        game.Post(MouseButtonEvent{.action = ButtonAction::Release, .position = at});
    };
    game.update = [&](std::uint64_t frame) {
        leaks += game.GetInput().WasPressed(MouseButton::Left) ? 1 : 0;
        if (frame == 0)
            game.Post(KeyEvent{Key::F2});
        if (frame == 5 || frame == 10)
            click({300, frame == 5 ? 36.0f : 150.0f});
    };
    const Texture2DPtr picture = RunForPicture(game, {"--frames=15", "--size=500x250", "--samples=1"});
    EXPECT_EQ(presses, 1);
    EXPECT_EQ(leaks, 0);
    EXPECT_TRUE(PixelIs(*picture, 300, 150, gBlue)); // a screenshot is without it
    EXPECT_EQ(ImGui::GetCurrentContext(), nullptr);
}

/// Draws one small pane, which is selected in the inspector.
class InspectedPane : public WindowApplication
{
public:
    InspectedPane()
    {
        pane->SetEffectInstance(Make<VisualEffect>(fx::CompileText(R"(
            material float level = 0.25;
            object int count = 1;
            material vec3 tint = vec3(1.0, 1.0, 0.0);
            vertex Place { in vec3 position : POSITION; void main() { gl_Position = vec4(position.xy, 0.5, 1.0); } }
            pixel Fill { out vec4 color; void main() { color = vec4(tint * level * float(count), 1.0); } }
            technique Only { pass { vertex = Place; pixel = Fill; } })",
                                                                   "Pane.fx"))
                                    ->CreateInstance());
        pane->SetConstant("count", -4);
        GetInspector() = {.open = true, .scene = Make<Node>(), .selection = pane};
    }

    VisualPtr pane = StandardMesh::Rectangle({0.1f, 0.1f});

private:
    /// Drags the first number of each constant's row.
    void OnUpdate(const FrameTime& time) override
    {
        constexpr std::array drags{50.0f, 60.0f, -200.0f};
        const std::uint64_t row = time.index / 6 - 1;
        if (time.index % 6 != 0 || row >= drags.size())
            return;
        const Float2 from{40, 476 + 23 * static_cast<float>(row)};
        Post(MouseMoveEvent{from});
        Post(MouseButtonEvent{.position = from});
        Post(MouseMoveEvent{from + Float2{drags[row], 0}});
        Post(MouseButtonEvent{.action = ButtonAction::Release, .position = from + Float2{drags[row], 0}});
    }

    void OnDraw() override
    {
        GetRenderer().SetCamera(Make<Camera>());
        GetRenderer().ClearBuffers();
        GetRenderer().Draw(*pane);
    }
};

TEST(Inspector, DraggedConstantsReachThePicture)
{
    InspectedPane game;
    EXPECT_TRUE(PixelIs(*RunForPicture(game, {"--frames=25", "--size=400x640", "--samples=1"}), 200, 320, gGreen));
    EXPECT_EQ(game.pane->FindConstant("count")->Get<int>(), 2);
    EXPECT_EQ(game.pane->GetEffectInstance()->GetConstant("count")->Get<int>(), 1);
}
#endif
} // namespace
} // namespace wm::test
