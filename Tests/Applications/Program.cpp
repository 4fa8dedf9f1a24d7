#include "Program.h"

#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <thread>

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

Outcome RunApplication(ConsoleApplication& application, const std::vector<std::string>& arguments)
{
    std::vector<std::string> words{"folder/game"};
    words.insert(words.end(), arguments.begin(), arguments.end());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int status = application.Run(static_cast<int>(words.size()), ToPointers(words).data());
    return {status, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

testing::AssertionResult Failed(const Outcome& outcome, int status, std::string_view words)
{
    if (outcome.status == status && outcome.errors.find(words) != std::string::npos &&
        std::ranges::count(outcome.errors, '\n') == 1)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << outcome.status << ", and on stderr: " << outcome.errors;
}

bool Eventually(const std::function<bool()>& condition)
{
    using namespace std::chrono_literals;
    for (const auto end = std::chrono::steady_clock::now() + 60s; !condition(); std::this_thread::sleep_for(10ms))
        if (std::chrono::steady_clock::now() > end)
            return false;
    return true;
}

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

Outcome Process::Wait()
{
    int status = 0;
    const bool ended = Eventually([&] { return waitpid(mId, &status, WNOHANG) == mId; });
    if (ended)
        mId = 0;
    return {ended && WIFEXITED(status) ? WEXITSTATUS(status) : -1, GetOutput(), ReadText(mFolder.GetPath() / "errors")};
}

std::string FindProgram([[maybe_unused]] std::string_view name)
{
#ifdef WILDMERE_PROGRAM_FOLDER
    return Format("{}/{}", WILDMERE_PROGRAM_FOLDER, name);
#else
    return {};
#endif
}

std::string WriteQuarters(const ScratchFolder& folder, float half)
{
    const std::array<float, 12> corners{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    WriteFile(folder.GetPath() / "Quarter.bin", std::as_bytes(std::span(corners)));

    std::string materials;
    std::string meshes;
    int index = 0;
    for (const char* color : {"1, 0, 0", "0, 1, 0", "0, 0, 1", "0.5, 0.5, 0.5"})
    {
        const char* const comma = index == 0 ? "" : ",";
        materials += Format(R"({}{{"pbrMetallicRoughness": {{"baseColorFactor": [{}, 1]}}, "doubleSided": true,
                                   "extensions": {{"KHR_materials_unlit": {{}}}}}})",
                            comma, color);
        meshes += Format(R"({}{{"primitives": [{{"attributes": {{"POSITION": 0}}, "mode": 5, "material": {}}}]}})",
                         comma, index++);
    }
    const std::string text = Format(R"({{"asset": {{"version": "2.0"}}, "extensionsUsed": ["KHR_materials_unlit"],
        "scene": 0, "scenes": [{{"nodes": [0]}}], "materials": [{0}], "meshes": [{1}],
        "nodes": [{{"scale": [{2}, {2}, {2}], "children": [1, 2, 3, 4, 5]}},
                  {{"mesh": 0, "translation": [-1, 0, 0]}}, {{"mesh": 1}},
                  {{"mesh": 2, "translation": [-1, -1, 0]}}, {{"mesh": 3, "translation": [0, -1, 0]}},
                  {{"camera": 0, "name": "Side", "translation": [2, 0, 2]}}],
        "cameras": [{{"type": "perspective", "perspective": {{"yfov": 1.5707963, "znear": 0.5}}}}],
        "buffers": [{{"uri": "Quarter.bin", "byteLength": 48}}], "bufferViews": [{{"buffer": 0, "byteLength": 48}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3",
                        "min": [0, 0, 0], "max": [1, 1, 0]}}]}})",
                                    materials, meshes, half);
    return folder.Write("Quarters.gltf", text).string();
}
} // namespace wm::test
