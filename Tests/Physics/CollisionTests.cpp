#include "Solids.h"

#include "Support/TestSupport.h"
#include <Wildmere/Mathematics/Distance/Motion.h>
#include <Wildmere/Physics/Collision/CollisionGroup.h>
#include <Wildmere/Physics/Collision/ExtremalQuery3.h>

#include <algorithm>
#include <map>

namespace wm::test
{
namespace
{
/// A game's own mesh.
struct Prop
{
    [[nodiscard]] std::span<const Float3> ComputePositions() const { return shape.vertices; }
    [[nodiscard]] std::size_t GetTriangleCount() const { return shape.triangles.size(); }
    [[nodiscard]] TriangleIndices GetTriangle(std::uint32_t triangle) const { return shape.triangles[triangle]; }
    [[nodiscard]] const HMatrix& GetWorldTransform() const { return world; }

    [[nodiscard]] Triangle3<float> Place(std::uint32_t triangle) const
    {
        const auto get = [&](std::size_t i) {
            return (world * APoint(shape.vertices[shape.triangles[triangle][i]])).ToFloat3();
        };
        return {{get(0), get(1), get(2)}};
    }

    Polyhedron3<float> shape;
    HMatrix world{};
};

/// A game's own bound: how far it reaches along x.
struct Slice
{
    static Slice FromPoints(std::span<const Float3> points) { return {BoxBound::FromPoints(points)}; }
    [[nodiscard]] Slice TransformBy(const HMatrix& matrix) const { return {box.TransformBy(matrix)}; }
    [[nodiscard]] bool Meets(const Slice& other, const AVector& travel) const
    {
        return box.Sweep().lower.x <= other.box.Sweep(travel).upper.x &&
               other.box.Sweep(travel).lower.x <= box.Sweep().upper.x;
    }

