#include "TwoPackages.h"

#include <algorithm>
#include <thread>

namespace wm::test
{
namespace
{
TEST_F(Packages, HaveAnIndexAndMakeNothingUntilAsked)
{
    const PackageInfo info = resources.Mount(town);
    EXPECT_EQ(Thing::msAlive, 0);
    EXPECT_EQ(info.name.GetText(), "Town");
    EXPECT_TRUE(info.imports == std::vector<Name>{"Art"});
    EXPECT_EQ(info.bulkBytes, 300U);
    EXPECT_EQ(info.fingerprint.bytes, std::filesystem::file_size(town));
    ASSERT_EQ(info.resources.size(), 2U);
    EXPECT_EQ(std::pair(info.resources[1].name.GetText(), info.resources[1].className),
              std::pair(std::string_view("Shed"), std::string("Thing")));
    EXPECT_EQ(VerifyPackage(town).fingerprint, info.fingerprint);
    EXPECT_EQ(resources.FindLoaded("House"), nullptr);
}

TEST_F(Packages, AreListedWithFingerprintsThatFollowTheirContents)
{
    const Fingerprint ofFile = resources.Mount(town).fingerprint;
    const auto fingerprintOf = [&](int value) {
        const auto thing = Make<Thing>();
        thing->value = value;
        resources.Add("Made", "Thing", thing);
        const std::vector<PackageInfo> packages = resources.ListPackages();
        EXPECT_EQ(packages.size(), 2U);
        EXPECT_EQ(packages.at(0).name.GetText(), "Made");
        EXPECT_EQ(packages.at(1).fingerprint, ofFile);
        return packages.at(0).fingerprint;
    };
    const Fingerprint first = fingerprintOf(1);
    EXPECT_NE(fingerprintOf(2), first);
    EXPECT_EQ(fingerprintOf(1), first);
}

TEST_F(Packages, LoadWhatAResourceNeedsFirstAndItsBulkDataLastAcrossTwo)
{
    resources.Mount(town);
    const ThingPtr house = resources.Load<Thing>("HOUSE");
    EXPECT_EQ(Thing::msAlive, 3);
    EXPECT_EQ(house->linkValueWhenLoaded, 7);
    EXPECT_EQ(house->link, resources.FindLoaded("brick"));
    EXPECT_EQ(resources.Load<Thing>("Shed")->link, house->parts[0]);
    EXPECT_EQ(resources.Load("House"), house);
    EXPECT_EQ(resources.GetResidentBytes(), 0U);

    BulkData& bricks = house->link->data;
    EXPECT_TRUE(bricks.GetSize() == 1000 && !bricks.IsResident());
    EXPECT_TRUE(CountsUp(bricks, 1000, 1));
    EXPECT_EQ(resources.GetResidentBytes(), 1000U);
    EXPECT_EQ(resources.Evict(*house), 1000U);
    EXPECT_FALSE(bricks.IsResident());

    resources.Preload(*house).get();
    EXPECT_TRUE(bricks.IsResident() && house->data.IsResident());
    EXPECT_EQ(resources.GetResidentBytes(), 1300U);
    EXPECT_TRUE(CountsUp(bricks, 1000, 1) && CountsUp(house->data, 300, 3));
}

TEST_F(Packages, TrimTheLeastRecentlyReadAndNeverWhatWasEdited)
{
    const MemoryTracker tracker;
    {
        ResourceManager own;
        own.Mount(town);
        const std::array things{own.Load<Thing>("House"), own.Load<Thing>("Brick"), own.Load<Thing>("Moss")};
        const std::size_t headers = tracker.GetUsage().bytes;
        for (const std::size_t i : {0U, 1U, 2U, 0U})
            std::ignore = things[i]->data.Get();
        EXPECT_EQ(tracker.GetUsage().bytes, headers + 3300);
        EXPECT_EQ(own.Trim(2300), 1000U);
        EXPECT_EQ(own.Trim(2299), 2000U);
        EXPECT_EQ(tracker.GetUsage().bytes, headers + 300);

        things[1]->data.Edit()[0] = std::byte{99};
        const BulkData unread = things[2]->data;
        EXPECT_EQ(own.Trim(0) + own.Evict(*things[1]), 300U);
        EXPECT_EQ(things[1]->data.Get()[0], std::byte{99});
        EXPECT_TRUE(!unread.IsResident() && CountsUp(unread, 2000, 2));
    }
    EXPECT_EQ(tracker.GetUsage().bytes, 0U);
}

TEST_F(Packages, ReadBulkDataOnAWorkerWhileOthersReadAndFreeIt)
{
    resources.Mount(town);
    for (int round = 0; round < 100; ++round)
    {
        const ThingPtr house = resources.Load<Thing>("House");
        std::future<void> preloaded = resources.Preload(*house);
        resources.Preload(*resources.Load("Shed"));
        resources.Purge();
        const std::jthread reader([&] { EXPECT_TRUE(CountsUp(house->link->data, 1000, 1)); });
        EXPECT_TRUE(CountsUp(house->link->data, 1000, 1));
        preloaded.get();
        house->data.Evict();
    }
}

TEST_F(Packages, PreloadOnAnotherThread)
{
    class WatchingHeap final : public std::pmr::unsynchronized_pool_resource
    {
        void* do_allocate(std::size_t bytes, std::size_t alignment) override
        {
            thread = std::this_thread::get_id();
            return unsynchronized_pool_resource::do_allocate(bytes, alignment);
        }

    public:
        std::thread::id thread = std::this_thread::get_id();
    } heap;
    resources.Mount(art);
    const ObjectPtr moss = resources.Load("Moss");
    const MemoryTracker tracker({.heap = &heap});
    resources.Preload(*moss).get();
    EXPECT_NE(heap.thread, std::this_thread::get_id());
    EXPECT_EQ(resources.Evict(*moss), 2000U);
}

TEST_F(Packages, GiveAServerNothingThatIsForOthers)
{
    ResourceManager server({.roles = Roles::Server});
    server.Mount(town);
    std::filesystem::rename(art, folder.GetPath() / "away");
    EXPECT_EQ(server.Load<Thing>("Shed")->look, nullptr);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = server.Load("House"); }, {"Town.wmpk: ", "Art.wmpk"}));
    std::filesystem::rename(folder.GetPath() / "away", folder.GetPath() / "ART.wmpk");
    EXPECT_EQ(server.Load<Thing>("House")->notes, "");
    EXPECT_TRUE(ThrowsError([&] { std::ignore = server.Load("Grid"); }, {"'Grid'", "other roles"}));
    EXPECT_TRUE(ThrowsError([&] { server.SavePackage(town); }, {"Town.wmpk: ", "would lose data"}));
}

