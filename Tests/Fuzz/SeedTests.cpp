#include "Support/TestSupport.h"
#include "Targets/Inputs.h"
#include "Targets/Target.h"
#include <Wildmere/Core.h>
#include <Wildmere/Graphics.h>

namespace wm::fuzz
{
namespace
{
class FuzzTarget : public testing::TestWithParam<std::size_t>
{
protected:
    test::LogCatcher log;
};

// A seed that is refused leads the fuzzer no further than the refusal.
TEST_P(FuzzTarget, AcceptsItsSeedsAndRefusesNonsense)
{
    const Target target = ListTargets().at(GetParam());
    const Seeds seeds = target.makeSeeds();
    EXPECT_FALSE(seeds.empty());
    for (std::size_t i = 0; i < seeds.size(); ++i)
        EXPECT_NO_THROW(target.read(seeds[i])) << "seed " << i;
    EXPECT_TRUE(test::ThrowsError([&] { target.read("? nonsense ?"); }, {"Fuzzed"}));
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzTarget, testing::Range(std::size_t{0}, ListTargets().size()),
                         [](const auto& each) { return std::string(ListTargets().at(each.param).name); });

// Not with the other image tests, as those run under a sanitizer that cannot read Exemptions.txt.
TEST(Findings, AJpegWhoseScanEndsEarlyIsRefusedByNameOrReadAtItsFullSize)
{
    Texture2D texture(TextureFormat::RGBA8Srgb, 9, 3);
    std::ranges::copy(ToBytes(MakeFiller(texture.GetByteCount())), texture.Edit().begin());
    const std::filesystem::path file = LocateScratch("Whole.jpg");
    SaveTexture(texture, file);
    const std::string whole = ToText(ReadFile(file));
    const std::size_t scan = whole.rfind("\xFF\xDA");
    ASSERT_LT(scan, whole.size());
    for (std::size_t end = scan; end < whole.size(); ++end)
    {
        const std::string cut = whole.substr(0, end) + "\xFF\xD9";
        try
        {
            const TexturePtr read = LoadTexture(ToBytes(cut), "Cut.jpg");
            EXPECT_EQ(std::pair(read->GetWidth(), read->GetHeight()), std::pair(9U, 3U)) << end;
        }
        catch (const Error& error)
        {
            EXPECT_NE(std::string_view(error.what()).find("Cut.jpg"), std::string_view::npos) << error.what();
        }
    }
}

TEST(Sealing, KeepsAWholeFileAndMendsTheChecksumsOfAChangedOne)
{
    for (const char* name : {"Everything.wmof", "Level.wmpk", "Painted.wmfx", "Quarters.wmtf"})
    {
        const std::string whole = ReadSource(Format("Tests/Streaming/Version1/{}", name));
        EXPECT_TRUE(ToText(Seal(whole)) == whole) << name;
    }
    std::string changed = ReadSource("Tests/Streaming/Version1/Paints.wmpk");
    ++changed.back();
    const std::filesystem::path file = LocateScratch("Changed.wmpk");
    WriteFile(file, ToBytes(changed));
    EXPECT_TRUE(test::ThrowsError([&] { std::ignore = VerifyPackage(file); }, {"damaged"}));
    WriteFile(file, Seal(changed));
    EXPECT_EQ(VerifyPackage(file).resources.size(), 1U);
}
} // namespace
} // namespace wm::fuzz