    BoxBound box;
};

static_assert(CollisionMesh<Prop> && CollisionBound<Slice> && !CollisionMesh<Slice> && !CollisionBound<Prop>);

using PropGroup = CollisionGroup<Prop>;
using PropRecord = CollisionRecord<Prop>;

std::shared_ptr<Prop> MakeCrate(const AVector& place)
{
    return std::make_shared<Prop>(Prop{MakeBrick({1, 1, 1}), HMatrix::Translation(place)});
}

AVector PickVector(Dice& dice, double reach)
{
    return AVector(Cast<float>(dice.Point<3>(reach)));
}

/// When each pair of triangles first meets.
template <class Record>
std::map<EdgeIndices, float> TryEveryPair(const Record& a, const Record& b, float duration)
{
    std::map<EdgeIndices, float> times;
    for (std::uint32_t i = 0; i < a.GetMesh()->GetTriangleCount(); ++i)
    {
        const Triangle3<float> own = a.GetMesh()->Place(i);
        for (std::uint32_t j = 0; j < b.GetMesh()->GetTriangleCount(); ++j)
        {
            const Triangle3<float> other = b.GetMesh()->Place(j);
            if (const auto contact = FirstContact(own, a.velocity.ToFloat3(), other, b.velocity.ToFloat3(), duration))
                times[{i, j}] = contact->time;
        }
    }
    return times;
}

template <class Record>
void CheckContacts(const Record& a, const Record& b, std::span<const MeshContact> contacts, float duration, float scale)
{
    std::map<EdgeIndices, float> times;
    for (const MeshContact& contact : contacts)
    {
        times[{contact.triangle, contact.otherTriangle}] = contact.time;
        EXPECT_FALSE(contact.points.empty());
        for (const APoint& point : contact.points)
        {
            const auto isOn = [&](const Record& record, std::uint32_t triangle) {
                const Float3 start = (point - record.velocity * contact.time).ToFloat3();
                return Distance(start, record.GetMesh()->Place(triangle)).distance < 1e-4f * scale;
            };
            EXPECT_TRUE(isOn(a, contact.triangle) && isOn(b, contact.otherTriangle));
        }
        EXPECT_NEAR(Length(contact.normal), contact.time > 0 ? 1 : 0, 1e-5f);
        EXPECT_GE(Dot(contact.normal, a.velocity - b.velocity), -1e-5f * scale);
    }
    EXPECT_EQ(times.size(), contacts.size());
    EXPECT_TRUE(std::ranges::is_sorted(contacts, {}, &MeshContact::time));
    const auto isSame = [](const auto& p, const auto& q) {
        return p.first == q.first && std::abs(p.second - q.second) < 1e-5f;
    };
    EXPECT_TRUE(std::ranges::equal(times, TryEveryPair(a, b, duration), isSame));
}

template <class Bound>
void CheckCrowd(float duration)
{
    using Record = CollisionRecord<Prop, Bound>;
    Dice dice;
    CollisionGroup<Prop, Bound> group;
    std::vector<std::shared_ptr<Prop>> props;
    std::vector<std::shared_ptr<Record>> records;
    std::map<std::pair<const Record*, const Record*>, std::vector<MeshContact>> told;
    for (std::size_t i = 0; i < 5; ++i)
    {
        props.push_back(std::make_shared<Prop>(Prop{MakePebble(dice, 5 + 4 * i)}));
        const Record* record = records.emplace_back(group.Add(props.back())).get();
        records.back()->onContact = [&told, record](Record& other, std::span<const MeshContact> contacts) {
            told[{record, &other}].assign(contacts.begin(), contacts.end());
        };
    }
    std::size_t total = 0;
    for (int frame = 0; frame < 6; ++frame)
    {
        const auto scale = static_cast<float>(std::pow(10.0, dice.Between(-3.0, 3.0)));
        const AVector offset = PickVector(dice, 20.0);
        for (std::size_t i = 0; i < props.size(); ++i)
        {
            const HQuaternion turn = HQuaternion::FromAxisAngle(PickVector(dice, 1.0), 2.0f);
            props[i]->world = HMatrix::Translation((offset + PickVector(dice, 1.2)) * scale) * HMatrix::Rotation(turn) *
                              HMatrix::Scale(Float3{1.5f, i == 3 ? 0.0f : -0.7f, 1.0f} * scale);
            records[i]->velocity = PickVector(dice, 2.0 * scale);
        }
        props[0]->shape = MakePebble(dice, frame < 3 ? 5 : 9);
        records[0]->Refit();

        told.clear();
        const std::size_t collisions = group.Collide(duration).size();
        EXPECT_EQ(2 * collisions, told.size());
        EXPECT_EQ(group.FindPairs(duration).size(), collisions);
        total += collisions;
        for (const auto& a : records)
        {
            for (const auto& b : records)
            {
                if (a != b)
                    CheckContacts(*a, *b, told[{a.get(), b.get()}], duration, scale);
            }
        }
    }
    EXPECT_GT(total, 10U);
    EXPECT_LT(total, 55U);
}

TEST(Collision, StillContactsMatchBruteForce)
{
    CheckCrowd<BoxBound>(0.0f);
}

TEST(Collision, MovingContactsMatchBruteForce)
{
    CheckCrowd<BoxBound>(0.5f);
}

TEST(Collision, AGamesOwnBoundServes)
{
    CheckCrowd<Slice>(0.2f);
}

TEST(Collision, CratesThatJustTouchMeetFarFromTheOrigin)
{
    const PropRecord a(MakeCrate({40000, 0, 0}));
    const PropRecord b(MakeCrate({40002, 0.5f, 0.5f}), a.GetTree());
    const std::vector<MeshContact> contacts = a.FindContacts(b);
    EXPECT_TRUE(std::ranges::any_of(contacts, [](const MeshContact& contact) { return contact.points.size() > 2; }));
    CheckContacts(a, b, contacts, 0.0f, 100.0f);
    EXPECT_FALSE(a.Intersects(a));
    EXPECT_FALSE(a.Intersects(PropRecord(MakeCrate({40002.01f, 0, 0}))));
}

TEST(Collision, ABulletDoesNotPassThroughAWall)
{
    const PropRecord wall(MakeCrate({}));
    PropRecord bullet(MakeCrate({0.3f, 0.2f, 12}));
    bullet.velocity = {0, 0, -1000};
    EXPECT_FALSE(bullet.Intersects(wall, 0.0099f));
    const MeshContact first = bullet.FindContacts(wall, 1.0f).at(0);
    EXPECT_FLOAT_EQ(first.time, 0.01f);
    EXPECT_NEAR(first.points.at(0).z, 1.0f, 1e-6f);
    EXPECT_NEAR(first.normal.z, -1.0f, 1e-6f);
}

TEST(Collision, ACallbackMayRemoveRecordsAndAFilterSkipsPairs)
{
    PropGroup group;
    const auto bomb = group.Add(MakeCrate({}));
    const auto left = group.Add(MakeCrate({-1.5f, 0, 0}));
    const auto right = group.Add(MakeCrate({1.5f, 0, 0}));
    group.Add(bomb);
    group.Add(std::make_shared<Prop>()); // which has no triangles
    group.filter = [&](const PropRecord& a, const PropRecord& b) { return &a != left.get() && &b != left.get(); };
    EXPECT_EQ(group.FindPairs(), (std::vector{std::array{bomb, right}}));

    group.filter = nullptr;
    int calls = 0;
    bomb->onContact = [&](PropRecord&, std::span<const MeshContact>) {
        ++calls;
        EXPECT_TRUE(group.Remove(*bomb));
        group.Add(MakeCrate({3, 0, 0}));
    };
    EXPECT_EQ(group.Collide().size(), 2U);
    EXPECT_EQ(calls, 1);
    EXPECT_FALSE(group.Remove(*bomb));
    EXPECT_EQ(group.Collide().at(0).record, right);
}

TEST(Collision, AShotThatRemovesItselfStrikesOnlyTheNearestInAnyOrder)
{
    std::array<std::size_t, 3> order{0, 1, 2};
    do
    {
        const std::array records{std::make_shared<PropRecord>(MakeCrate({0, 0, 12})),
                                 std::make_shared<PropRecord>(MakeCrate({0, 0, 6})),
                                 std::make_shared<PropRecord>(MakeCrate({}))};
        PropGroup group;
        std::array<int, 3> calls{};
        for (const std::size_t i : order)
        {
            group.Add(records[i]);
            records[i]->onContact = [&, i](PropRecord&, std::span<const MeshContact>) {
                ++calls[i];
                if (i == 0)
                    group.Remove(*records[0]);
            };
        }
        records[0]->velocity = {0, 0, -100};
        EXPECT_FLOAT_EQ(group.Collide(1).at(0).contacts.at(0).time, 0.04f);
        EXPECT_EQ(calls, (std::array{1, 1, 0}));
    } while (std::ranges::next_permutation(order).found);
}

TEST(Collision, BadMeshesAndMotionsAreNamed)
{
    PropGroup group;
    const auto crate = MakeCrate({});
    const auto record = group.Add(crate);
    group.Add(MakeCrate({1, 0, 0}));
    EXPECT_TRUE(ThrowsError([&] { group.Collide(-1); }, {"duration", "-1"}));
    record->velocity.x = gEndless;
    EXPECT_TRUE(ThrowsError([&] { group.Collide(); }, {"velocity", "not finite"}));
    record->velocity = {};
    crate->world(1, 3) = gNotANumber;
    EXPECT_TRUE(ThrowsError([&] { group.Collide(); }, {"world transform", "not finite"}));
    crate->world = {};
    crate->shape.vertices[5].y = gNotANumber;
    EXPECT_TRUE(ThrowsError([&] { record->Refit(); }, {"vertex 5", "not finite"}));
    crate->shape.triangles[0][0] = 8;
    EXPECT_TRUE(ThrowsError([&] { group.Add(crate); }, {"triangle 0", "vertex 8"}));
    EXPECT_EQ(group.Collide().size(), 1U);
}

TEST(ExtremalQuery, FindsWhatAScanDoes)
{
    Dice dice;
    for (int trial = 0; trial < 24; ++trial)
    {
        const Similarity<3> place = trial < 4 ? Similarity<3>() : dice.Placement<3>();
        std::vector<Float3> points;
        for (int i = 0; i < (trial % 8 == 7 ? 5 : 600); ++i)
        {
            Vector3<double> point = dice.Direction<3>();
            if (trial % 4 == 1) // a drum, with many vertices on each flat end
                point.z = std::copysign(0.01, point.z);
            else if (trial % 4 == 2)
                point.z = 0;
            points.push_back(Cast<float>(place(point)));
        }
        const ExtremalQuery3 query(points);
        for (std::size_t i = 0; i < 100; ++i)
        {
            const Float3 direction =
                Cast<float>(i < 6 ? place.rotation.columns[i / 2] * (i % 2 == 0 ? 1 : -1) : dice.Point<3>(1e3));
            const auto height = [&](const Float3& point) { return Dot(Cast<double>(point), Cast<double>(direction)); };
            ASSERT_NEAR(height(points[query.FindFarthest(direction)]), height(std::ranges::max(points, {}, height)),
                        1e-12 * place.scale * Length(direction));
        }
        for (const Float3& direction : {Float3{}, Float3{gNotANumber, 0, 0}, Float3{gEndless, gEndless, 0}})
            EXPECT_LT(query.FindFarthest(direction), points.size());
    }
    EXPECT_TRUE(ThrowsError([] { ExtremalQuery3({}); }, {"no points"}));
    const std::vector<Float3> spoilt{{}, {0, gEndless, 0}};
    EXPECT_TRUE(ThrowsError([&] { std::ignore = ExtremalQuery3(spoilt); }, {"ExtremalQuery3: point 1"}));
}

TEST(ExtremalQuery, ClimbsPastVerticesThatAllButCoincide)
{
    Dice dice;
    for (const double thickness : {1.0, 1e-3, 1e-20})
    {
        // Each pole is a ring, as the cosine of a right angle is not quite 0.
        std::vector<Float3> points;
        for (int ring = -4; ring <= 4; ++ring)
        {
            for (int meridian = 0; meridian < 12; ++meridian)
            {
                const double latitude = std::numbers::pi * ring / 8;
                const double longitude = std::numbers::pi * meridian / 6;
                const double radius = std::cos(latitude);
                points.push_back(Cast<float>(Vector3<double>{
                    radius * std::cos(longitude), thickness * std::sin(latitude), radius * std::sin(longitude)}));
            }
        }
        const ExtremalQuery3 query(points);
        for (int i = 0; i < 200; ++i)
        {
            const Float3 direction = Cast<float>(dice.Direction<3>());
            const auto height = [&](const Float3& point) { return Dot(Cast<double>(point), Cast<double>(direction)); };
            ASSERT_NEAR(height(points[query.FindFarthest(direction)]), height(std::ranges::max(points, {}, height)),
                        1e-12);
        }
    }
}
} // namespace
} // namespace wm::test
