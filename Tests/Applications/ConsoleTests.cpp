#include "RunApplication.h"

namespace wm::test
{
namespace
{
class Tool : public ConsoleApplication
{
public:
    enum class Quality : std::uint8_t
    {
        Low,
        High
    };

    explicit Tool(std::function<void()> work = [] {}) : ConsoleApplication({}, "Does a job."), mWork(std::move(work))
    {
        commandLine.AddPositional("IN", in, "What to read");
        commandLine.AddPositional("[REST]", rest, "More");
        commandLine.AddFlag("--info", info, "Describe it");
        commandLine.AddOption("-s,--scale X", scale, "How large");
        commandLine.AddOption("--level N", level, "Which level");
        commandLine.AddOption("-D NAME=VALUE", defines, "Define");
        commandLine.AddList("--color R,G,B[,A]", color, 3, 4, "A colour");
        commandLine.AddChoice("--quality Q", quality, {{"low", Quality::Low}, {"high", Quality::High}}, "How well");
    }

    std::filesystem::path in;
    std::vector<std::string> rest;
    bool info = false;
    float scale = 1.0f;
    std::optional<std::uint8_t> level;
    std::vector<std::string> defines;
    std::vector<double> color;
    Quality quality = Quality::Low;

private:
    void Main() override { mWork(); }

    std::function<void()> mWork;
};

Outcome RunTool(const std::vector<std::string>& arguments, const std::function<void()>& work = [] {})
{
    Tool tool(work);
    return RunApplication(tool, arguments);
}

TEST(CommandLine, AbsentArgumentsKeepTheirValues)
{
    Tool tool;
    ASSERT_EQ(RunApplication(tool, {"Größe 1.obj"}).status, 0);
    EXPECT_EQ(tool.in, u8"Größe 1.obj");
    EXPECT_FALSE(tool.info);
    EXPECT_EQ(tool.scale, 1.0f);
    EXPECT_FALSE(tool.level);
    EXPECT_TRUE(tool.rest.empty() && tool.defines.empty() && tool.color.empty());
}

TEST(CommandLine, ReadsEachKindInBothSpellings)
{
    using Words = std::vector<std::string>;
    for (const Words& words : {Words{"--scale", "-.5e1", "-D", "A=1,2", "a", "--level", "255", "--color", "-1,+2,3.5",
                                     "-D", "B", "--info", "b", "--quality", "high", "c"},
                               Words{"a", "b", "c", "--scale=-5", "-DA=1,2", "--level=255", "--color=-1,2,3.5", "-DB",
                                     "--info", "--quality=high"}})
    {
        Tool tool;
        ASSERT_EQ(RunApplication(tool, words).errors, "");
        EXPECT_EQ(tool.in, "a");
        EXPECT_EQ(tool.rest, (Words{"b", "c"}));
        EXPECT_TRUE(tool.info);
        EXPECT_EQ(tool.scale, -5.0f);
        EXPECT_EQ(tool.level, 255);
        EXPECT_EQ(tool.defines, (Words{"A=1,2", "B"}));
        EXPECT_EQ(tool.color, (std::vector{-1.0, 2.0, 3.5}));
        EXPECT_EQ(tool.quality, Tool::Quality::High);
    }
}

TEST(CommandLine, TheLastOccurrenceCounts)
{
    Tool tool;
    ASSERT_EQ(RunApplication(tool, {"a", "-s", "2", "--scale=3", "--color=1,2,3,4", "--color=5,6,7"}).status, 0);
    EXPECT_EQ(tool.scale, 3.0f);
    EXPECT_EQ(tool.color, (std::vector{5.0, 6.0, 7.0}));
}

TEST(CommandLine, TwoDashesEndTheOptions)
{
    Tool tool;
    ASSERT_EQ(RunApplication(tool, {"--", "--info"}).status, 0);
    EXPECT_EQ(tool.in, "--info");
    EXPECT_FALSE(tool.info);
}

TEST(ConsoleApplication, AWrongCallExitsWith2AndNamesTheArgument)
{
    const auto never = [] { ADD_FAILURE() << "Main ran"; };
    EXPECT_TRUE(Failed(RunTool({}, never), 2, "IN"));
    EXPECT_TRUE(Failed(RunTool({""}, never), 2, "IN"));
    EXPECT_TRUE(Failed(RunTool({"a", "--nonsense"}, never), 2, "--nonsense"));
    EXPECT_TRUE(Failed(RunTool({"a", "--level"}, never), 2, "--level"));
    EXPECT_TRUE(Failed(RunTool({"a", "--quality=best"}, never), 2, "'best' is not one of low, high"));
    for (const char* level : {"256", "-1", "1.5", "1x", "", "99999999999999999999"})
        EXPECT_TRUE(Failed(RunTool({"a", "--level", level}, never), 2, "--level")) << level;
    for (const char* scale : {"nan", "inf", "1e39", "1,5", "+-1", "big"})
        EXPECT_TRUE(Failed(RunTool({"a", "--scale", scale}, never), 2, "--scale")) << scale;
    for (const char* color : {"1,2", "1,2,3,4,5", "1,,3", "1,2,3,", "red"})
        EXPECT_TRUE(Failed(RunTool({"a", "--color", color}, never), 2, "--color")) << color;
}

TEST(ConsoleApplication, HelpAndVersionNeedNoOtherArgument)
{
    const auto never = [] { ADD_FAILURE() << "Main ran"; };
    const Outcome help = RunTool({"--help"}, never);
    EXPECT_EQ(help.status, 0);
    for (const char* words : {"Does a job.", "Usage: game", "--color R,G,B[,A]", "What to read"})
        EXPECT_NE(help.output.find(words), std::string::npos) << words;

    const Outcome version = RunTool({"--version"}, never);
    EXPECT_EQ(version.status, 0);
    EXPECT_TRUE(version.output.starts_with("game (Wildmere) ")) << version.output;
}

TEST(ConsoleApplication, AFailureIsOneMessage)
{
    const Outcome failed = RunTool({"a"}, [] { throw Error("Toon.fx:3: error: no {}"); });
    EXPECT_EQ(failed.status, 1);
    EXPECT_EQ(failed.errors, "Toon.fx:3: error: no {}\n");
    EXPECT_EQ(failed.output, "");

    EXPECT_TRUE(Failed(RunTool({"a"}, [] { throw std::bad_alloc(); }), 1, "game: out of memory"));
    EXPECT_TRUE(Failed(RunTool({"a"}, [] { throw std::range_error("too far"); }), 1, "game: too far"));
    EXPECT_TRUE(Failed(RunTool({"a"}, [] { throw UsageError("give OUT"); }), 2, "game: give OUT"));
}
} // namespace
} // namespace wm::test
