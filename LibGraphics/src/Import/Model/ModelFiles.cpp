#include "Import/Model/ModelFiles.h"

#include "Import/Model/Text.h"
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <algorithm>

namespace wm
{
namespace
{
namespace fs = std::filesystem;

/// Where `path` leads. The error is the same whether or not there is such a file outside the folder.
fs::path ResolveWithin(const fs::path& folder, const fs::path& path)
{
    std::error_code error;
    fs::path root;
    try
    {
        root = fs::canonical(ResolveFile(folder));
    }
    catch (const std::runtime_error& cause)
    {
        throw Error("{}: cannot be confined to {}: {}", path, folder, cause.what());
    }
    fs::path resolved = fs::canonical(path, error);
    if (error || std::ranges::mismatch(root, resolved).in1 != root.end())
        throw Error("{}: no such file within {}, to which the model is confined", path, folder);
    return resolved;
}
} // namespace

std::vector<std::byte> ReadModelFile(const fs::path& path, const SceneLoadOptions& options)
{
    if (options.fileSource)
        return options.fileSource(path);
    const fs::path file = options.confineTo.empty() ? path : ResolveWithin(options.confineTo, path);
    std::error_code error; // which ReadFile reports
    if (const std::uintmax_t size = fs::file_size(file, error); !error && size > options.limits.bytes)
        throw Error("{}: its {} bytes are more than the limit of {} bytes", path, size, options.limits.bytes);
    return ReadFile(file);
}

fs::path MatchCase(const fs::path& path)
{
    fs::path matched;
    for (const fs::path& part : path)
    {
        std::error_code error;
        if (fs::exists(matched / part, error))
        {
            matched /= part;
            continue;
        }
        const std::string wanted = ToLowerAscii(Format("{}", part));
        fs::directory_iterator entry(matched.empty() ? "." : matched, error);
        while (entry != fs::directory_iterator() && ToLowerAscii(Format("{}", entry->path().filename())) != wanted)
            entry.increment(error);
        if (entry == fs::directory_iterator())
            return path;
        matched /= entry->path().filename();
    }
    return matched;
}
} // namespace wm
