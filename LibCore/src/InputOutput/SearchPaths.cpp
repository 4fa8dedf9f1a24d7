#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <Wildmere/Core/Diagnostics/Error.h>

#include <algorithm>
#include <mutex>
#include <vector>

#if defined(_WIN32)
#include <windows.h>
#elif defined(__APPLE__)
#include <mach-o/dyld.h>
#endif

namespace wm
{
namespace
{
namespace fs = std::filesystem;

struct SearchList
{
    std::mutex mutex;
    std::vector<fs::path> folders;
};

SearchList& GetSearchList()
{
    static SearchList list;
    return list;
}

/// Empty if the system will not say.
fs::path GetProgramPath()
{
#if defined(_WIN32)
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
    return name;
#elif defined(__APPLE__)
    std::uint32_t size = 4096;
    std::string name(size, '\0');
    return _NSGetExecutablePath(name.data(), &size) == 0 ? name.c_str() : "";
#else
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
#endif
}

std::vector<fs::path> GetSearchFolders()
{
    SearchList& list = GetSearchList();
    const std::scoped_lock lock(list.mutex);
    std::vector<fs::path> folders = list.folders;
    if (const fs::path program = GetProgramPath(); !program.empty())
        folders.push_back(program.parent_path());
    return folders;
}
} // namespace

void AddSearchPath(const fs::path& folder)
{
    SearchList& list = GetSearchList();
    const std::scoped_lock lock(list.mutex);
    if (std::ranges::find(list.folders, folder) == list.folders.end())
        list.folders.push_back(folder);
}

void RemoveSearchPath(const fs::path& folder)
{
    SearchList& list = GetSearchList();
    const std::scoped_lock lock(list.mutex);
    std::erase(list.folders, folder);
}

fs::path ResolveFile(const fs::path& file)
{
    // A file that cannot even be examined is returned too: reading it reports why.
    const auto mayExist = [](const fs::path& path) {
        std::error_code ignored;
        return fs::status(path, ignored).type() != fs::file_type::not_found;
    };
    if (file.empty())
        throw Error("the file name is empty");
    if (mayExist(file))
        return file;
    if (file.is_absolute())
        throw Error("{}: no such file", file);

    std::string tried = "the working folder";
    for (const fs::path& folder : GetSearchFolders())
    {
        if (mayExist(folder / file))
            return folder / file;
        tried += Format(", {}", folder);
    }
    throw Error("{}: no such file (looked in {})", file, tried);
}
} // namespace wm
