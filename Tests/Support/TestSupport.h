#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Diagnostics/Log.h>

#include <gtest/gtest.h>

#include <filesystem>
#include <functional>
#include <initializer_list>

namespace wm::test
{
/// What a failed WM_ASSERT throws in tests.
class AssertionError : public std::logic_error
{
public:
    using std::logic_error::logic_error;
};

/// Holds if `action` throws a wm::Error whose text has each of `words`.
testing::AssertionResult ThrowsError(const std::function<void()>& action,
                                     std::initializer_list<std::string_view> words);

/// Collects what is logged while it lives.
class LogCatcher
{
public:
    LogCatcher();
    LogCatcher(const LogCatcher&) = delete;
    LogCatcher& operator=(const LogCatcher&) = delete;
    ~LogCatcher() { SetLogHandler(mOld); }

    /// The messages that have `words`.
    [[nodiscard]] std::ptrdiff_t Count(std::string_view words) const;

private:
    std::vector<std::string> mMessages;
    LogHandler mOld;
};

/// How a program ended.
struct Outcome
{
    int status = -1;
    std::string output;
    std::string errors;
};

/// Holds if the program ended with `status` and one line on stderr, which has `words`.
testing::AssertionResult Failed(const Outcome& outcome, int status, std::string_view words);

/// Polls `condition` until it holds, or for a minute.
bool Eventually(const std::function<bool()>& condition);

/// The project's root: what WILDMERE_SOURCE names, or else the working folder.
std::filesystem::path GetSourceFolder();
/// The folder of outside test data beside it; empty where that is absent.
std::filesystem::path GetSharedFolder();

/// An empty folder that is removed with this object.
class ScratchFolder
{
public:
    ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder();

    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return mPath; }

    /// Writes a file, with any folders that its name needs, and returns its path.
    std::filesystem::path Write(std::string_view name, std::string_view contents) const; // NOLINT(*-nodiscard)

private:
    std::filesystem::path mPath;
};
} // namespace wm::test

#define WM_SKIP_WITHOUT_SHARED_FOLDER()                                                                                \
    if (::wm::test::GetSharedFolder().empty())                                                                         \
    GTEST_SKIP() << "../shared is absent"
