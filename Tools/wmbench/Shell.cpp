#include "Shell.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#include <cstdio>
#include <cstdlib>
#include <random>

#if defined(_WIN32)
#define popen _popen   // NOLINT(readability-identifier-naming)
#define pclose _pclose // NOLINT(readability-identifier-naming)
#endif

namespace bench
{
namespace
{
std::string MakeCommand(const std::vector<std::string>& arguments)
{
    std::string command;
#if defined(_WIN32)
    for (const std::string& argument : arguments)
        command += '"' + argument + "\" ";
    return '"' + command + '"'; // the shell takes one pair off
#else
    for (const std::string& argument : arguments)
    {
        command += '\'';
        for (const char letter : argument)
            command += letter == '\'' ? R"('\'')" : std::string(1, letter);
        command += "' ";
    }
    return command;
#endif
}
} // namespace

TemporaryFolder::TemporaryFolder()
    : mPath(std::filesystem::temp_directory_path() / wm::Format("wmbench-{:08x}", std::random_device()()))
{
    std::filesystem::create_directory(mPath);
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(mPath, ignored);
}

std::optional<std::string> RunProgram(const std::vector<std::string>& arguments)
{
    std::FILE* const pipe = popen(MakeCommand(arguments).c_str(), "r"); // NOLINT(*-command-processor): it is quoted
    if (pipe == nullptr)
        return std::nullopt;
    std::string output;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;)
        output += static_cast<char>(letter);
    return pclose(pipe) == 0 ? std::optional(output) : std::nullopt;
}

double ReadNumberAfter(const std::string& output, std::string_view label)
{
    const std::size_t found = output.find(label);
    if (found == std::string::npos)
        throw wm::Error("the program did not print '{}'", label);
    return std::stod(output.substr(found + label.size()));
}

void SetVariable(const char* name, const std::string& value)
{
#if defined(_WIN32)
    _putenv_s(name, value.c_str());
#else
    setenv(name, value.c_str(), 1);
#endif
}
} // namespace bench
