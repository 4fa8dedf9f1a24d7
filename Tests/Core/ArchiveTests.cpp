#include "Things.h"

#include <algorithm>
#include <deque>
#include <list>
#include <map>
#include <set>
#include <unordered_map>
#include <unordered_set>

namespace foreign
{
struct Point
{
    float x = 0.0f;
    bool operator==(const Point&) const = default;
};

void Serialize(wm::Archive& archive, Point& point)
{
    archive(point.x);
}
} // namespace foreign

namespace wm::test
{
namespace
{
struct Record
{
    bool flag = false;
    LogLevel level = LogLevel::Info;
    double real = 0.0;
    std::string text;
    std::vector<std::uint16_t> numbers;
    std::vector<bool> bits;
    std::deque<std::string> words;
    std::list<foreign::Point> points;
    std::array<std::optional<std::int32_t>, 2> maybe;
    std::map<Name, std::pair<char, float>> named;
    std::multiset<std::int8_t> repeats;
    std::unordered_map<std::string, std::tuple<bool, std::u16string>> hashed;
    std::variant<std::monostate, std::int64_t, std::string> either;
    std::filesystem::path path;
    Table<std::uint8_t, 2, 2> table;

    void Fields(auto& visit)
    {
        visit(flag, level, real, text, numbers, bits, words, points, maybe, named, repeats, hashed, either, path,
              table);
    }
    bool operator==(const Record&) const = default;
};

Record MakeRecord()
{
    return {true,
            LogLevel::Error,
            -2.5,
            "text",
            {1, 2, 3},
            {true, false, true},
            {"", "word"},
            {{0.5f}, {-1.0f}},
            {7, std::nullopt},
            {{"Key", {'k', 2.0f}}},
            {4, 4, -1},
            {{"a", {true, u"wide"}}, {"b", {false, u""}}},
            "or",
            "folder/file.png",
            {{1, 2, 3, 4}}};
}

Bytes SaveValues(auto&&... values)
{
    ByteWriter writer;
    writer(values...);
    return {writer.GetBytes().begin(), writer.GetBytes().end()};
}

Bytes MakeBytes(std::initializer_list<int> values)
{
    Bytes bytes;
    for (const int value : values)
        bytes.push_back(static_cast<std::byte>(value));
    return bytes;
}

TEST(Archive, WritesLittleEndianWithCompactCounts)
{
    EXPECT_EQ(SaveValues(std::uint16_t{0x1234}, true, std::string("hi")), MakeBytes({0x34, 0x12, 1, 2, 'h', 'i'}));
    Bytes three = SaveValues(std::string(624485, 'x')); // the example in DWARF's account of LEB128
    three.resize(4);
    EXPECT_EQ(three, MakeBytes({0xE5, 0x8E, 0x26, 'x'}));
}

TEST(Archive, LoadsEveryKindOfValueOverWhatWasThere)
{
    const Bytes bytes = SaveValues(MakeRecord());
    Record loaded{.text = "a longer text",
                  .bits = {false},
                  .words = {"a", "b", "c"},
                  .maybe = {std::nullopt, 9},
                  .named = {{"old", {}}},
                  .either = 5};
    ByteReader reader(bytes);
    reader(loaded);
    EXPECT_TRUE(loaded == MakeRecord());
    EXPECT_EQ(loaded.named.begin()->first.GetText(), "Key");
    EXPECT_EQ(reader.GetRemaining(), 0U);
}

TEST(Archive, SavesAHashTableInTheOrderOfItsKeys)
{
    std::unordered_set<std::uint8_t> set(1000);
    set.insert({9, 200, 3, 77});
    EXPECT_EQ(SaveValues(set), MakeBytes({4, 3, 9, 77, 200}));
}

TEST(Archive, RefusesEveryTruncatedPrefixAndAFalseLength)
{
    const auto refuses = [](std::span<const std::byte> bytes, auto value, std::string_view cause = "cut short") {
        return ThrowsError([&] { ByteReader{bytes}(value); }, {cause});
    };
    const Bytes bytes = SaveValues(MakeRecord());
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_TRUE(refuses(std::span(bytes).first(size), Record())) << size;
    for (const Bytes& list :
         {MakeBytes({0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0x7F, 0}), MakeBytes({2, 5, 0})})
    {
        EXPECT_TRUE(refuses(list, std::vector<double>()));
        EXPECT_TRUE(refuses(list, std::vector<std::string>()));
        EXPECT_TRUE(refuses(list, Array2<double>()));
        EXPECT_TRUE(refuses(list, std::map<std::string, bool>()));
    }
    EXPECT_TRUE(refuses(Bytes(20, std::byte{0xFF}), std::string(), "no end"));
    EXPECT_TRUE(refuses(MakeBytes({2}), std::variant<bool, char>(), "cannot hold kind 2"));
}

struct Chain
{
    std::unique_ptr<Chain> next;

