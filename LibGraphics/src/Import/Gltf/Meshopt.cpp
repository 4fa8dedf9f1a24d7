#include "Import/Gltf/Compression.h"

#if defined(WILDMERE_WITH_MESHOPTIMIZER)
#include "Import/Model/Text.h"

#include <meshoptimizer.h>
#endif

namespace wm::gltf
{
#if defined(WILDMERE_WITH_MESHOPTIMIZER)
namespace
{
/// The densest of the three codecs spends 2 bits on 16 bytes.
constexpr std::size_t gMostMeshoptExpansion = 64;

void UndoMeshoptFilter(std::span<std::byte> data, std::size_t count, std::size_t stride, const Json& filter)
{
    const std::string_view name = filter.AsText("NONE");
    if (name == "OCTAHEDRAL" && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data.data(), count, stride);
    else if (name == "QUATERNION" && stride == 8)
        meshopt_decodeFilterQuat(data.data(), count, stride);
    else if (name == "EXPONENTIAL" && stride % 4 == 0)
        meshopt_decodeFilterExp(data.data(), count, stride);
    else if (name != "NONE")
        filter.Fail(Format("there is no filter {} for a stride of {}", Quote(name), stride));
}
} // namespace

bool HasMeshopt() noexcept
{
    return true;
}

std::vector<std::byte> DecodeMeshopt(std::span<const std::byte> bytes, const Json& extension, ImportContext& context)
{
    const std::size_t count = extension["count"].AsSize();
    const std::size_t stride = extension["byteStride"].AsSize();
    const std::string_view mode = extension["mode"].AsText();

    // The library asserts these conditions rather than reporting them.
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = nullptr;
    const bool isIndexSized = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride > 0 && stride <= 256 && stride % 4 == 0)
        decode = meshopt_decodeVertexBuffer;
    else if (mode == "TRIANGLES" && isIndexSized && count % 3 == 0)
        decode = meshopt_decodeIndexBuffer;
    else if (mode == "INDICES" && isIndexSized)
        decode = meshopt_decodeIndexSequence;
    else
        extension.Fail(Format("there is no mode {} for {} elements of {} bytes", Quote(mode), count, stride));

    if (count == 0 || count > bytes.size() * gMostMeshoptExpansion / stride)
        extension.Fail(Format("{} bytes cannot hold {} elements of {} bytes", bytes.size(), count, stride));
    context.SpendBytes(count, stride);
    std::vector<std::byte> data(count * stride);
    if (decode(data.data(), count, stride, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size()) != 0)
        extension.Fail("the compressed data is damaged");
    UndoMeshoptFilter(data, count, stride, extension["filter"]);
    return data;
}
#else
bool HasMeshopt() noexcept
{
    return false;
}

std::vector<std::byte> DecodeMeshopt(std::span<const std::byte>, const Json& extension, ImportContext&)
{
    extension.Fail("it needs a build of Wildmere with meshoptimizer");
}
#endif
} // namespace wm::gltf
