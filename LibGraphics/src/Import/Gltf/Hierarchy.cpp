#include "Import/Gltf/Hierarchy.h"

namespace wm::gltf
{
Transform ReadLocalTransform(const Json& node)
{
    if (const Json given = node["matrix"])
    {
        given.RequireSize(16);
        HMatrix matrix;
        for (std::size_t i = 0; i < 16; ++i)
            matrix(i % 4, i / 4) = given.At(i).AsFloat();
        if (matrix != HMatrix())
            return Transform(matrix);
    }
    const Float4 rotation = node["rotation"].AsVector(Float4{0.0f, 0.0f, 0.0f, 1.0f});
    return {APoint(node["translation"].AsVector(Float3{})),
            Normalize(HQuaternion{rotation.x, rotation.y, rotation.z, rotation.w}),
            node["scale"].AsVector(Float3{1.0f, 1.0f, 1.0f})};
}

Hierarchy::Hierarchy(const Document& document)
{
    const Json nodes = document["nodes"];
    document.GetContext().SpendSpatials(nodes.GetSize());
    Link(nodes);

    std::vector<bool> reached(mNodes.size());
    for (const std::size_t index : ListBelow(mRoots))
    {
        Links& node = mNodes[index];
        const HMatrix local = ReadLocalTransform(nodes.At(index)).GetMatrix();
        node.world = node.parent ? mNodes[*node.parent].world * local : local;
        node.root = node.parent ? mNodes[*node.parent].root : index;
        reached[index] = true;
    }
    for (std::size_t index = 0; index < mNodes.size(); ++index)
        if (!reached[index])
            nodes.At(index).Fail("its ancestors form a cycle");
    ChooseScene(document);
}

void Hierarchy::Link(const Json& nodes)
{
    mNodes.resize(nodes.GetSize());
    for (std::size_t index = 0; index < mNodes.size(); ++index)
        for (const Json& reference : nodes.At(index)["children"].GetElements())
        {
            const std::size_t child = reference.AsIndex(nodes);
            std::optional<std::size_t>& parent = mNodes[child].parent;
            if (parent)
                reference.Fail(Format("node {} is already a child of node {}", child, *parent));
            parent = index;
            mNodes[index].children.push_back(child);
        }
    for (std::size_t index = 0; index < mNodes.size(); ++index)
        if (!mNodes[index].parent)
            mRoots.push_back(index);
}

void Hierarchy::ChooseScene(const Document& document)
{
    const Json scenes = document["scenes"];
    if (scenes.GetSize() == 0)
    {
        document.GetRoot().Warn(ImportAction::Guessed, "there is no scene, so every node is loaded");
        return;
    }
    const std::size_t chosen = document["scene"] ? document["scene"].AsIndex(scenes) : 0;
    if (scenes.GetSize() > 1)
        scenes.Warn(ImportAction::Dropped, Format("of {} scenes, only scene {} is loaded", scenes.GetSize(), chosen));
    mSceneName = scenes.At(chosen)["name"].AsText("");

    mRoots.clear();
    std::vector<bool> listed(mNodes.size());
    const Json nodes = document["nodes"];
    for (const Json& reference : scenes.At(chosen)["nodes"].GetElements())
    {
        const std::size_t index = reference.AsIndex(nodes);
        const std::size_t root = mNodes[index].root;
        if (root != index || listed[root])
            reference.Warn(ImportAction::Repaired, "a scene may list only roots, once each; the tree is loaded once");
        if (!listed[root])
            mRoots.push_back(root);
        listed[root] = true;
    }
}

std::vector<std::size_t> Hierarchy::ListBelow(std::vector<std::size_t> roots) const
{
    std::vector<std::size_t> list = std::move(roots);
    for (std::size_t next = 0; next < list.size(); ++next)
    {
        const std::vector<std::size_t>& children = mNodes[list[next]].children;
        list.insert(list.end(), children.begin(), children.end());
    }
    return list;
}
} // namespace wm::gltf
