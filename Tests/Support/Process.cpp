#include "Support/Process.h"

#include <Wildmere/Core/InputOutput/File.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

namespace wm::test
{
namespace
{
std::string ReadText(const std::filesystem::path& file)
{
    const std::vector<std::byte> bytes = ReadFile(file);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::vector<char*> ToPointers(std::vector<std::string>& words)
{
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}
} // namespace

Process::Process(std::vector<std::string> command, const std::string& display)
{
    std::vector<std::string> variables;
    for (char** variable = environ; *variable; ++variable)
        if (const std::string_view text(*variable); !text.starts_with("DISPLAY=") && !text.starts_with("WAYLAND_"))
            variables.emplace_back(text);
    if (!display.empty())
        variables.push_back("DISPLAY=" + display);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, mFolder.Write("output", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, mFolder.Write("errors", "").c_str(), O_WRONLY, 0);
    const int failure = posix_spawnp(&mId, command.front().c_str(), &files, nullptr, ToPointers(command).data(),
                                     ToPointers(variables).data());
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0)
        throw Error("{}: {}", command.front(), std::generic_category().message(failure));
}

Process::~Process()
{
    if (mId == 0)
        return;
    kill(mId, SIGTERM);
    waitpid(mId, nullptr, 0);
}

std::string Process::GetOutput() const
{
    return ReadText(mFolder.GetPath() / "output");
}

std::string Process::GetErrors() const
{
    return ReadText(mFolder.GetPath() / "errors");
}

Outcome Process::Wait()
{
    int status = 0;
    const bool ended = Eventually([&] { return waitpid(mId, &status, WNOHANG) == mId; });
    if (ended)
        mId = 0;
    return {ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1, GetOutput(), GetErrors()};
}
} // namespace wm::test
