#include <Wildmere/Graphics/Controllers/MorphTargets.h>

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
namespace
{
/// As Deformation.glsl has it.
constexpr std::uint32_t gMorphRowTexels = 2048;
/// What every device allows.
constexpr std::size_t gMostMorphRows = 16384;

void CheckOffsets(const MorphTarget& target, std::span<const Float3> offsets, std::uint32_t vertexCount)
{
    if (!offsets.empty() && offsets.size() != vertexCount)
        throw Error("the morph target '{}' has {} offsets for {} vertices", target.name, offsets.size(), vertexCount);
    if (!std::ranges::all_of(offsets, [](const Float3& offset) { return std::isfinite(Dot(offset, offset)); }))
        throw Error("the morph target '{}' has an offset that is not finite", target.name);
}
} // namespace

MorphTargets::MorphTargets(std::uint32_t vertexCount, std::span<const MorphTarget> targets) : mVertexCount(vertexCount)
{
    for (const MorphTarget& target : targets)
    {
        for (const auto* offsets : {&target.positions, &target.normals, &target.tangents})
            CheckOffsets(target, *offsets, vertexCount);
        mTexelsPerVertex =
            std::max({mTexelsPerVertex, target.normals.empty() ? 1U : 2U, target.tangents.empty() ? 1U : 3U});
        mNames.push_back(target.name);
        mReaches.push_back(target.positions.empty() ? Bound({}, 0.0f) : Bound::FromPoints(target.positions));
    }
    const std::size_t rows = (targets.size() * vertexCount * mTexelsPerVertex + gMorphRowTexels - 1) / gMorphRowTexels;
    if (rows > gMostMorphRows || vertexCount > 1U << 24U)
        throw Error("{} morph targets of {} vertices are too many", targets.size(), vertexCount);
    if (rows == 0)
        return;

    mTexture = Make<Texture2D>(TextureFormat::RGBA32F, gMorphRowTexels, static_cast<std::uint32_t>(rows));
    std::byte* texel = mTexture->Edit().data();
    for (const MorphTarget& target : targets)
    {
        const std::array lists{&target.positions, &target.normals, &target.tangents};
        for (std::uint32_t vertex = 0; vertex < vertexCount; ++vertex)
        {
            for (std::uint32_t kind = 0; kind < mTexelsPerVertex; ++kind, texel += sizeof(Float4))
            {
                if (!lists[kind]->empty())
                    std::memcpy(texel, &(*lists[kind])[vertex], sizeof(Float3));
            }
        }
    }
}

Float3 MorphTargets::GetOffset(std::size_t target, std::uint32_t vertex) const
{
    WM_ASSERT(target < mNames.size() && vertex < mVertexCount, "there is no vertex {} of morph target {}", vertex,
              target);
    if (!mTexture->HasData())
        throw Error("the morph targets '{}' have discarded their data", GetName());
    Float3 offset;
    std::memcpy(&offset, &mTexture->GetData()[(target * mVertexCount + vertex) * mTexelsPerVertex * sizeof(Float4)],
                sizeof offset);
    return offset;
}

void MorphTargets::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mNames, mReaches, mVertexCount, mTexelsPerVertex, mTexture);
    if (!archive.IsLoading())
        return;
    const double texels = static_cast<double>(mNames.size()) * mVertexCount * mTexelsPerVertex;
    if (texels > 0.0)
        archive.Require(mTexture, "texture");
    if (mReaches.size() != mNames.size() || mTexelsPerVertex < 1 || mTexelsPerVertex > 3 ||
        (mTexture && (mTexture->GetFormat() != TextureFormat::RGBA32F || mTexture->GetWidth() != gMorphRowTexels ||
                      texels > static_cast<double>(gMorphRowTexels) * mTexture->GetHeight())))
        throw Error("its morph targets do not fit their texture");
}
} // namespace wm
