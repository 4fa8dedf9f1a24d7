#include "Support/TestSupport.h"

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <thread>

namespace wm::test
{
namespace fs = std::filesystem;

testing::AssertionResult ThrowsError(const std::function<void()>& action, std::initializer_list<std::string_view> words)
{
    try
    {
        action();
    }
    catch (const Error& error)
    {
        for (const std::string_view word : words)
        {
            if (std::string_view(error.what()).find(word) == std::string_view::npos)
                return testing::AssertionFailure() << "'" << word << "' is not in: " << error.what();
        }
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "no Error was thrown";
}

LogCatcher::LogCatcher()
    : mOld(SetLogHandler([this](LogLevel, std::string_view message) { mMessages.emplace_back(message); }))
{
}

std::ptrdiff_t LogCatcher::Count(std::string_view words) const
{
    return std::ranges::count_if(mMessages,
                                 [&](const std::string& each) { return each.find(words) != std::string::npos; });
}

testing::AssertionResult Failed(const Outcome& outcome, int status, std::string_view words)
{
    constexpr std::string_view unvalidated = "warning: nothing is validated"; // where the API's layer is not installed
    if (outcome.status == status && outcome.errors.find(words) != std::string::npos &&
        std::ranges::count(outcome.errors, '\n') == (outcome.errors.starts_with(unvalidated) ? 2 : 1))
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

fs::path GetSourceFolder()
{
    const char* folder = std::getenv("WILDMERE_SOURCE");
    return folder != nullptr ? folder : ".";
}

fs::path GetSharedFolder()
{
    const fs::path folder = GetSourceFolder() / "../shared";
    return fs::is_directory(folder / "corpus") ? folder : "";
}

ScratchFolder::ScratchFolder() : mPath(fs::temp_directory_path() / Format("wildmere-{:08x}", std::random_device()()))
{
    fs::create_directory(mPath);
}

ScratchFolder::~ScratchFolder()
{
    std::error_code ignored;
    fs::remove_all(mPath, ignored);
}

fs::path ScratchFolder::Write(std::string_view name, std::string_view contents) const
{
    fs::path file = mPath / PathFromUtf8(name);
    fs::create_directories(file.parent_path());
    WriteFile(file, std::as_bytes(std::span(contents)));
    return file;
}
} // namespace wm::test

int main(int argc, char** argv)
{
    testing::InitGoogleTest(&argc, argv);
    wm::SetAssertionHandler(
        [](const wm::AssertionFailure& failure) { throw wm::test::AssertionError(std::string(failure.message)); });
    return RUN_ALL_TESTS();
}