    void Serialize(Archive& archive) { archive(next); }
};

static_assert(!std::is_constructible_v<ByteReader, Bytes>, "it would borrow from a temporary");

void LoadInto(auto& value, const Bytes& bytes)
{
    ByteReader{bytes}(value);
}

TEST(Archive, LimitsTheDepthOfARecursiveValue)
{
    Chain chain;
    EXPECT_TRUE(ThrowsError([&] { LoadInto(chain, Bytes(1'000'000, std::byte{1})); }, {"nested more than 500"}));
    LoadInto(chain, MakeBytes({1, 1, 0}));
    EXPECT_EQ(SaveValues(chain), MakeBytes({1, 1, 0}));
}

template <std::uint32_t Current>
struct Settings
{
    float volume = 0.0f;

    void Serialize(Archive& archive)
    {
        archive.Check("SETS");
        if (archive.Version(Current) >= 2)
        {
            archive(volume);
            return;
        }
        auto percent = static_cast<std::uint8_t>(volume * 100.0f);
        archive(percent);
        volume = static_cast<float>(percent) / 100.0f;
    }
};

TEST(Archive, UpgradesAnOldValueAndRefusesANewerOneOrAWrongMark)
{
    Settings<2> upgraded;
    LoadInto(upgraded, SaveValues(Settings<1>{0.25f}));
    EXPECT_EQ(upgraded.volume, 0.25f);
    const auto newer = SaveValues(Settings<3>());
    EXPECT_TRUE(ThrowsError([&] { ByteReader{newer}(upgraded); }, {"version 3", "version 2"}));
    EXPECT_TRUE(ThrowsError([&] { LoadInto(upgraded, SaveValues(0.0)); }, {"'SETS' is missing"}));
}

TEST(Archive, SkipsASectionForOtherRolesEvenWithinAnother)
{
    const auto transfer = [](Archive& archive, std::array<std::int32_t, 3>& values) {
        archive.Only(Roles::Game, values[0], [&] { archive.Only(Roles::Server | Roles::Editor, values[1]); });
        archive(values[2]);
    };
    const auto pass = [&](Roles saving, Roles loading) {
        std::array saved{1, 2, 3};
        std::array loaded{0, 0, 0};
        ByteWriter writer(saving);
        transfer(writer, saved);
        ByteReader reader(writer.GetBytes(), loading);
        transfer(reader, loaded);
        return loaded;
    };
    EXPECT_EQ(pass(Roles::All, Roles::All), (std::array{1, 2, 3}));
    EXPECT_EQ(pass(Roles::All, Roles::Client), (std::array{1, 0, 3}));
    EXPECT_EQ(pass(Roles::Client, Roles::All), (std::array{1, 0, 3}));
    EXPECT_EQ(pass(Roles::All, Roles::Editor), (std::array{0, 0, 3}));
}

TEST(Archive, OfPlainValuesRefusesAReference)
{
    EXPECT_TRUE(ThrowsError([] { SaveValues(Make<Thing>()); }, {"plain values"}));
}
} // namespace
} // namespace wm::test
