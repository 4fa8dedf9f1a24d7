#pragma once

#include "Import/WildMagic/Cursor.h"
#include <Wildmere/Graphics/SceneGraph/Transform.h>

#include <deque>
#include <vector>

namespace wm::wm5
{
struct ClassLayout;
class Record;

/// A file's records, in the order of their ids, which start at 1.
using Records = std::deque<Record>;

/// One object of a .wmof: where each of its fields lies, under the names that ClassLayouts.cpp gives them. The getters
/// throw Error for a number that is not finite.
class Record
{
public:
    struct Field
    {
        std::string_view name;
        std::size_t offset = 0, bytes = 0;
        std::string_view linkedClass{}; ///< If it holds links, what they must lead to.
    };

    /// It starts where `start` is, and is one of `all`.
    Record(const Cursor& start, const ClassLayout& layout, const Records& all) noexcept
        : mStart(start), mLayout(&layout), mAll(&all)
    {
    }

    [[nodiscard]] std::string_view GetClass() const noexcept;
    /// Whether it is of that class, or of one derived from it.
    [[nodiscard]] bool Is(std::string_view className) const noexcept;
    [[nodiscard]] bool Has(std::string_view field) const noexcept;

    [[nodiscard]] Cursor Open(std::string_view field) const { return mStart.At(Find(field).offset); }
    [[nodiscard]] std::span<const std::byte> GetBytes(std::string_view field) const;
    [[nodiscard]] std::uint32_t GetNumber(std::string_view field, std::size_t index = 0) const;
    [[nodiscard]] bool GetFlag(std::string_view field, std::size_t index = 0) const;
    [[nodiscard]] float GetFloat(std::string_view field, std::size_t index = 0) const;
    [[nodiscard]] double GetDouble(std::string_view field) const;
    /// The first three numbers of a group of four.
    [[nodiscard]] Float3 GetFloat3(std::string_view field, std::size_t group = 0) const;
    [[nodiscard]] Float4 GetFloat4(std::string_view field, std::size_t group = 0) const;
    [[nodiscard]] std::vector<float> GetFloats(std::string_view field) const;
    [[nodiscard]] HMatrix GetMatrix(std::string_view field) const;
    [[nodiscard]] Transform GetTransform(std::string_view field) const;

    /// Null for a null link, or one beyond the list.
    [[nodiscard]] const Record* GetLink(std::string_view field, std::size_t index = 0) const;
    [[nodiscard]] std::vector<const Record*> GetLinks(std::string_view field) const;
    /// Throws Error if it is null.
    [[nodiscard]] const Record& RequireLink(std::string_view field, std::size_t index = 0) const;

    /// "Ship.wmof: offset 14: the Node 'Hull'".
    [[nodiscard]] std::string Describe() const;
    [[noreturn]] void Fail(std::string_view field, std::string_view cause) const;

    /// As Cursor::Blame, with the record's offset.
    template <class Action>
    auto Blame(const Action& action) const // NOLINT(*-nodiscard): the action may return nothing
    {
        return mStart.Blame(mStart.GetOffset(), action);
    }

    std::string name;
    bool isRoot = false;
    std::vector<Field> fields;

private:
    [[nodiscard]] const Field& Find(std::string_view field) const;

    Cursor mStart;
    const ClassLayout* mLayout;
    const Records* mAll;
};
} // namespace wm::wm5
