#include "Import/Gltf/LoadGltf.h"

#include "Import/Gltf/CamerasAndLights.h"
#include "Import/Gltf/Hierarchy.h"
#include "Import/Gltf/Meshes.h"

#include <algorithm>

namespace wm::gltf
{
namespace
{
/// EXT_mesh_gpu_instancing's arrays. Each is empty, or has `count` elements.
struct Instances
{
    std::size_t count = 0;
    std::vector<Float3> translations;
    std::vector<Float4> rotations;
    std::vector<Float3> scales;

    void Place(std::size_t instance, Spatial& spatial) const
    {
        if (!translations.empty())
            spatial.SetTranslate(APoint(translations[instance]));
        if (!rotations.empty())
        {
            const Float4& rotation = rotations[instance];
            spatial.SetRotate(Normalize(HQuaternion{rotation.x, rotation.y, rotation.z, rotation.w}));
        }
        if (!scales.empty())
            spatial.SetScale(scales[instance]);
    }
};

Instances ReadInstances(Document& document, const Json& attributes)
{
    const std::vector<std::string_view> names = attributes.GetKeys();
    Instances instances{.count = names.empty() ? 1 : Accessor(document, attributes[names.front()]).GetCount()};
    for (const std::string_view name : names)
    {
        const Accessor accessor = Accessor(document, attributes[name]).RequireCount(instances.count, "instance");
        if (name == "TRANSLATION")
            instances.translations = accessor.Read<Float3>();
        else if (name == "ROTATION")
            instances.rotations = accessor.Read<Float4>();
        else if (name == "SCALE")
            instances.scales = accessor.Read<Float3>();
        else
            attributes[name].Warn(ImportAction::Dropped, "an instance attribute of the file's own is left out");
    }
    return instances;
}

void ListAnimations(Document& document)
{
    const Json animations = document["animations"];
    std::map<std::size_t, float> lastKeys;
    for (const Json& animation : animations.GetElements())
    {
        float duration = 0.0f;
        for (const Json& sampler : animation["samplers"].GetElements())
        {
            const auto [lastKey, isNew] = lastKeys.try_emplace(sampler["input"].AsSize(), 0.0f);
            if (isNew)
                for (const float time : Accessor(document, sampler["input"]).Read<float>())
                    lastKey->second = std::max(lastKey->second, time);
            duration = std::max(duration, lastKey->second);
        }
        document.GetContext().AddAnimation(animation["name"].AsText(""), duration);
    }
    if (const std::size_t count = animations.GetSize(); count > 0)
        document.GetRoot().Warn(ImportAction::Dropped, Format("{} animation{} left out: the model is at rest", count,
                                                              count == 1 ? " is" : "s are"));
}

class SceneBuilder
{
public:
    explicit SceneBuilder(Document& document)
        : mDocument(&document),
          mNodes(document["nodes"]),
          mHierarchy(document),
          mMaterials(document),
          mMeshes(document, mMaterials),
          mSpatials(mNodes.GetSize())
    {
    }

    NodePtr Build()
    {
        // Children come first: attaching to a node that has no parent yet takes constant time.
        const std::vector<std::size_t> order = mHierarchy.ListScene();
        for (std::size_t done = 1; done <= order.size(); ++done)
        {
            const std::size_t index = order[order.size() - done];
            mSpatials[index] = MakeSpatial(index);
            mDocument->GetContext().Progress(0.1f, 0.6f, done, order.size());
        }
        for (const std::size_t root : mHierarchy.GetRoots())
            mScene->AttachChild(mSpatials[root]);
        mScene->SetName(mHierarchy.GetSceneName());
        mMaterials.Finish();
        return mScene;
    }

private:
    SpatialPtr MakeSpatial(std::size_t index)
    {
        const Json node = mNodes.At(index);
        std::vector<SpatialPtr> children = MakeVisuals(index, node);
        NodePtr group = MakeCameraOrLightNode(*mDocument, node);

        SpatialPtr spatial;
        if (!group && children.size() == 1 && mHierarchy.GetChildren(index).empty() && !GetInstancing(node))
            spatial = children.front();
        else
        {
            if (!group)
                group = Make<Node>();
            for (const std::size_t child : mHierarchy.GetChildren(index))
                children.push_back(mSpatials[child]);
            for (SpatialPtr& child : children)
                group->AttachChild(std::move(child));
            spatial = group;
        }
        spatial->SetName(node["name"].AsText(""));
        spatial->SetLocalTransform(ReadLocalTransform(node));
        return spatial;
    }

