#include <Wildmere/Applications/ConsoleApplication.h>
#include <Wildmere/Core/InputOutput/File.h>

#include <algorithm>
#include <iostream>

namespace
{
using namespace wm;

struct TemplateFile
{
    std::string_view name;
    std::string_view text;
};

constexpr auto gFiles = std::to_array<TemplateFile>({
#include "Template.inc"
    {".gitignore", "/build/\n"},
});
constexpr std::string_view gPlaceholder = "MyGame";

/// CMake's generators keep these for their own targets and files.
constexpr auto gReservedNames = std::to_array<std::string_view>(
    {"ALL_BUILD", "CMakeFiles", "INSTALL", "Makefile", "PACKAGE", "RUN_TESTS", "ZERO_CHECK", "all", "clean",
     "edit_cache", "help", "install", "package", "package_source", "preinstall", "rebuild_cache", "test"});

class NewProject final : public ConsoleApplication
{
public:
    NewProject() : ConsoleApplication("wmnewproject", "Writes a CMake project with one model and one effect.")
    {
        commandLine.AddPositional("NAME", mFolder, "The folder to make, after which the program is named");
    }

private:
    void CheckArguments() const override
    {
        const std::string name = GetName();
        const auto isLetter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
        const auto isAllowed = [&](char c) { return isLetter(c) || (c >= '0' && c <= '9') || c == '_' || c == '-'; };
        if (name.empty() || !isLetter(name.front()) || !std::ranges::all_of(name, isAllowed))
            throw UsageError("'{}' cannot name a program: use a letter, and then letters, digits, - and _", name);
        if (std::ranges::count(gReservedNames, name) > 0)
            throw UsageError("'{}' cannot name a program, as CMake uses that name", name);
    }

    void Main() override
    {
        std::error_code failure;
        if (std::filesystem::exists(mFolder, failure) &&
            !(std::filesystem::is_directory(mFolder, failure) && std::filesystem::is_empty(mFolder, failure)))
            throw Error("{}: it exists, and is not an empty folder", mFolder);
        if (std::filesystem::create_directories(mFolder, failure); failure)
            throw Error("{}: the folder cannot be made: {}", mFolder, failure.message());

        const std::string name = GetName();
        for (const TemplateFile& file : gFiles)
        {
            std::string text(file.text);
            for (std::size_t at = text.find(gPlaceholder); at != std::string::npos;
                 at = text.find(gPlaceholder, at + name.size()))
                text.replace(at, gPlaceholder.size(), name);
            WriteFile(mFolder / file.name, std::as_bytes(std::span(text)));
        }
        std::cout << Format("Wrote {}. Its README.md says how to build and run it.\n", mFolder);
    }

    [[nodiscard]] std::string GetName() const
    {
        const std::filesystem::path whole =
            std::filesystem::absolute(mFolder.empty() ? "/" : mFolder).lexically_normal();
        return Format("{}", (whole.has_filename() ? whole : whole.parent_path()).filename());
    }

    std::filesystem::path mFolder;
};
} // namespace

int main(int argc, char** argv)
{
    return NewProject().Run(argc, argv);
}
