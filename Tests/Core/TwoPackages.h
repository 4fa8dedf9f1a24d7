#pragma once

#include "Things.h"

namespace wm::test
{
/// Art has "Brick" (1,000 bytes), "Moss" (2,000) and "Grid" (for the editor). Town has "House", which has 300 bytes,
/// a part, and a link to "Brick"; and "Shed", which looks like "Moss" and has a link to the house's part.
class Packages : public ThingTest
{
protected:
    Packages()
    {
        ResourceManager builder;
        const ThingPtr brick = MakeBulky("brick", 1000, 1);
        const ThingPtr moss = MakeBulky("moss", 2000, 2);
        const ThingPtr house = MakeBulky("house", 300, 3);
        const auto shed = Make<Thing>("shed");
        brick->value = 7;
        house->link = brick;
        house->parts = {Make<Thing>("door")};
        house->notes = "paint it";
        shed->look = moss;
        shed->link = house->parts[0];
        builder.Add("Art", "Moss", moss, Roles::Client | Roles::Editor);
        builder.Add("Art", "Brick", brick);
        builder.Add("Art", "Grid", Make<Thing>(), Roles::Editor);
        builder.Add("Town", "House", house);
        builder.Add("Town", "Shed", shed);
        builder.SavePackage(town);
        builder.SavePackage(art);
    }

    const std::filesystem::path art = folder.GetPath() / "Art.wmpk";
    const std::filesystem::path town = folder.GetPath() / "Town.wmpk";
    std::vector<std::string> report;
    ResourceManager resources{{.report = &report}};
};
} // namespace wm::test
