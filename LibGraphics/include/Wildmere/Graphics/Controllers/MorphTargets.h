#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>
#include <Wildmere/Graphics/SceneGraph/Bound.h>

namespace wm
{
/// What one shape adds to each vertex of a mesh. A list may be empty, for no change.
struct MorphTarget
{
    std::string name{};
    std::vector<Float3> positions{};
    std::vector<Float3> normals{};
    std::vector<Float3> tangents{};
};

/// A mesh's shapes, which all of its visuals share.
class MorphTargets final : public Object
{
    WM_OBJECT(MorphTargets, Object)
    MorphTargets() = default;
    /// Throws Error if a list is of another length, or has a number that is not finite; or if there are more than 33
    /// million vectors in all.
    MorphTargets(std::uint32_t vertexCount, std::span<const MorphTarget> targets);

    [[nodiscard]] std::uint32_t GetVertexCount() const noexcept { return mVertexCount; }
    /// One for each target.
    [[nodiscard]] std::span<const std::string> GetNames() const noexcept { return mNames; }
    [[nodiscard]] Float3 GetOffset(std::size_t target, std::uint32_t vertex) const;
    /// Where shaders read them; null if there are none.
    [[nodiscard]] const Texture2DPtr& GetTexture() const noexcept { return mTexture; }

    void Serialize(Archive& archive) override;

private:
    friend class Deformer;

    std::vector<std::string> mNames;
    std::vector<Bound> mReaches; ///< Of each target's offsets.
    std::uint32_t mVertexCount = 0;
    std::uint32_t mTexelsPerVertex = 1; ///< The position, then the normal, then the tangent.
    Texture2DPtr mTexture;
};

using MorphTargetsPtr = std::shared_ptr<const MorphTargets>;
} // namespace wm
