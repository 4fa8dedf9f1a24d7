#pragma once

#include "Compiler/Source/Location.h"

#include <Wildmere/Fx/Compiler/Compiler.h>

#include <deque>
#include <map>

namespace wm::fx
{
struct Source
{
    std::size_t index = 0;
    std::string name;           ///< For messages.
    std::string text;           ///< UTF-8 without a byte order mark; every line ends in '\n'.
    std::filesystem::path path; ///< Empty for a file that an Origin kept.
    bool inLibrary = false;
};

/// The files of one compile. It finds what `#include` names: on disk or in an Origin, else in the engine's library.
///
/// An Origin holds one file for each distinct pair of including file and included name, in the order in which the
/// preprocessor asks for them. It asks in the same order again, so no path need be kept.
class Sources
{
public:
    Sources(std::string_view text, const std::filesystem::path& path, std::span<const std::filesystem::path> folders,
            CompileReport& report);
    /// Borrows `origin`, which has at least one file.
    Sources(const Origin& origin, CompileReport& report);

    /// Index 0 is the main file.
    [[nodiscard]] const Source& Get(std::size_t index) const { return mSources.at(index); }
    [[nodiscard]] std::size_t GetCount() const noexcept { return mSources.size(); }
    [[nodiscard]] const std::vector<SourceFile>& GetKeptFiles() const noexcept { return mKeptFiles; }

    /// Throws Error, without a location, if there is no such file.
    [[nodiscard]] const Source& Include(const Source& includer, std::string_view name);

private:
    const Source& Add(std::string name, std::string_view bytes, std::filesystem::path path, bool inLibrary);
    const Source* FindOnDisk(const Source& includer, const std::filesystem::path& name);
    const Source* FindInOrigin(const std::string& keptName);
    const Source& FindInLibrary(const Source& includer, const std::filesystem::path& name);

    std::deque<Source> mSources;
    std::map<std::pair<std::size_t, std::string>, const Source*> mIncluded;
    std::vector<SourceFile> mKeptFiles;
    std::span<const std::filesystem::path> mFolders;
    const Origin* mOrigin = nullptr;
    CompileReport& mReport;
};

[[nodiscard]] std::string ReadText(const std::filesystem::path& path);
} // namespace wm::fx