TEST_F(Packages, KnowAResourceByItsNameAndClass)
{
    resources.Mount(art);
    const auto needy = Make<Needy>();
    resources.Add("More", "brick", needy);
    EXPECT_EQ(resources.Load<Needy>("Brick"), needy);
    EXPECT_EQ(resources.Load<Thing>("Brick")->value, 7);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = resources.Load("Brick"); }, {"both a Thing and a Needy"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = resources.Load<Needy>("Moss"); }, {"is a Thing", "not a Needy"}));
    EXPECT_TRUE(ThrowsError([&] { std::ignore = resources.Load("Tile"); }, {"'Tile'", "'Art', 'More'"}));
    EXPECT_TRUE(ThrowsError([&] { resources.Add("More", "MOSS", Make<Thing>()); }, {"'MOSS'", "'Art' has one"}));
    EXPECT_TRUE(ThrowsError([&] { resources.Add("../Up", "Tile", needy); }, {"'../Up' cannot be the name"}));

    std::filesystem::copy(art, folder.GetPath() / "Copy.wmpk");
    EXPECT_TRUE(ThrowsError([&] { resources.Mount(folder.GetPath() / "Copy.wmpk"); }, {"Copy.wmpk", "'Art' too"}));
    EXPECT_EQ(resources.Mount(art).resources.size(), 3U);
    resources.Unmount("art");
    EXPECT_EQ(resources.Mount(folder.GetPath() / "Copy.wmpk").fingerprint, VerifyPackage(art).fingerprint);
}

TEST_F(Packages, RefuseEveryCutAndFlippedByte)
{
    Bytes bytes = ReadFile(town);
    const std::filesystem::path bad = folder.GetPath() / "Bad.wmpk";
    const auto refuses = [&](std::span<const std::byte> contents) {
        WriteFile(bad, contents);
        const auto use = [&] {
            ResourceManager own;
            own.Mount(bad);
            own.Preload(*own.Load("House")).get();
        };
        return ThrowsError(use, {"Bad.wmpk: "}) &&
               ThrowsError([&] { std::ignore = VerifyPackage(bad); }, {"Bad.wmpk: "});
    };
    for (std::size_t i = 0; i < bytes.size(); ++i)
    {
        ASSERT_TRUE(refuses(std::span(bytes).first(i))) << i;
        bytes[i] ^= std::byte{0x10};
        ASSERT_TRUE(refuses(bytes)) << i;
        bytes[i] ^= std::byte{0x10};
    }
    EXPECT_TRUE(ThrowsError([&] { InStream().Load(town); }, {"this is a resource package", ".wmof"}));
}

TEST_F(Packages, NameAResourceThatAnotherHasLost)
{
    {
        ResourceManager builder;
        builder.Add("Art", "Tile", Make<Thing>());
        builder.SavePackage(art);
    }
    resources.Mount(town);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = resources.Load("House"); },
                            {"Town.wmpk: it needs the Thing 'Brick', which the package 'Art' lacks"}));
    EXPECT_EQ(Thing::msAlive, 0);
}
} // namespace
} // namespace wm::test
