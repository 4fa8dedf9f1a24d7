#include <Wildmere/Graphics/Import/LoadTexture.h>

#include "Import/Textures/Readers.h"
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
TexturePtr LoadTexture(const std::filesystem::path& file, const TextureLoadOptions& options, std::source_location where)
{
    const detail::CallerScope caller(where);
    const std::filesystem::path found = ResolveFile(file);
    return LoadTexture(ReadFile(found), Format("{}", found), options);
}

TexturePtr LoadTexture(std::span<const std::byte> bytes, std::string_view name, const TextureLoadOptions& options,
                       std::source_location where)
{
    const detail::CallerScope caller(where);
    try
    {
        TexturePtr texture = ReadAnyImage(bytes, name, options);
        texture->SetName(name);
        return texture;
    }
    catch (...)
    {
        detail::RethrowAt(name);
    }
}
} // namespace wm
