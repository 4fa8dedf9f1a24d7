#include "TwoPackages.h"

namespace wm::test
{
namespace
{
TEST_F(Packages, AreCookedForSomeRoles)
{
    resources.Mount(art);
    const std::filesystem::path cooked = folder.Write("Server/Art.wmpk", "");
    resources.SavePackage(cooked, Roles::Server);
    const PackageInfo info = VerifyPackage(cooked);
    EXPECT_TRUE(info.resources.size() == 1 && info.resources[0].name == "Brick");
    EXPECT_EQ(info.bulkBytes, 1000U);
    EXPECT_NE(resources.FindLoaded("Grid"), nullptr);
    EXPECT_TRUE(ThrowsError([&] { resources.SavePackage(art, Roles::Server); }, {"Art.wmpk: ", "another folder"}));
}

TEST_F(Packages, AreSavedOverThemselvesToTheSameBytesOrWithChanges)
{
    const Bytes before = ReadFile(town);
    resources.Mount(town);
    resources.SavePackage(town);
    EXPECT_EQ(ReadFile(town), before);
    EXPECT_EQ(resources.GetResidentBytes(), 0U);

    ThingPtr house = resources.Load<Thing>("House");
    house->value = 12;
    resources.Add("Town", "Shed", MakeBulky("new shed", 10));
    resources.SavePackage(town);
    EXPECT_EQ(resources.Load("House"), house);
    EXPECT_TRUE(CountsUp(house->data, 300, 3));
    const Fingerprint saved = GetFingerprint(*std::exchange(house, nullptr));
    resources.Purge();
    EXPECT_EQ(Thing::msAlive, 0);
    EXPECT_EQ(GetFingerprint(*resources.Load("House")), saved);
    EXPECT_EQ(resources.Load("Shed")->GetName(), "new shed");
}

TEST_F(Packages, AreNamedAndNotStoredByASavedGame)
{
    resources.Mount(art);
    const auto player = Make<Thing>();
    player->link = resources.Load<Thing>("Moss");
    OutStream out(Roles::All, &resources);
    out.Insert(player);
    const Bytes saved = out.SaveToMemory();
    EXPECT_LT(saved.size(), 200U);
    InStream in({}, &resources);
    in.Load(saved, "Game.wmof");
    EXPECT_EQ(in.GetObjectAt<Thing>(0)->link, player->link);
    EXPECT_TRUE(ThrowsError([&] { Load(saved); }, {"Saved.wmof: ", "'Moss' of the package 'Art'", "ResourceManager"}));
}

Bytes SaveGame(const ThingPtr& world, const ResourceManager& resources)
{
    OutStream out(Roles::All, &resources);
    out.Insert(world);
    return out.SaveToMemory();
}

ThingPtr LoadGame(const Bytes& saved, ResourceManager& resources, Roles roles = Roles::All)
{
    InStream in({.roles = roles}, &resources);
    in.Load(saved, "Game.wmof");
    return in.GetObjectAt<Thing>(0);
}

TEST_F(Packages, AreLoadedForTheirManagersRolesWhateverASavedGamesAre)
{
    resources.Mount(town);
    const auto world = Make<Thing>();
    world->link = resources.Load<Thing>("House");
    const Bytes saved = SaveGame(world, resources);

    ResourceManager editor;
    ResourceManager server({.roles = Roles::Server});
    editor.Mount(town);
    server.Mount(town);
    EXPECT_EQ(LoadGame(saved, editor, Roles::Game)->link->notes, "paint it");
    EXPECT_EQ(LoadGame(saved, server)->link->notes, "");
}

TEST_F(Packages, GiveASavedGameOneCopyOfAResourceThatIsAlsoItsPart)
{
    resources.Mount(art);
    const auto world = Make<Thing>();
    world->link = world->parts.emplace_back(resources.Load<Thing>("Brick"));
    const ThingPtr loaded = Load(SaveGame(world, resources));
    EXPECT_EQ(loaded->link, loaded->parts[0]);
}

TEST_F(Packages, NameAModelsDependenciesSoThatASavedCloneStoresNone)
{
    const std::filesystem::path models = folder.GetPath() / "Models.wmpk";
    resources.Mount(art);
    const auto ship = Make<Thing>();
    ship->link = MakeBulky("hull", 5000);
    ship->link->link = resources.Load<Thing>("Brick");
    ship->parts = {Make<Thing>("mast")};
    ship->parts[0]->look = MakeBulky("Hull", 6000);
    ship->parts[0]->look->link = Make<Thing>();
    resources.AddWithDependencies("Models", "Ship", ship);
    resources.SavePackage(models);

    const auto list = [&] {
        std::string text;
        for (const PackageInfo::Entry& entry : VerifyPackage(models).resources)
            text += Format("{} {}, ", entry.name, entry.roles);
        return text;
    };
    EXPECT_EQ(list(), "Ship 7, Ship/hull 7, Ship/Hull#2 3, Ship/Thing 3, ");
    const Bytes saved = SaveGame(Clone(ship), resources);
    EXPECT_LT(saved.size(), 400U);
    ResourceManager later;
    later.Mount(models);
    EXPECT_TRUE(CountsUp(LoadGame(saved, later)->parts[0]->look->data, 6000));

    ship->parts.clear();
    resources.AddWithDependencies("Models", "Ship", ship);
    resources.SavePackage(models);
    EXPECT_EQ(list(), "Ship 7, Ship/hull 7, ");
}

TEST_F(Packages, ReplaceOneNameOfAnObjectThatHasTwo)
{
    resources.Mount(art);
    resources.Add("Art", "Tile", resources.Load("Brick"));
    resources.SavePackage(art);
    resources.Add("Art", "Tile", Make<Thing>("tile"));
    resources.SavePackage(art);
    resources.Purge();
    EXPECT_EQ(resources.Load("Brick")->GetName(), "brick");
    EXPECT_EQ(resources.Load("Tile")->GetName(), "tile");
}

TEST_F(Packages, GiveAReplacedResourcesUsersTheNewOneThoughTheyWereLoaded)
{
    resources.Mount(town);
    resources.Load<Thing>("House")->look = resources.Load<Thing>("Shed");
    resources.Add("Town", "Shed", Make<Thing>("new shed"));
    resources.Add("Art", "Brick", Make<Thing>("new brick"));
    for (const std::filesystem::path& file : {town, art, town})
        resources.SavePackage(file);
    resources.Purge();
    EXPECT_EQ(resources.Load<Thing>("House")->look->GetName(), "new shed");
    EXPECT_EQ(resources.Load<Thing>("House")->link->GetName(), "new brick");
}

TEST_F(Packages, StillNameOneThatWasMountedAgain)
{
    const Bytes before = ReadFile(town);
    resources.Mount(town);
    std::ignore = resources.Load("House");
    resources.Unmount("Art");
    resources.Mount(art);
    resources.SavePackage(town);
    EXPECT_EQ(ReadFile(town), before);
}
} // namespace
} // namespace wm::test
