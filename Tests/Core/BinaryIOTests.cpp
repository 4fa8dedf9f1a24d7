#include "Things.h"

#include <algorithm>

#if defined(__unix__)
#include <csignal>
#include <sys/resource.h>
#endif

namespace wm::test
{
namespace
{
using Files = ThingTest;

static_assert(SwapBytes(std::uint32_t{0x11223344}) == 0x44332211 && SwapBytes(SwapBytes(1.5)) == 1.5);

void WriteNumbers(BinaryIO& output)
{
    output.Write(std::uint16_t{0});
    output.Write(1.0f);
    const std::array<std::int16_t, 2> pair{-2, 0x0304};
    output.Write(std::span(pair));
    output.SetPosition(0);
    output.Write(std::uint16_t{0x0102});
}

constexpr std::array<std::uint8_t, 10> gBigNumbers{1, 2, 0x3F, 0x80, 0, 0, 0xFF, 0xFE, 3, 4};
constexpr std::array<std::uint8_t, 10> gLittleNumbers{2, 1, 0, 0, 0x80, 0x3F, 0xFE, 0xFF, 4, 3};

void ReadNumbers(BinaryIO& input)
{
    EXPECT_EQ(input.Read<std::uint16_t>(), 0x0102);
    EXPECT_EQ(input.Read<float>(), 1.0f);
    EXPECT_TRUE(ThrowsError([&] { std::ignore = input.Read<double>(); }, {input.GetName(), "cut short", "byte 6"}));
    std::array<std::int16_t, 2> pair{};
    input.Read(std::span(pair));
    EXPECT_EQ(pair, (std::array<std::int16_t, 2>{-2, 0x0304}));
    EXPECT_TRUE(ThrowsError([&] { input.SetPosition(11); }, {"beyond its 10 bytes"}));
    input.SetPosition(2);
    EXPECT_EQ(input.Read<float>(), 1.0f);
}

TEST_F(Files, AndBuffersAreWrittenAndReadInEitherByteOrder)
{
    for (const Endian order : {Endian::little, Endian::big})
    {
        const auto expected = std::as_bytes(std::span(order == Endian::big ? gBigNumbers : gLittleNumbers));
        BufferIO buffer(order);
        WriteNumbers(buffer);
        EXPECT_TRUE(std::ranges::equal(buffer.TakeBytes(), expected));
        BufferIO borrowed(expected, "numbers", order);
        ReadNumbers(borrowed);

        const std::filesystem::path path = folder.GetPath() / "numbers.bin";
        FileIO output(path, FileIO::Mode::Write, order);
        WriteNumbers(output);
        output.Commit();
        EXPECT_TRUE(std::ranges::equal(ReadFile(path), expected));
        FileIO input(path, FileIO::Mode::Read);
        input.SetByteOrder(order);
        ReadNumbers(input);
    }
}

TEST_F(Files, ThatAreNotCommittedLeaveTheOldOneAndNothingElse)
{
    const std::filesystem::path path = folder.Write("old.bin", "old");
    FileIO(path, FileIO::Mode::Write).Write(1.0);
    EXPECT_EQ(ReadFile(path).size(), 3U);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.GetPath()), {}), 1);
}

TEST_F(Files, ThatAreOpenCanBeReplacedAndStillGiveTheirOldBytes)
{
    const std::filesystem::path path = folder.Write("open.bin", std::string(100'000, 'a'));
    FileIO input(path, FileIO::Mode::Read);
    WriteFile(path, Bytes(2));
    EXPECT_EQ(ReadFile(path), Bytes(2));
    input.SetPosition(50'000);
    EXPECT_EQ(input.Read<char>(), 'a');
}

#if defined(__unix__)
/// At 64 kB the process is killed by a signal or, if it ignores that, the write fails as on a full disk.
[[noreturn]] void SaveTooMuch(const std::filesystem::path& path, void (*onSignal)(int))
{
    const rlimit noCore{};
    const rlimit small{65536, 65536};
    setrlimit(RLIMIT_CORE, &noCore);
    setrlimit(RLIMIT_FSIZE, &small);
    std::signal(SIGXFSZ, onSignal);
    OutStream stream;
    stream.Insert(MakeBulky("large", 100'000));
    std::_Exit(ThrowsError([&] { stream.Save(path); }, {"Level.wmof: cannot write"}) ? 1 : 0);
}

TEST_F(Files, ASaveThatFailsOrIsKilledLeavesTheOldOneWhole)
{
    GTEST_FLAG_SET(death_test_style, "fast"); // so that the child has this folder
    const std::filesystem::path path = folder.GetPath() / "Level.wmof";
    const Bytes old = Save(MakeBulky("old", 10));
    WriteFile(path, old);
    EXPECT_EXIT(SaveTooMuch(path, SIG_IGN), testing::ExitedWithCode(1), "");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.GetPath()), {}), 1);
    EXPECT_EXIT(SaveTooMuch(path, SIG_DFL), testing::KilledBySignal(SIGXFSZ), "");
    EXPECT_EQ(ReadFile(path), old);
}
#endif
} // namespace
} // namespace wm::test
