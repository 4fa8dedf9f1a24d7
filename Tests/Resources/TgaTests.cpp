#include "ImageFiles.h"

namespace wm::test
{
namespace
{
struct Targa
{
    int kind = 0, bits = 0, descriptor = 0;
    int firstEntry = 0, entries = 0, entryBits = 0;
    int height = 1;

    /// It is two texels wide, and has a name of one letter.
    [[nodiscard]] FileBytes With(std::initializer_list<int> paletteAndTexels) const
    {
        return ToBytes({1, entries > 0 ? 1 : 0, kind, firstEntry, 0, entries, 0, entryBits, 0, 0, 0, 0}) +
               ToBytes({2, 0, height, 0, bits, descriptor, 'x'}) + ToBytes(paletteAndTexels);
    }
    [[nodiscard]] FileBytes Read(std::initializer_list<int> paletteAndTexels) const
    {
        return GetTopLevel(*LoadWhole(With(paletteAndTexels)));
    }
};

TEST(Tga, RunsCrossRowsAndStartInAnyCorner)
{
    const auto read = [](int descriptor) {
        const FileBytes rgba =
            Targa{.kind = 11, .bits = 8, .descriptor = descriptor, .height = 2}.Read({0, 10, 0x81, 20, 0, 30});
        return FileBytes{rgba[0], rgba[4], rgba[8], rgba[12]};
    };
    EXPECT_EQ(read(0x00), ToBytes({20, 30, 10, 20}));
    EXPECT_EQ(read(0x10), ToBytes({30, 20, 20, 10}));
    EXPECT_EQ(read(0x20), ToBytes({10, 20, 20, 30}));
    EXPECT_EQ(read(0x30), ToBytes({20, 10, 30, 20}));
}

TEST(Tga, AlphaIsKeptUnlessItIsAFiller)
{
    EXPECT_EQ((Targa{2, 16, 1}.Read({0, 0xFC, 0x1F, 0})), ToBytes({255, 0, 0, 255, 0, 0, 255, 0}));
    EXPECT_EQ((Targa{2, 16, 0}.Read({0, 0xFC, 0x1F, 0})), ToBytes({255, 0, 0, 255, 0, 0, 255, 255}));
    EXPECT_EQ((Targa{2, 16, 1}.Read({0, 0x7C, 0x1F, 0})), ToBytes({255, 0, 0, 255, 0, 0, 255, 255}));
    EXPECT_EQ((Targa{2, 32, 0}.Read({1, 2, 3, 0, 4, 5, 6, 0})), ToBytes({3, 2, 1, 255, 6, 5, 4, 255}));
    EXPECT_EQ((Targa{2, 32, 0}.Read({1, 2, 3, 0, 4, 5, 6, 7})), ToBytes({3, 2, 1, 0, 6, 5, 4, 7}));
    EXPECT_EQ((Targa{2, 32, 8}.Read({1, 2, 3, 0, 4, 5, 6, 0})), ToBytes({3, 2, 1, 0, 6, 5, 4, 0}));
    EXPECT_EQ((Targa{3, 16, 8}.Read({1, 2, 3, 4})), ToBytes({1, 1, 1, 2, 3, 3, 3, 4}));
}

TEST(Tga, APaletteMayStartAnywhereOrGoUnused)
{
    const FileBytes expected = ToBytes({6, 5, 4, 255, 3, 2, 1, 255});
    EXPECT_EQ((Targa{1, 8, 0, 5, 2, 24}.Read({1, 2, 3, 4, 5, 6, 6, 5})), expected);
    EXPECT_EQ((Targa{1, 16, 0, 255, 2, 24}.Read({1, 2, 3, 4, 5, 6, 0, 1, 255, 0})), expected);
    EXPECT_EQ((Targa{2, 24, 0, 0, 1, 15}.Read({9, 9, 4, 5, 6, 1, 2, 3})), expected);
    EXPECT_TRUE(IsRefused(Targa{1, 8, 0, 5, 1, 24}.With({1, 2, 3, 5, 4}), "no colour 4"));
    EXPECT_TRUE(IsRefused(Targa{1, 8, 0, 5, 1, 24}.With({1, 2, 3, 5, 6}), "no colour 6"));
    EXPECT_TRUE(IsRefused(Targa{3, 1}.With({0}), "1-bit colours"));
}
} // namespace
} // namespace wm::test
