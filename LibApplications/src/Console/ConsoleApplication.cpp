#include <Wildmere/Applications/ConsoleApplication.h>

#include <Wildmere/Core/InputOutput/File.h>

#include <cstdio>
#include <new>

namespace wm
{
namespace
{
constexpr int gExitFailed = 1;
constexpr int gExitWrongCall = 2;
} // namespace

ConsoleApplication::ConsoleApplication(std::string name, std::string summary)
    : commandLine(std::move(name), std::move(summary))
{
}

int ConsoleApplication::Run(int argc, const char* const* argv)
{
    if (commandLine.GetProgram().empty() && argc > 0)
        commandLine.SetProgram(Format("{}", PathFromUtf8(argv[0]).stem()));
    const char* const program = commandLine.GetProgram().c_str();
    try
    {
        const std::vector<std::string> arguments(argv + (argc > 0 ? 1 : 0), argv + argc);
        if (const std::optional<std::string> answer = commandLine.Parse(arguments))
            std::fputs(answer->c_str(), stdout);
        else
        {
            CheckArguments();
            Main();
        }
        if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
            throw Error("{}: cannot write to the standard output", program);
        return 0;
    }
    catch (const UsageError& error)
    {
        std::fprintf(stderr, "%s: %s (see --help)\n", program, error.what());
        return gExitWrongCall;
    }
    catch (const Error& error)
    {
        // It starts with a file and a line, where editors look for them.
        std::fprintf(stderr, "%s\n", error.what());
    }
    catch (const std::bad_alloc&)
    {
        std::fprintf(stderr, "%s: out of memory\n", program);
    }
    catch (const std::exception& error)
    {
        std::fprintf(stderr, "%s: %s\n", program, error.what());
    }
    return gExitFailed;
}
} // namespace wm
