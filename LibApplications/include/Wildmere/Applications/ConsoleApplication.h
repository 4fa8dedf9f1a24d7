#pragma once

#include <Wildmere/Applications/CommandLine.h>

namespace wm
{
/// A program with a command line. A subclass adds its arguments to `commandLine` in its constructor, and does its work
/// in Main.
class ConsoleApplication
{
public:
    ConsoleApplication(const ConsoleApplication&) = delete;
    ConsoleApplication& operator=(const ConsoleApplication&) = delete;
    virtual ~ConsoleApplication() = default;

    /// Reads the arguments, which are `main`'s or else UTF-8, and calls Main. Returns the exit status: 0, or after one
    /// message on stderr, 2 for a UsageError and 1 for any other exception or for output that could not be written.
    [[nodiscard]] int Run(int argc, const char* const* argv);

protected:
    /// `name` and `summary` head the help. With no name, that of the program's file is used.
    explicit ConsoleApplication(std::string name = {}, std::string summary = {});

    /// Called once the arguments are read, before anything else. Throws UsageError if they do not go together.
    virtual void CheckArguments() const {}
    /// Fails by throwing.
    virtual void Main() = 0;

    CommandLine commandLine;
};
} // namespace wm
