#include "Support/TestSupport.h"
#include <Wildmere/Core.h>

#include <locale>
#include <thread>

namespace wm::test
{
namespace
{
TEST(Format, TakesNumbersEnumsTextAndPaths)
{
    EXPECT_EQ(Format("{} {} {} {}", true, 'c', std::int8_t{-8}, std::uint8_t{200}), "true c -8 200");
    EXPECT_EQ(Format("{} {}", INT64_MIN, UINT64_MAX), "-9223372036854775808 18446744073709551615");
    EXPECT_EQ(Format("{} {} {}", 0.1f, 0.1, LogLevel::Error), "0.1 0.1 2");
    EXPECT_EQ(Format("{} {} {}", "a", std::string("b"), std::string_view("cd", 1)), "a b c");
    EXPECT_EQ(Format("{}", std::filesystem::path(u8"caf\u00E9.png")), "caf\xC3\xA9.png");
    EXPECT_EQ(Format("{1:.2f} {0:04x} {{}}", 255, 3.14159), "3.14 00ff {}");
}

TEST(Format, KeepsABadPatternInsteadOfThrowing)
{
    EXPECT_TRUE(Format("{} and {}", 1).starts_with("{} and {} [bad format: "));
}

TEST(Format, IgnoresTheLocale)
{
    struct DecimalComma : std::numpunct<char>
    {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new DecimalComma));
    EXPECT_EQ(Format("{}", 1234.5), "1234.5");
    std::locale::global(before);
}

TEST(Error, FormatsOnlyWhenGivenArguments)
{
    EXPECT_STREQ(Error("{}:{}: bad", "a.obj", 7).what(), "a.obj:7: bad");
    EXPECT_STREQ(Error("expected '{' or '{}'").what(), "expected '{' or '{}'");
}

TEST(Assert, EvaluatesItsMessageOnlyOnFailure)
{
    int evaluated = 0;
    const auto count = [&] { return ++evaluated; };
    WM_ASSERT(evaluated == 0, "{}", count());
    EXPECT_EQ(evaluated, 0);
}

TEST(Assert, TellsTheHandlerWhatFailedAndWhere)
{
    const AssertionHandler before = SetAssertionHandler([](const AssertionFailure& failure) {
        throw Error("{}:{}: {}: {}", failure.where.file_name(), failure.where.line(), failure.condition,
                    failure.message);
    });
    const int size = 3;
    const std::string place = Format("DiagnosticsTests.cpp:{}: ", std::source_location::current().line() + 1);
    const auto fail = [&] { WM_ASSERT(size > 4, "size is {}", size); };
    EXPECT_TRUE(ThrowsError(fail, {place, "size > 4: size is 3"}));
    SetAssertionHandler(before);
}

void FailUnder(AssertionHandler handler)
{
    SetAssertionHandler(handler);
    WM_ASSERT(1 + 1 == 3, "sums to {}", 2);
}

TEST(AssertDeathTest, LogsAndAbortsUnlessTheHandlerThrows)
{
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_DEATH(FailUnder(nullptr), "error: .*DiagnosticsTests.cpp:.*sums to 2");
    EXPECT_DEATH(FailUnder([](const AssertionFailure&) {}), "sums to 2");
}

TEST(Log, GoesToStderrWithoutAHandler)
{
    testing::internal::CaptureStderr();
    Log(LogLevel::Info, "{}%s", 1);
    Log(LogLevel::Warning, "{two}");
    Log(LogLevel::Error, "three");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "1%s\nwarning: {two}\nerror: three\n");
}

TEST(Log, CallsTheHandlerForOneMessageAtATime)
{
    std::vector<std::string> lines;
    const LogHandler before = SetLogHandler([&](LogLevel level, std::string_view text) {
        lines.emplace_back(text);
        if (level == LogLevel::Error)
            Log(LogLevel::Info, "from the handler");
    });
    Log(LogLevel::Error, "code {}", 5);
    EXPECT_EQ(lines, (std::vector<std::string>{"code 5", "from the handler"}));

    const auto chatter = [] {
        for (int i = 0; i < 1000; ++i)
            Log(LogLevel::Info, "{}", i);
    };
    std::thread other(chatter);
    chatter();
    other.join();
    EXPECT_EQ(lines.size(), 2002U);
    EXPECT_TRUE(SetLogHandler(before));
}

TEST(Log, AHandlerMayRemoveItself)
{
    auto state = std::make_shared<int>();
    const std::weak_ptr<int> watcher = state;
    bool aliveAfterRemoval = false;
    SetLogHandler([kept = std::move(state), &watcher, &aliveAfterRemoval](LogLevel, std::string_view) {
        const std::weak_ptr<int>& seen = watcher;
        bool& alive = aliveAfterRemoval;
        SetLogHandler({});
        alive = !seen.expired();
    });
    Log(LogLevel::Info, "once");
    EXPECT_TRUE(aliveAfterRemoval);
    EXPECT_TRUE(watcher.expired());
}

TEST(Time, CountsSeconds)
{
    const double start = GetTimeInSeconds();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
    EXPECT_GE(start, 0.0);
    EXPECT_GE(GetTimeInSeconds() - start, 0.019);
}
} // namespace
} // namespace wm::test
