#include "LevelTest.h"

#include <clocale>
#include <cstdlib>
#include <cstring>

namespace wm::test
{
namespace
{
/// It has a decimal comma, sorts "a" before "B", and has an upper case of its own.
constexpr const char* gContraryLocale = R"(LC_CTYPE
toupper (<U0069>,<U004A>)
END LC_CTYPE
LC_COLLATE
order_start forward
<U0061>
<U0042>
UNDEFINED
order_end
END LC_COLLATE
LC_NUMERIC
decimal_point ","
thousands_sep ""
grouping -1
END LC_NUMERIC
)";

class Locales : public LevelTest
{
protected:
    void SetUp() override
    {
        if (!UseContraryLocale())
            GTEST_SKIP() << "no locale with a decimal comma can be had";
    }

    void TearDown() override { std::setlocale(LC_ALL, mBefore.c_str()); }

    static bool IsContrary() { return *std::localeconv()->decimal_point == ',' && std::strcoll("a", "B") < 0; }

private:
    static bool UseContraryLocale()
    {
#ifdef _WIN32
        std::ignore = gContraryLocale;
        std::setlocale(LC_ALL, "German");
#else
        // Few machines have such a locale installed. Its status tells of the parts that are left out.
        const ScratchFolder folder;
        std::ignore = std::system(Format("localedef -c --quiet -i '{}' '{}'", folder.Write("Source", gContraryLocale),
                                         folder.GetPath() / "Contrary")
                                      .c_str());
        setenv("LOCPATH", folder.GetPath().c_str(), 1);
        std::setlocale(LC_ALL, "Contrary");
        unsetenv("LOCPATH");
#endif
        return IsContrary();
    }

    std::string mBefore = std::setlocale(LC_ALL, nullptr);
};

TEST_F(Locales, ScriptsAndSchemasDoNotFollowTheProgramsLocale)
{
    options.facts = MakeFacts(R"({"schemas": {"S": {"facts": {"n": {"type": "number", "default": 0.25}}}}})");
    EXPECT_EQ(Do(R"(Note(1.5 .. "", tostring(2.0), ("%.2f"):format(self.facts.n), tonumber("0,5"), "0.5" + 1, self.text)
                    Note("B" < "a", ("i\xE4"):upper() == "I\xE4")
                    for key in pairs { a = 1, B = 1 } do Note(key) end)",
                 "Properties { schema = 'S', text = 0.75 .. '' }"),
              "1.5 2.0 0.25 nothing 1.5 0.75 true true B a");
    EXPECT_TRUE(IsContrary());
    EXPECT_TRUE(Says(Do("error(1.5 .. '')"), {"1.5"}));
    EXPECT_TRUE(IsContrary());
}

TEST_F(Locales, WhatScriptsCallInTheGameKeepsTheProgramsLocale)
{
    const auto note = [this] { trace += IsContrary() ? " own" : " C"; };
    options.facts = MakeFacts(R"({"schemas": {"S": {"facts": {"n": {"type": "integer"}}}}})");
    options.functions["Ask"] = [&](Level& within) {
        note();
        within.ListActors().at(0)->Call("Inner");
        note();
    };
    const ActorPtr thing = StartThing(R"(Properties { schema = "S" }
        function Thing:Inner() Note(0.5 .. "") end
        function Thing:Outer() Ask() self.facts.n = 1 Note(1.5 .. "") end)");
    const Subscription listening = thing->GetFacts()->Subscribe([&](const FactChange&) { note(); });
    thing->Call("Outer");
    EXPECT_EQ(TakeTrace(), " own 0.5 own own 1.5");
}
} // namespace
} // namespace wm::test
