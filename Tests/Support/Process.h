#pragma once

#include "Support/TestSupport.h"

namespace wm::test
{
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
    [[nodiscard]] std::string GetErrors() const;
    /// The status is -1 if it crashed or did not end.
    Outcome Wait();

private:
    ScratchFolder mFolder;
    int mId = 0; ///< 0 once it has ended.
};
} // namespace wm::test
