#pragma once

#include "Import/WildMagic/Record.h"

namespace wm::wm5
{
/// Steps over a record's fields, and notes in it where each is.
class FieldReader
{
public:
    FieldReader(Cursor& cursor, Record& record, bool isFirstVersion) noexcept
        : mCursor(&cursor), mRecord(&record), mIsFirstVersion(isFirstVersion)
    {
    }

    /// Those of a class, after those of its bases.
    void Read(const ClassLayout& layout);

    void Bytes(std::string_view name, std::uint64_t count, std::size_t bytesEach = 1);
    /// Of four bytes each: floats, flags or integers.
    void Words(std::string_view name, std::uint64_t count = 1) { Bytes(name, count, 4); }
    /// Of four floats each.
    void Vectors(std::string_view name, std::uint64_t count = 1) { Bytes(name, count, 16); }
    /// Several fields, each of that many words.
    void Each(std::initializer_list<std::string_view> names, std::uint64_t words = 1);
    /// A count or an enum.
    std::uint64_t Number(std::string_view name, std::uint32_t most = INT32_MAX);
    void Links(std::string_view name, std::string_view linkedClass, std::uint64_t count = 1);
    /// A count, and that many links.
    void LinkList(std::string_view name, std::string_view linkedClass);
    void SkipTexts(std::string_view name, std::uint64_t count);
    /// Notes where a field starts that the caller then steps over with GetCursor.
    void Mark(std::string_view name) { Bytes(name, 0); }

    [[nodiscard]] Cursor& GetCursor() const noexcept { return *mCursor; }
    [[nodiscard]] const Record& GetRecord() const noexcept { return *mRecord; }
    [[nodiscard]] bool IsFirstVersion() const noexcept { return mIsFirstVersion; }

private:
    Cursor* mCursor;
    Record* mRecord;
    bool mIsFirstVersion;
};

struct ClassLayout
{
    std::string_view name; ///< Without "Wm5.".
    std::string_view base{};
    void (*read)(FieldReader& in) = nullptr; ///< The fields that it adds to its base's.
    bool isAbstract = false;
};

/// Null if the class is unknown.
[[nodiscard]] const ClassLayout* FindLayout(std::string_view name) noexcept;
} // namespace wm::wm5
