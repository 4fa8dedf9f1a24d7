#pragma once

#include "Support/TestSupport.h"

namespace wm
{
class ConsoleApplication;
}

namespace wm::test
{
struct Outcome
{
    int status = -1;
    std::string output;
    std::string errors;
};

/// Runs `application` in this process.
Outcome RunApplication(ConsoleApplication& application, const std::vector<std::string>& arguments);

/// Holds if the program ended with `status` and one line on stderr, which has `words`.
testing::AssertionResult Failed(const Outcome& outcome, int status, std::string_view words);

/// Polls `condition` until it holds, or for a minute.
bool Eventually(const std::function<bool()>& condition);

/// A child process, which is ended with this object.
class Process
{
public:
    /// The first word is a path, or is looked for on the PATH. The child sees no display but `display`.
    explicit Process(std::vector<std::string> command, const std::string& display = {});
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// What it has written so far.
    [[nodiscard]] std::string GetOutput() const;
    /// The status is -1 if it crashed or did not end.
    Outcome Wait();

private:
    ScratchFolder mFolder;
    int mId = 0; ///< 0 once it has ended.
};

/// One of the project's programs; empty if they are not built.
std::string FindProgram(std::string_view name);

/// Writes an unlit glTF square that faces +Z and reaches `half` from the origin. Its quarters are red (top left), green
/// (top right), blue (bottom left) and a grey of 188. A camera named "Side" is at twice `half` in x and z, facing -Z.
std::string WriteQuarters(const ScratchFolder& folder, float half = 1.0f);
} // namespace wm::test

#define WM_SKIP_WITHOUT_PROGRAMS()                                                                                     \
    if (::wm::test::FindProgram("wmviewer").empty())                                                                   \
    GTEST_SKIP() << "WILDMERE_PROGRAMS is off"
