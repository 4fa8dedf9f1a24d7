#include "TwoPackages.h"

namespace wm::test
{
namespace
{
TEST_F(Packages, PurgeWhatNoRootOrPointerLeadsTo)
{
    resources.Mount(town);
    resources.AddRoot(resources.Load("House"));
    ThingPtr moss = resources.Load<Thing>("Shed")->look;
    EXPECT_EQ(resources.Purge(), 1U);
    EXPECT_EQ(resources.FindLoaded("Shed"), nullptr);
    EXPECT_EQ(resources.FindLoaded("Moss"), moss);
    moss = nullptr;
    EXPECT_NE(resources.FindLoaded("Moss"), nullptr);

    // A part that the game keeps is no longer the package's.
    const ThingPtr door = resources.FindLoaded<Thing>("House")->parts[0];
    resources.RemoveRoot(*resources.FindLoaded("House"));
    EXPECT_EQ(resources.Purge(), 3U);
    EXPECT_EQ(Thing::msAlive, 1);
    EXPECT_NE(resources.Load<Thing>("House")->parts[0], door);
}

TEST_F(Packages, PurgeACycleThroughTwoOfThemUnlessTheGameHoldsAnyOfIt)
{
    resources.Mount(town);
    resources.Load<Thing>("House")->link->link = resources.Load<Thing>("House");
    resources.SavePackage(art);
    resources.Purge();
    ASSERT_EQ(Thing::msAlive, 0);

    ThingPtr brick = resources.Load<Thing>("Brick");
    const std::weak_ptr<Thing> house = brick->link;
    EXPECT_EQ(resources.Purge(), 0U);
    EXPECT_EQ(brick->link->link, brick);
    brick = nullptr;
    EXPECT_FALSE(house.expired());
    EXPECT_EQ(resources.Purge(), 3U);
    EXPECT_TRUE(house.expired());
}

TEST_F(Packages, OutliveTheirManagerInWhatTheGameHolds)
{
    ThingPtr house;
    {
        ResourceManager brief;
        brief.Mount(town);
        house = brief.Load<Thing>("House");
        brief.Preload(*brief.Load("Shed"));
    }
    EXPECT_EQ(Thing::msAlive, 3);
    EXPECT_TRUE(CountsUp(house->link->data, 1000, 1));
}

TEST_F(Packages, KeepTheirLinksWhateverIsLoadedFirstOrPurged)
{
    resources.Mount(town);
    const auto guard = Make<Thing>();
    guard->watched = resources.Load<Thing>("House")->parts[0];
    resources.Add("Town", "Guard", guard);
    resources.SavePackage(town);
    const Bytes before = ReadFile(town);

    for (const char* first : {"Guard", "Shed"})
    {
        for (const bool withOwner : {false, true})
        {
            ResourceManager editor;
            editor.Mount(town);
            const ObjectPtr kept = editor.Load(first);
            if (withOwner)
                std::ignore = editor.Load("House");
            editor.Purge();
            editor.Purge();
            editor.SavePackage(town);
            EXPECT_EQ(ReadFile(town), before) << first << withOwner;
        }
    }
}

TEST_F(Packages, PurgeNothingForAPointerThatSerializeOnlyBorrows)
{
    class Follower : public Object
    {
        WM_OBJECT(Follower, Object)
        void Serialize(Archive& archive) override
        {
            ThingPtr borrowed = target.lock();
            archive(borrowed);
        }
        std::weak_ptr<Thing> target;
    };
    RegisterStreamedClass<Follower>();
    const auto hero = Make<Thing>();
    hero->link = Make<Thing>();
    resources.Add("Rigs", "Follower", Make<Follower>());
    resources.FindLoaded<Follower>("Follower")->target = hero;
    EXPECT_EQ(resources.Purge(), 1U);
    EXPECT_NE(hero->link, nullptr);
}

TEST_F(Packages, KeepWholeWhatAFailedLoadsPostLoadHasLoaded)
{
    static ResourceManager* manager = nullptr;
    class Nosy : public Thing
    {
        WM_OBJECT(Nosy, Thing)
        void PostLoad() override { throw Error("no {}", manager->Load("Shed")->GetName()); }
    };
    RegisterStreamedClass<Nosy>();
    manager = &resources;
    resources.Mount(town);
    resources.Add("Town", "Nosy", Make<Nosy>());
    resources.Load<Thing>("Shed")->link->link = Make<Thing>("knocker");
    resources.Load<Thing>("Nosy")->link = resources.Load<Thing>("Shed")->link;
    resources.SavePackage(town);
    resources.Purge();

    EXPECT_TRUE(ThrowsError([&] { std::ignore = resources.Load("Nosy"); }, {"no shed"}));
    EXPECT_NE(resources.Load<Thing>("Shed")->link->link, nullptr);
}
} // namespace
} // namespace wm::test