    static Json GetInstancing(const Json& node) { return node.GetExtension("EXT_mesh_gpu_instancing"); }

    /// Those that belong below the node.
    std::vector<SpatialPtr> MakeVisuals(std::size_t index, const Json& node)
    {
        if (!node["mesh"])
            return {};
        // A skin ignores its node's transform, so the vertices are given the inverse. If there is none, they stay in
        // the scene's space.
        const std::optional<HMatrix> toNode = node["skin"] ? Inverse(mHierarchy.GetWorldMatrix(index)) : HMatrix();
        const Pose pose{ReadMorphWeights(node), ReadJoints(node["skin"], toNode.value_or(HMatrix()))};
        const std::vector<Primitive>& primitives = mMeshes.Get(node["mesh"], pose);
        if (primitives.empty())
            return {};

        const Instances instances = ReadInstances(*mDocument, GetInstancing(node)["attributes"]);
        if (const std::size_t count = instances.count * primitives.size(); count > 1)
            mDocument->GetContext().SpendSpatials(count);
        std::vector<SpatialPtr> visuals;
        for (const Primitive& primitive : primitives)
            for (std::size_t instance = 0; instance < instances.count; ++instance)
            {
                const VisualPtr visual = Make<Visual>(primitive.geometry);
                instances.Place(instance, *visual);
                primitive.material->users.push_back(visual);
                if (toNode)
                    visuals.push_back(visual);
                else
                    mScene->AttachChild(visual);
            }
        return visuals;
    }

    /// With no zeros at the end, so that equal poses are equal lists.
    [[nodiscard]] std::vector<float> ReadMorphWeights(const Json& node) const
    {
        const Json given = node["weights"] ? node["weights"] : node["mesh"].LookUpIn((*mDocument)["meshes"])["weights"];
        mDocument->GetContext().SpendBytes(given.GetSize(), sizeof(Json));
        std::vector<float> weights;
        for (const Json& weight : given.GetElements())
            weights.push_back(weight.AsFloat());
        while (!weights.empty() && weights.back() == 0.0f)
            weights.pop_back();
        return weights;
    }

    [[nodiscard]] std::vector<HMatrix> ReadJoints(const Json& reference, const HMatrix& toNode) const
    {
        if (!reference)
            return {};
        const Json skin = reference.LookUpIn((*mDocument)["skins"]);
        const Json joints = skin["joints"];
        if (joints.GetSize() == 0)
            skin.Fail("it has no joints");

        mDocument->GetContext().SpendBytes(joints.GetSize(), sizeof(HMatrix));
        std::vector<HMatrix> matrices(joints.GetSize());
        if (const Json inverseBinds = skin["inverseBindMatrices"])
            matrices = Accessor(*mDocument, inverseBinds).Read<HMatrix>();
        if (matrices.size() < joints.GetSize())
            skin.Fail(Format("it has {} joints but {} inverse bind matrices", joints.GetSize(), matrices.size()));
        matrices.resize(joints.GetSize());
        for (std::size_t i = 0; i < matrices.size(); ++i)
            matrices[i] = toNode * mHierarchy.GetWorldMatrix(joints.At(i).AsIndex(mNodes)) * matrices[i];
        return matrices;
    }

    Document* mDocument;
    Json mNodes;
    Hierarchy mHierarchy;
    Materials mMaterials;
    Meshes mMeshes;
    std::vector<SpatialPtr> mSpatials; ///< By the file's index.
    NodePtr mScene = Make<Node>();
};
} // namespace

NodePtr Load(std::span<const std::byte> bytes, ImportContext& context)
{
    Document document(bytes, context);
    ListAnimations(document);
    return SceneBuilder(document).Build();
}
} // namespace wm::gltf
