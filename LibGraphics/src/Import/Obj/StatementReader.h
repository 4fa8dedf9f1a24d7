#pragma once

#include "Import/Model/ImportContext.h"

namespace wm::obj
{
/// Splits the text of an OBJ or MTL file into statements, and those into words. Lines may end in any way, and a
/// backslash at the end of one continues it. What it returns lasts until the next statement.
class StatementReader
{
public:
    StatementReader(std::string_view text, std::string fileName, ImportContext& context);

    /// Moves to the next statement; false at the end of the file.
    [[nodiscard]] bool Next();
    [[nodiscard]] std::string_view GetKeyword() const noexcept { return mKeyword; }

    /// Empty at the end of the statement, or at a comment.
    std::string_view TakeWord() noexcept;
    [[nodiscard]] std::string_view PeekWord() const noexcept;
    /// The rest of the statement. A name may hold spaces and `#`, so only a `#` between spaces starts a comment.
    [[nodiscard]] std::string_view TakeName() noexcept;
    /// Reads the statement's remaining numbers, as many as fit, and returns how many it read. Throws Error for fewer
    /// than `least`, or for another word among them. They may be infinite, or not a number.
    std::size_t TakeNumbers(std::span<float> numbers, std::size_t least);

    /// Of the statement's first line, from 1.
    [[nodiscard]] std::uint32_t GetLine() const noexcept { return mLine; }
    [[nodiscard]] std::size_t GetBytesLeft() const noexcept { return mText.size(); }
    /// Whether the file stops in this statement, with no line end.
    [[nodiscard]] bool IsUnterminated() const noexcept { return mUnterminated; }

    [[nodiscard]] std::string GetPlace() const { return Format("{}:{}", mFileName, mLine); }
    [[noreturn]] void Fail(const std::string& cause) const;
    void Warn(ImportAction action, const std::string& cause) const;

private:
    [[nodiscard]] std::string_view TakeLine() noexcept;

    std::string_view mText;
    std::string mFileName;
    ImportContext* mContext;
    std::string mJoined;
    std::string_view mKeyword;
    std::string_view mRest;
    std::uint32_t mLine = 0;
    std::uint32_t mLinesRead = 0;
    bool mUnterminated = false;
    bool mHasDecimalCommas = false;
};

/// The whole of `word` as a decimal number, in no locale.
[[nodiscard]] std::optional<float> ParseNumber(std::string_view word) noexcept;
} // namespace wm::obj
