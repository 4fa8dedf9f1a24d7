#include "Support/TestSupport.h"

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <cstdlib>
#include <random>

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

fs::path GetSharedFolder()
{
    const char* folder = std::getenv("WILDMERE_SHARED");
    return folder != nullptr && fs::is_directory(fs::path(folder) / "corpus") ? folder : "";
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
