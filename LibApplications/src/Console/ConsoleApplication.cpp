#include <Wildmere/Applications/ConsoleApplication.h>

#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/ObjectSystems/InitTerm.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>

#if defined(_WIN32)
#include <windows.h>
#endif

namespace wm
{
namespace
{
constexpr int gExitFailed = 1;
constexpr int gExitWrongCall = 2;

/// In UTF-8. Windows gives `main` its arguments in a code page that lacks most letters, so those are fetched again.
std::vector<std::string> GetWords(int argc, const char* const* argv)
{
    std::vector<std::string> words(argv, argv + argc);
#if defined(_WIN32)
    if (__argv == nullptr || !std::ranges::equal(words, std::span(__argv, static_cast<std::size_t>(__argc))))
        return words;
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int i = 0; count == argc && i < count; ++i)
        words[static_cast<std::size_t>(i)] = Format("{}", std::filesystem::path(wide[i]));
    LocalFree(static_cast<void*>(wide));
#endif
    return words;
}
} // namespace

ConsoleApplication::ConsoleApplication(std::string name, std::string summary)
    : commandLine(std::move(name), std::move(summary))
{
}

int ConsoleApplication::Run(int argc, const char* const* argv)
{
    const std::vector<std::string> words = GetWords(argc, argv);
    if (commandLine.GetProgram().empty() && argc > 0)
        commandLine.SetProgram(Format("{}", PathFromUtf8(words.front()).stem()));
    const char* const program = commandLine.GetProgram().c_str();
    try
    {
        if (const std::optional<std::string> answer = commandLine.Parse(std::span(words).subspan(argc > 0 ? 1 : 0)))
            std::fputs(answer->c_str(), stdout);
        else
        {
            CheckArguments();
            const InitTerm subsystems;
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
