// The engine's own texture file. docs/formats.md has the layout.
#include "Import/Textures/Readers.h"
#include "Import/Textures/Writers.h"

#include "Import/Textures/TextureBuilder.h"
#include <Wildmere/Core/InputOutput/FileHeader.h>
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/ObjectSystems/ByteArchives.h>

namespace wm
{
TexturePtr ReadWmtf(const ImageFile& file, const TextureLoadOptions& options)
{
    using detail::FileHeader;
    const std::span<const std::byte> bytes = file.GetBytes();
    const FileHeader header = FileHeader::Read(detail::FileKind::Texture, bytes, bytes.size());
    header.CheckBody(bytes.subspan(FileHeader::msBytes));

    ByteReader reader(bytes.subspan(FileHeader::msBytes));
    TextureFormat format{};
    TextureShape shape;
    reader(format, shape);
    if (format > TextureFormat::BC7Srgb || shape.levels == 0)
        file.FailMalformed(Format("it has the format {} and {} levels", format, shape.levels));

    TextureBuilder builder(file, shape, {format}, options);
    std::size_t offset = bytes.size() - reader.GetRemaining();
    for (std::uint32_t level = 0; level < shape.levels; ++level)
    {
        const std::size_t imageBytes = builder.CountStoredBytes(level);
        for (std::uint32_t layer = 0; layer < shape.layers; ++layer, offset += imageBytes)
            builder.Fill({level, layer}, file.Take(offset, imageBytes));
    }
    if (offset != bytes.size())
        file.FailMalformed(Format("{} bytes follow its texels", bytes.size() - offset));
    return builder.Finish();
}

std::vector<std::byte> WriteWmtf(const Texture& texture)
{
    TextureFormat format = texture.GetFormat();
    TextureShape shape = GetShape(texture);
    ByteWriter start;
    start(format, shape);
    const std::array header =
        detail::FileHeader::Describe(detail::FileKind::Texture, {start.GetBytes(), texture.GetData()}).Write();

    std::vector<std::byte> file(header.size() + start.GetBytes().size() + texture.GetByteCount());
    std::byte* end = file.data();
    for (const std::span<const std::byte> part : detail::ByteSpans{header, start.GetBytes(), texture.GetData()})
        end = detail::CopyBytes(part, end);
    return file;
}
} // namespace wm
