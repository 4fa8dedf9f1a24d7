#include "Maker.h"

#include <Wildmere/Mathematics/Base/Cast.h>
#include <Wildmere/Mathematics/Distance/Motion.h>

namespace wm::test
{
namespace
{
using Place3 = Vector3<double>;

constexpr double gDuration = 2.0;
constexpr double gForever = std::numeric_limits<double>::infinity();

template <class Shape>
constexpr bool gCanMove = requires(Shape shape, Float3 point) { FirstContact(shape, point, point, point, 1.0f); };
static_assert(gCanMove<Cone3<float>> && !gCanMove<Cone3<double>> && !gCanMove<Box2<float>> && !gCanMove<Torus3<float>>);

template <std::size_t Size>
struct Flight
{
    Oracle<Size> oracle;
    Vector<double, Size> velocity;

    [[nodiscard]] Oracle<Size> At(double time) const { return oracle.Moved(velocity * time); }
};

/// The point is in both, and a plane that parts them then has had them further apart at all times before.
template <std::size_t Size>
testing::AssertionResult IsFirst(const Contact<double, Size>& contact, const Flight<Size>& a, const Flight<Size>& b,
                                 const Maker<Size>& maker)
{
    const Oracle<Size> atA = a.At(contact.time);
    const Oracle<Size> atB = b.At(contact.time);
    const double slack = 1e-11 * (maker.GetScale() + Length(contact.point));
    if (!(contact.converged && contact.time >= 0.0 && contact.time <= gDuration))
        return testing::AssertionFailure() << "it stopped at " << contact.time;
    if (!(atA.excess(contact.point) <= slack && atB.excess(contact.point) <= slack))
        return testing::AssertionFailure()
               << "outside by " << atA.excess(contact.point) << " and " << atB.excess(contact.point);
    if (contact.time == 0.0)
        return testing::AssertionSuccess();

    const double overlap = -GetSeparation(atA, atB, contact.normal);
    const double closing = Dot(a.velocity - b.velocity, contact.normal);
    return testing::AssertionResult(std::abs(Length(contact.normal) - 1.0) < 1e-12 &&
                                    closing >= -1e-6 * maker.GetScale() &&
                                    overlap <= slack + maker.GetLean() * maker.GetScale())
           << "they overlap by " << overlap / maker.GetScale() << " and close at " << closing / maker.GetScale();
}

/// Along the line between the points, they are no nearer at the start or the end, and so at no time between.
template <std::size_t Size>
testing::AssertionResult IsNearest(const Approach<double, Size>& approach, const Flight<Size>& a, const Flight<Size>& b,
                                   const Maker<Size>& maker)
{
    const auto& [time, found] = approach;
    const auto closest = IsClosest(found, a.At(time), b.At(time), maker.GetScale(), maker.GetLean());
    if (!closest || found.distance == 0.0)
        return closest;

    const double rate = Dot(b.velocity - a.velocity, Normalize(found.onB - found.onA)) / maker.GetScale();
    const double gain = std::max(rate * time, -rate * (gDuration - time));
    return testing::AssertionResult(time >= 0.0 && time <= gDuration &&
                                    gain <= 1e-5 + 1e-12 * maker.GetScale() / found.distance)
           << "at " << time << " and " << found.distance / maker.GetScale() << " they part at " << rate;
}

template <class A, class B, std::size_t Size>
void CheckMotion(Make<A, Size> makeA, Make<B, Size> makeB)
{
    Dice dice;
    int collisions = 0;
    for (int trial = 0; trial < 200; ++trial)
    {
        Maker<Size> maker(dice, trial);
        const auto [a, oracleA] = makeA(maker);
        const auto [b, oracleB] = makeB(maker);
        const Flight<Size> flightA{oracleA, maker.PickVector()};
        const Flight<Size> flightB{oracleB, maker.PickVector()};

        const auto approach = ClosestApproach(a, flightA.velocity, b, flightB.velocity, gDuration);
        const auto contact = FirstContact(a, flightA.velocity, b, flightB.velocity, gDuration);
        const auto reversed = FirstContact(b, flightB.velocity, a, flightA.velocity, gDuration);
        ASSERT_TRUE(IsNearest(approach, flightA, flightB, maker)) << trial;
        if (contact)
        {
            ASSERT_TRUE(IsFirst(*contact, flightA, flightB, maker)) << trial;
            ASSERT_EQ(contact->time, approach.time) << trial;
        }
        if (reversed)
        {
            ASSERT_TRUE(IsFirst(*reversed, flightB, flightA, maker)) << trial;
        }
        if (maker.GetLayout() != Layout::NearPlacedGrid) // there, a graze may be at the very edge of rounding
        {
            ASSERT_EQ(contact.has_value(), approach.proximity.distance == 0.0) << trial;
            ASSERT_EQ(contact.has_value(), reversed.has_value()) << trial;
        }
        collisions += contact && contact->time > 0.0 ? 1 : 0;

        if (maker.GetLayout() == Layout::Scattered)
        {
            const auto narrow = FirstContact(Cast<float>(a), Cast<float>(flightA.velocity), Cast<float>(b),
                                             Cast<float>(flightB.velocity), 2.0f);
            ASSERT_NEAR(narrow ? narrow->time : -1.0, contact ? contact->time : -1.0, 1e-3) << trial;
        }
    }
    EXPECT_GE(collisions, 5);
}

#define WM_TEST_MOTION(Size, A, B)                                                                                     \
    TEST(FirstContact##Size, A##B)                                                                                     \
    {                                                                                                                  \
        CheckMotion(WM_MAKER(A, Size), WM_MAKER(B, Size));                                                             \
    }

WM_TEST_MOTION(2, Box, Sphere)
WM_TEST_MOTION(2, Triangle, Triangle)
WM_TEST_MOTION(2, Ellipsoid, Polygon)

WM_TEST_MOTION(3, Segment, Triangle)
WM_TEST_MOTION(3, Segment, Box)
WM_TEST_MOTION(3, Segment, Sphere)
WM_TEST_MOTION(3, Plane, Plane)
WM_TEST_MOTION(3, Halfspace, Segment)
WM_TEST_MOTION(3, Halfspace, Triangle)
WM_TEST_MOTION(3, Halfspace, Box)
WM_TEST_MOTION(3, Halfspace, Sphere)
WM_TEST_MOTION(3, Triangle, Triangle)
WM_TEST_MOTION(3, Triangle, Box)
WM_TEST_MOTION(3, Triangle, Sphere)
WM_TEST_MOTION(3, Box, Box)
WM_TEST_MOTION(3, Box, Sphere)
WM_TEST_MOTION(3, Sphere, Sphere)
WM_TEST_MOTION(3, Ellipsoid, Ellipsoid)
WM_TEST_MOTION(3, Cylinder, Cone)
WM_TEST_MOTION(3, Line, Ray)
WM_TEST_MOTION(3, Ray, Cylinder)
WM_TEST_MOTION(3, Capsule, EndlessCone)

TEST(FirstContact3, ALineSweepsIntoAnEndlessCone)
{
    const Cone3<double> cone{{}, {0, 0, 1}, std::numbers::pi / 4};
    const Line3<double> line{{7, 5, 3}, {0, 2, 0}};
    const auto contact = FirstContact(cone, Place3{1, 0, 0}, line, {-1, 9, 0}, gForever).value();
    EXPECT_NEAR(contact.time, 2.0, 1e-12);
    EXPECT_TRUE(IsWithin(contact.point, {5, 0, 3}, 1e-12) &&
                IsWithin(contact.normal, Normalize(Place3{1, 0, -1}), 1e-12));
    EXPECT_FALSE(FirstContact(cone, Place3{}, line, line.direction, gForever));
}

TEST(FirstContact3, BallLandsOnTheGround)
{
    const Sphere3<float> ball{{0, 5, 0}, 1};
    EXPECT_EQ(FirstContact(ball, Float3{1, -2, 0}, Halfspace3<float>{}, {}, 10.0f),
              (Contact<float, 3>{2, {2, 0, 0}, {0, -1, 0}}));
    EXPECT_TRUE(FirstContact(ball, Float3{1, -2, 0}, Halfspace3<float>{}, {}, 2.0f));
    EXPECT_FALSE(FirstContact(ball, Float3{1, -2, 0}, Halfspace3<float>{}, {}, 1.99f));
    EXPECT_FALSE(FirstContact(ball, Float3{1, -2, 0}, Halfspace3<float>{}, {}, -5.0f));
}

TEST(FirstContact3, CapsuleWalksIntoACrate)
{
    const Capsule3<float> player{{{0, 0.4f, 0}, {0, 1.4f, 0}}, 0.4f};
    const Box3<float> crate{.center = {3, 0.5f, 0}, .extents = {0.5f, 0.5f, 0.5f}};
    EXPECT_FLOAT_EQ(FirstContact(player, Float3{5, 0, 0}, crate, {}, 1.0f).value().time, 0.42f);
    EXPECT_FLOAT_EQ(ClosestApproach(player, Float3{1, 0, 0}, crate, {}, 1.0f).proximity.distance, 1.1f);
}

TEST(FirstContact3, NothingTunnels)
{
    const Rectangle3<double> wall{{}, {1, 1}};
    const auto contact = FirstContact(Place3{0, 0, 1}, Place3{0, 0, -1e9}, wall, {}, gForever);
    ASSERT_TRUE(contact);
    EXPECT_DOUBLE_EQ(contact->time, 1e-9);
}

TEST(FirstContact3, ThinShapesArriveFromAfar)
{
    Dice dice;
    for (int trial = 0; trial < 200; ++trial)
    {
        const auto [x, y, z] = dice.Rotation<3>().columns;
        const double time = dice.Between(1.0, 1e6);
        const Place3 velocity = z * dice.Between(1.0, 2.0);
        const Place3 start = velocity * -time;
        const auto plane = Plane3<double>::FromNormal(z, start);
        for (const auto& contact : {FirstContact(Line3<double>{{}, x}, {}, Line3<double>{start, y}, velocity, gForever),
                                    FirstContact(Rectangle3<double>{{}, {1, 1}, {x, y}}, {}, start, velocity, gForever),
                                    FirstContact(Plane3<double>{z, 0}, {}, plane, velocity, gForever),
                                    FirstContact(Place3{}, {}, plane, velocity, gForever),
                                    FirstContact(Place3{}, {}, start, velocity, gForever)})
        {
            ASSERT_TRUE(contact && contact->converged) << trial;
            ASSERT_NEAR(contact->time / time, 1.0, 1e-13) << trial;
            ASSERT_TRUE(IsWithin(contact->normal, -z, 1e-12)) << trial;
        }
    }
}

TEST(FirstContact3, RestingShapesHaveANormal)
{
    const Box3<double> box{{0, 0.9, 0}, {1, 1, 1}};
    EXPECT_EQ(FirstContact(Halfspace3<double>{}, Place3{}, box, {}, 1.0).value().normal, (Place3{0, 1, 0}));
    EXPECT_EQ(FirstContact(Sphere3<double>{{1.5, 1, 0}, 1}, Place3{}, box, {}, 1.0).value().normal, (Place3{-1, 0, 0}));
}

TEST(FirstContact3, ShapesThatSlidePastNeverTouch)
{
    Dice dice;
    for (int trial = 0; trial < 100; ++trial)
    {
        const Similarity<3> place = dice.Placement<3>();
        const auto& [x, y, z] = place.rotation.columns;
        const double height = 1.0 + std::pow(10.0, dice.Between(-6.0, 1.0));
        const Ellipsoid3<double> egg{place({0, 0, height}), Place3{3, 2, 1} * place.scale, place.rotation};
        const Box3<double> box{place({9, 0, -1}), Place3{1, 1, 1} * place.scale, place.rotation};
        const Place3 velocity = x * place.scale;
        EXPECT_FALSE(FirstContact(egg, velocity, Plane3<double>::FromNormal(z, place.offset), {}, gForever));
        EXPECT_FALSE(FirstContact(egg, velocity, Line3<double>{place.offset, x}, {}, gForever));
        EXPECT_FALSE(FirstContact(egg, velocity, box, {}, gForever));
        EXPECT_NEAR(ClosestApproach(egg, velocity, box, {}, gForever).proximity.distance / place.scale, height - 1.0,
                    1e-11);
    }
}

TEST(ClosestApproach, SpheresPass)
{
    const Sphere3<double> a{{-4, 0, 0}, 1};
    const Sphere3<double> b{{8, 5, 0}, 2};
    EXPECT_EQ(ClosestApproach(a, Place3{1, 0, 0}, b, {-2, 0, 0}, gForever),
              (Approach<double, 3>{4, {2, 4, {0, 1, 0}, {0, 3, 0}}}));
    EXPECT_EQ(ClosestApproach(a, Place3{1, 0, 0}, b, {-2, 0, 0}, 3.0).time, 3.0);
    EXPECT_EQ(ClosestApproach(a, Place3{1, 0, 0}, b, {1, 0, 0}, gForever), (Approach<double, 3>{0, Distance(a, b)}));
}

TEST(FirstContact3, BadNumbersEnd)
{
    for (const double bad : {gForever, std::nan("")})
    {
        const Cylinder3<double> cylinder{{5, 0, 0}, 1, 1};
        const Box3<double> box{{}, {1, 1, 1}};
        EXPECT_FALSE(FirstContact(cylinder, Place3{bad, 0, 0}, box, {}, 1.0));
        EXPECT_FALSE(FirstContact(Cylinder3<double>{{bad, 0, 0}, 1, 1}, Place3{1, 0, 0}, box, {}, bad));
        EXPECT_EQ(ClosestApproach(cylinder, Place3{1, 0, 0}, box, {}, bad).time, 0.0);
    }
}
} // namespace
} // namespace wm::test
