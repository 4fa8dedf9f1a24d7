#include "Answer.h"

#include <algorithm>

namespace wm::test::intersection
{
namespace
{
constexpr int gTrials = 150;

struct Pair
{
    const char* name;
    Kind a;
    Kind b;
    std::size_t dimensions;
    Answer (*ask)(const Figure& a, const Figure& b);
    Answer (*askExchanged)(const Figure& a, const Figure& b);
    Answer (*askInFloat)(const Figure& a, const Figure& b);
    std::optional<Proximity<double, 3>> (*measure)(const Figure& a, const Figure& b);
};

void PrintTo(const Pair& pair, std::ostream* stream)
{
    *stream << pair.name;
}

template <Kind A, Kind B, std::size_t Size>
constexpr Pair MakePair(const char* name)
{
    return {
        name,
        A,
        B,
        Size,
        [](const Figure& a, const Figure& b) { return Ask(Build<A, Size>(a), Build<B, Size>(b)); },
        [](const Figure& a, const Figure& b) { return Ask(Build<B, Size>(b), Build<A, Size>(a)); },
        [](const Figure& a, const Figure& b) {
            return Ask(Cast<float>(Build<A, Size>(a)), Cast<float>(Build<B, Size>(b)));
        },
        []([[maybe_unused]] const Figure& a, [[maybe_unused]] const Figure& b) -> std::optional<Proximity<double, 3>> {
            if constexpr (HasDistance<decltype(Build<A, Size>(a)), decltype(Build<B, Size>(b))>)
            {
                const auto found = Distance(Build<A, Size>(a), Build<B, Size>(b));
                return Proximity<double, 3>{found.distance, 0, Lift(found.onA), Lift(found.onB)};
            }
            else
                return std::nullopt;
        }};
}

#define PAIR(a, b, size) MakePair<Kind::a, Kind::b, size>(#a #b #size)
#define LINEAR(b, size) PAIR(Line, b, size), PAIR(Ray, b, size), PAIR(Segment, b, size)

// In 2D, a Sphere is a circle and an Ellipsoid is an ellipse. A Ring is a Circle3.
// clang-format off
constexpr std::array gPairs{
    PAIR(Line, Line, 2), PAIR(Line, Ray, 2), PAIR(Line, Segment, 2), PAIR(Ray, Ray, 2), PAIR(Ray, Segment, 2),
    PAIR(Segment, Segment, 2), LINEAR(Triangle, 2), LINEAR(Box, 2), LINEAR(Sphere, 2), LINEAR(Arc, 2),
    PAIR(Arc, Arc, 2), PAIR(Arc, Sphere, 2), PAIR(Sphere, Sphere, 2), PAIR(Box, Box, 2), PAIR(Box, Sphere, 2),
    PAIR(Ellipsoid, Ellipsoid, 2), PAIR(Triangle, Triangle, 2),

    LINEAR(Plane, 3), LINEAR(Triangle, 3), LINEAR(Box, 3), LINEAR(Sphere, 3), LINEAR(Ellipsoid, 3), LINEAR(Capsule, 3),
    LINEAR(Cylinder, 3), LINEAR(Lozenge, 3), LINEAR(Cone, 3), LINEAR(Torus, 3), LINEAR(Halfspace, 3),
    PAIR(Plane, Plane, 3), PAIR(Triangle, Plane, 3), PAIR(Ring, Plane, 3), PAIR(Plane, Sphere, 3),
    PAIR(Plane, Cylinder, 3), PAIR(Plane, Box, 3), PAIR(Plane, Capsule, 3), PAIR(Plane, Ellipsoid, 3),
    PAIR(Plane, Lozenge, 3), PAIR(Triangle, Halfspace, 3), PAIR(Halfspace, Box, 3), PAIR(Halfspace, Sphere, 3),
    PAIR(Triangle, Triangle, 3), PAIR(Triangle, Box, 3), PAIR(Triangle, Sphere, 3), PAIR(Triangle, Cone, 3),
    PAIR(Triangle, Cylinder, 3), PAIR(Box, Box, 3), PAIR(Box, Sphere, 3), PAIR(Box, Frustum, 3),
    PAIR(Sphere, Sphere, 3), PAIR(Sphere, Cone, 3), PAIR(Sphere, Frustum, 3), PAIR(Capsule, Capsule, 3),
    PAIR(Lozenge, Lozenge, 3), PAIR(Tetrahedron, Tetrahedron, 3), PAIR(Ellipsoid, Ellipsoid, 3),

    PAIR(Ray, Ellipsoid, 2), PAIR(Ray, AlignedBox, 2), PAIR(Ray, AlignedBox, 3), PAIR(AlignedBox, AlignedBox, 2),
    PAIR(AlignedBox, AlignedBox, 3), PAIR(Triangle, AlignedBox, 3), PAIR(AlignedBox, Box, 3), PAIR(Cone, Cone, 3),
    PAIR(Cone, Cylinder, 3), LINEAR(Rectangle, 3), LINEAR(Tetrahedron, 3), LINEAR(Frustum, 3), LINEAR(Polytope, 2),
    LINEAR(Polytope, 3), PAIR(Ray, Corners, 3)};
// clang-format on

bool Involves(const Pair& pair, Kind kind)
{
    return pair.a == kind || pair.b == kind;
}

Similarity<3> PickPlacement(const Pair& pair, Dice& dice)
{
    Similarity<3> placement = dice.Placement<3>();
    if (pair.dimensions == 2)
    {
        const Vector2<double> turn = dice.Direction<2>();
        placement.rotation = Matrix3<double>::FromColumns({turn.x, turn.y, 0}, {-turn.y, turn.x, 0}, {0, 0, 1});
        placement.offset.z = 0;
    }
    if (Involves(pair, Kind::AlignedBox))
        placement.rotation = {};
    if (pair.a == Kind::AlignedBox && pair.b == Kind::AlignedBox) // They are compared exactly, so must not be rounded.
        placement = {.scale = std::exp2(std::round(std::log2(placement.scale)))};
    return placement;
}

/// The ends of parts and the corners, which do not depend on a choice of axes or of order.
std::vector<Point> ListLandmarks(const Pair& pair, const Answer& answer)
{
    std::vector<Point> landmarks = pair.dimensions == 2 || pair.a == Kind::Tetrahedron ? answer.points : answer.polygon;
    for (const CurvePart<double, 3>& part : answer.parts)
    {
        if (part.range.upper - part.range.lower < 6.123) // Not endless, nor a whole turn.
            landmarks.insert(landmarks.end(), {part.from, part.to});
    }
    return landmarks;
}

void ExpectSameAnswer(const Pair& pair, const Answer& expected, const Answer& found, const Similarity<3>& placement,
                      double slack)
{
    ASSERT_EQ(found.meets, expected.meets);
    ASSERT_EQ(found.hasSet, expected.hasSet);
    EXPECT_EQ(found.relation, expected.relation);
    EXPECT_EQ(found.parts.size(), expected.parts.size());
    const std::vector<Point> landmarks = ListLandmarks(pair, found);
    const std::vector<Point> originals = ListLandmarks(pair, expected);
    EXPECT_EQ(landmarks.size(), originals.size());
    for (const Point& original : originals)
    {
        EXPECT_TRUE(std::ranges::any_of(landmarks, [&](const Point& landmark) {
            return Length(landmark - placement(original)) <= slack * placement.scale * (1 + Dot(original, original));
        }));
    }
}

/// Distance is a second method, or else gives a point that bears the answer out.
void CheckByDistance(const Pair& pair, const Figure& a, const Figure& b, const Answer& answer)
{
    const auto isEndless = [](const Figure& figure) {
        return figure.kind < Kind::Segment || (figure.kind >= Kind::Cylinder && figure.height == gEndless);
    };
    if (Involves(pair, Kind::Cone) && isEndless(a) && isEndless(b))
    {
        // Distance is a second method only once one is cut short. Those that meet do so long before the cut, or at a
        // tiny angle.
        Figure cut = a.kind == Kind::Cone ? a : b;
        cut.height = 1e4;
        CheckByDistance(pair, a.kind == Kind::Cone ? cut : a, a.kind == Kind::Cone ? b : cut, answer);
    }
    else if (const auto proximity = pair.measure(a, b))
    {
        EXPECT_EQ(answer.meets, proximity->distance < 1e-7) << proximity->distance;
        const double excess = std::max(a.GetExcess(proximity->onA), b.GetExcess(proximity->onA));
        EXPECT_EQ(answer.meets, excess < 1e-6) << excess;
    }
}

void CheckExchanged(const Pair& pair, const Figure& a, const Figure& b, const Answer& answer, Dice& dice)
{
    const Answer exchanged = pair.askExchanged(a, b);
    EXPECT_EQ(exchanged.meets, answer.meets);
    EXPECT_EQ(exchanged.hasSet, answer.hasSet);
    CheckRelation(b, a, exchanged, dice);
    if (pair.a == pair.b || pair.b <= Kind::Segment)
        CheckSet(b, a, exchanged, dice);
    else
        EXPECT_TRUE(exchanged.parts == answer.parts && exchanged.points == answer.points);
}

void RunTrials(const Pair& pair, Figure (*make)(Kind, std::size_t, Dice&), bool isExactInFloat)
{
    int meetings = 0;
    Dice dice;
    for (int trial = 0; trial < gTrials && !testing::Test::HasFailure(); ++trial)
    {
        SCOPED_TRACE(trial);
        const Figure a = make(pair.a, pair.dimensions, dice);
        const Figure b = pair.a == pair.b && trial % 16 == 0 ? a : make(pair.b, pair.dimensions, dice);
        const Answer answer = pair.ask(a, b);
        meetings += answer.meets ? 1 : 0;
        EXPECT_EQ(answer.hasSet.value_or(answer.meets), answer.meets);
        CheckSet(a, b, answer, dice);
        CheckRelation(a, b, answer, dice);
        CheckByDistance(pair, a, b, answer);
        CheckExchanged(pair, a, b, answer, dice);

        const Similarity<3> placement = PickPlacement(pair, dice);
        ExpectSameAnswer(pair, answer, pair.ask(a.Place(placement), b.Place(placement)), placement, 1e-5);
        if (isExactInFloat)
        {
            SCOPED_TRACE("in float");
            ExpectSameAnswer(pair, answer, pair.askInFloat(a, b), {}, 1e-3);
        }
    }
    EXPECT_GT(meetings, 0);
}

class IntersectionPair : public testing::TestWithParam<Pair>
{
};

TEST_P(IntersectionPair, IsRightInGeneralPosition)
{
    RunTrials(GetParam(), Figure::MakeRandom, true);
}

TEST_P(IntersectionPair, IsRightWhenTouchingParallelOrFlat)
{
    // No float is exactly a right angle, or half of one.
    RunTrials(GetParam(), Figure::MakeOnLattice, !Involves(GetParam(), Kind::Arc) && !Involves(GetParam(), Kind::Cone));
}

TEST_P(IntersectionPair, SurvivesNumbersThatAreNotFinite)
{
    Dice dice;
    for (std::size_t trial = 0; trial < 54; ++trial)
    {
        Figure a = Figure::MakeRandom(GetParam().a, GetParam().dimensions, dice);
        Figure b = Figure::MakeRandom(GetParam().b, GetParam().dimensions, dice);
        Figure& bad = trial % 2 == 0 ? a : b;
        const std::array numbers{&bad.corners[0].x, &bad.corners[1].y, &bad.axes(0, 0), &bad.axes(0, 2), &bad.extents.x,
                                 &bad.radius,       &bad.height,       &bad.start,      &bad.angle};
        *numbers[trial / 6] = std::array{std::numeric_limits<double>::quiet_NaN(), gEndless, 1e300}[trial % 3];
        EXPECT_NO_THROW(GetParam().ask(a, b));
    }
}

INSTANTIATE_TEST_SUITE_P(Every, IntersectionPair, testing::ValuesIn(gPairs), testing::PrintToStringParamName());
} // namespace
} // namespace wm::test::intersection
