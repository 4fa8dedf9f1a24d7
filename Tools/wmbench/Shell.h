#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace bench
{
/// An empty folder that is removed with this object.
class TemporaryFolder
{
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    [[nodiscard]] const std::filesystem::path& GetPath() const noexcept { return mPath; }

private:
    std::filesystem::path mPath;
};

/// Runs a program, which is the first argument, and returns its standard output. Nothing if it fails or is missing.
[[nodiscard]] std::optional<std::string> RunProgram(const std::vector<std::string>& arguments);

/// Throws Error if the label is not there.
[[nodiscard]] double ReadNumberAfter(const std::string& output, std::string_view label);

/// For this process, and those that it starts.
void SetVariable(const char* name, const std::string& value);
} // namespace bench
