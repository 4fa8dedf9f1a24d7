#pragma once

#include "Import/Gltf/Document.h"

namespace wm::gltf
{
/// How a file's nodes hang together. Nothing here recurses, so any depth will do.
class Hierarchy
{
public:
    /// Throws Error for a cycle, or a node with two parents.
    explicit Hierarchy(const Document& document);

    /// The top nodes of the default scene.
    [[nodiscard]] std::span<const std::size_t> GetRoots() const noexcept { return mRoots; }
    [[nodiscard]] std::string_view GetSceneName() const noexcept { return mSceneName; }
    /// Those and all below them, each parent before its children.
    [[nodiscard]] std::vector<std::size_t> ListScene() const { return ListBelow(mRoots); }

    [[nodiscard]] std::span<const std::size_t> GetChildren(std::size_t node) const { return mNodes[node].children; }
    [[nodiscard]] const HMatrix& GetWorldMatrix(std::size_t node) const { return mNodes[node].world; }

private:
    struct Links
    {
        HMatrix world;
        std::optional<std::size_t> parent;
        std::size_t root = 0;
        std::vector<std::size_t> children;
    };

    void Link(const Json& nodes);
    void ChooseScene(const Document& document);
    [[nodiscard]] std::vector<std::size_t> ListBelow(std::vector<std::size_t> roots) const;

    std::vector<Links> mNodes;
    std::vector<std::size_t> mRoots;
    std::string_view mSceneName;
};

[[nodiscard]] Transform ReadLocalTransform(const Json& node);
} // namespace wm::gltf
