#include <Wildmere/Applications/CameraRig.h>
#include <Wildmere/Applications/Input.h>
#include <Wildmere/Graphics/SceneGraph/Camera.h>
#include <Wildmere/Mathematics/Base/Angle.h>

#include <gtest/gtest.h>

namespace wm::test
{
namespace
{
template <class Triple>
testing::AssertionResult IsAbout(const Triple& value, const Float3& expected, float slack = 1e-3f)
{
    if (Length(value.ToFloat3() - expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << value.x << ", " << value.y << ", " << value.z;
}

/// A camera 10 m from (1, 2, 3), looking down -Z with a right angle of view, in a window 200 units high.
/// A drag turns it by a degree a unit.
template <class Rig>
class RigTest : public testing::Test
{
protected:
    RigTest()
    {
        camera.SetPerspective(Degrees(90.0f), 2.0f, 0.1f, 100.0f);
        camera.LookAt({1.0f, 2.0f, 13.0f}, {1.0f, 2.0f, 3.0f});
        rig.focusDistance = 10.0f;
        rig.turnRate = Degrees(1.0f);
        input.Apply(ResizeEvent{{400, 200}, {800, 400}});
    }

    void Step(std::initializer_list<WindowEvent> events, float seconds = 1.0f)
    {
        input.BeginFrame();
        for (const WindowEvent& event : events)
            input.Apply(event);
        rig.Update(camera, input, seconds);
    }

    void Drag(MouseButton button, const Float2& by)
    {
        const Float2 start{50.0f, 60.0f};
        Step({MouseButtonEvent{button, ButtonAction::Press, start}, MouseMoveEvent{start + by},
              MouseButtonEvent{button, ButtonAction::Release, start + by}, MouseMoveEvent{}});
    }

    Camera camera;
    Input input;
    Rig rig;
};

using OrbitRigTest = RigTest<OrbitRig>;
using FlyRigTest = RigTest<FlyRig>;

TEST(Input, APressLastsOneFrameAndAHoldUntilItsRelease)
{
    Input input;
    input.Apply(KeyEvent{Key::Grave});
    input.Apply(KeyEvent{Key::A});
    input.Apply(KeyEvent{Key::A, ButtonAction::Release});
    input.Apply(MouseWheelEvent{{0.0f, 1.0f}});
    input.Apply(MouseWheelEvent{{0.0f, 2.0f}});
    EXPECT_TRUE(input.WasPressed(Key::A) && !input.IsDown(Key::A));
    EXPECT_EQ(input.GetWheel().y, 3.0f);

    input.BeginFrame();
    input.Apply(KeyEvent{Key::Grave, ButtonAction::Repeat});
    EXPECT_TRUE(input.IsDown(Key::Grave) && !input.WasPressed(Key::Grave));
    EXPECT_EQ(input.GetWheel().y, 0.0f);
}

TEST_F(OrbitRigTest, StaysStillWithoutInput)
{
    Step({MouseMoveEvent{{90.0f, 10.0f}}});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f, 13.0f}, 0.0f));
}

TEST_F(OrbitRigTest, TheModelTurnsWithTheDrag)
{
    Drag(MouseButton::Left, {90.0f, 0.0f});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {-9.0f, 2.0f, 3.0f}));
    Drag(MouseButton::Left, {0.0f, 30.0f});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f - 8.66025f, 7.0f, 3.0f}));
    EXPECT_TRUE(IsAbout(camera.GetRight(), {0.0f, 0.0f, 1.0f}));
}

TEST_F(OrbitRigTest, StopsAtThePoleAndComesBack)
{
    Drag(MouseButton::Left, {0.0f, 500.0f});
    Drag(MouseButton::Left, {0.0f, 20.0f});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 12.0f, 3.0f}));
    Drag(MouseButton::Left, {0.0f, -90.0f});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f, 13.0f}));
    EXPECT_TRUE(IsAbout(camera.GetUp(), {0.0f, 1.0f, 0.0f}));
}

TEST_F(OrbitRigTest, PanningKeepsTheFocusUnderThePointer)
{
    // The view is 20 m high at the focus, so a unit is 0.1 m.
    Drag(MouseButton::Right, {30.0f, 10.0f});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {-2.0f, 3.0f, 13.0f}));
}

TEST_F(OrbitRigTest, ZoomsInProportionAndRecoversFromBothEnds)
{
    Step({MouseWheelEvent{{0.0f, 2.0f}}});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f, 3.0f + 10.0f / (1.15f * 1.15f)}));
    Step({MouseWheelEvent{{0.0f, 5000.0f}}});
    EXPECT_GT(camera.GetPosition().z, 3.0f);
    Step({MouseWheelEvent{{0.0f, -5000.0f}}});
    EXPECT_GT(camera.GetPosition().z, 1000.0f);
}

TEST_F(OrbitRigTest, ZoomsAnOrthographicCamera)
{
    camera.SetOrthographic(2.3f, 2.0f, 0.1f, 100.0f);
    Step({MouseWheelEvent{{0.0f, 1.0f}}});
    EXPECT_FLOAT_EQ(camera.GetFrustum().top, 1.0f);
}

TEST_F(FlyRigTest, MovesAtOneSpeedWhateverTheFrameRateAndHeading)
{
    Step({KeyEvent{Key::W}}, 0.25f);
    Step({}, 0.75f);
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f, 8.0f}));
    Step({KeyEvent{Key::E}, KeyEvent{Key::LeftShift}});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f + 14.1421f, 8.0f - 14.1421f}));
}

TEST_F(FlyRigTest, TurnsOnTheSpotAndFliesWhereItLooks)
{
    Drag(MouseButton::Left, {90.0f, 0.0f});
    EXPECT_TRUE(IsAbout(camera.GetDirection(), {1.0f, 0.0f, 0.0f}));
    Step({KeyEvent{Key::D}});
    EXPECT_TRUE(IsAbout(camera.GetPosition(), {1.0f, 2.0f, 18.0f}));
}
} // namespace
} // namespace wm::test
