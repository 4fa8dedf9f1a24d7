#include "Import/Gltf/LoadGltf.h"

#include "Import/Gltf/Animations.h"
#include "Import/Gltf/CamerasAndLights.h"
#include "Import/Gltf/Hierarchy.h"
#include "Import/Gltf/Meshes.h"
#include <Wildmere/Graphics/Controllers/MorphController.h>
#include <Wildmere/Graphics/Controllers/SkinController.h>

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

class SceneBuilder
{
public:
    explicit SceneBuilder(Document& document)
        : mDocument(&document),
          mNodes(document["nodes"]),
          mHierarchy(document),
          mMaterials(document),
          mMeshes(document, mMaterials),
          mMade(mNodes.GetSize())
    {
    }

    NodePtr Build()
    {
        // Children come first: attaching to a node that has no parent yet takes constant time.
        const std::vector<std::size_t> order = mHierarchy.ListScene();
        for (std::size_t done = 1; done <= order.size(); ++done)
        {
            const std::size_t index = order[order.size() - done];
            mMade[index].spatial = MakeSpatial(index);
            mDocument->GetContext().Progress(0.1f, 0.6f, done, order.size());
        }
        for (const std::size_t root : mHierarchy.GetRoots())
            mScene->AttachChild(mMade[root].spatial);
        mScene->SetName(mHierarchy.GetSceneName());
        for (const auto& [skin, users] : mSkinned)
            BindSkin((*mDocument)["skins"].At(skin), users);
        if (AnimationPlayerPtr player = ReadAnimations(*mDocument, mMade, order))
            mScene->AttachController(std::move(player));
        mMaterials.Finish();
        return mScene;
    }

private:
    using SkinUser = std::pair<VisualPtr, const Primitive*>;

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
                children.push_back(mMade[child].spatial);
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
        const std::vector<Primitive>& primitives =
            mMeshes.Get(node["mesh"], node["skin"] ? Skinning::Skinned : Skinning::Rigid);
        if (primitives.empty())
            return {};

        const Instances instances = ReadInstances(*mDocument, GetInstancing(node)["attributes"]);
        if (const std::size_t count = instances.count * primitives.size(); count > 1)
            mDocument->GetContext().SpendSpatials(count);
        // A skin undoes its node's transform. If that cannot be done, the visuals go elsewhere.
        const bool belongs = !node["skin"] || Inverse(mHierarchy.GetWorldMatrix(index));
        std::vector<SpatialPtr> visuals;
        for (const Primitive& primitive : primitives)
            for (std::size_t instance = 0; instance < instances.count; ++instance)
            {
                const VisualPtr visual = Make<Visual>(primitive.geometry);
                instances.Place(instance, *visual);
                primitive.material->users.push_back(visual);
                if (primitive.targets)
                    AddMorphs(index, primitive.targets, visual);
                if (primitive.jointCount > 0)
                    mSkinned[node["skin"].AsIndex((*mDocument)["skins"])].emplace_back(visual, &primitive);
                if (belongs)
                    visuals.push_back(visual);
                else
                    mScene->AttachChild(visual);
            }
        return visuals;
    }

    void AddMorphs(std::size_t index, const MorphTargetsPtr& targets, const VisualPtr& visual)
    {
        const Json node = mNodes.At(index);
        const Json given = node["weights"] ? node["weights"] : node["mesh"].LookUpIn((*mDocument)["meshes"])["weights"];
        mDocument->GetContext().SpendBytes(targets->GetNames().size(), sizeof(Json));
        const auto morphs = Make<MorphController>(targets);
        for (std::size_t i = 0; i < std::min(given.GetSize(), morphs->GetWeights().size()); ++i)
            morphs->GetWeights()[i] = given.At(i).AsFloat();
        visual->AttachController(morphs);
        mMade[index].morphed.push_back(visual);
    }

    SpatialPtr FindJoint(const Json& reference)
    {
        const std::size_t index = reference.AsIndex(mNodes);
        if (mMade[index].spatial)
            return mMade[index].spatial;
        reference.Warn(ImportAction::Repaired, "a joint that is not in the scene stays where it is");
        mDocument->GetContext().SpendSpatials(1);
        SpatialPtr joint = Make<Node>();
        joint->SetLocalTransform(Transform(mHierarchy.GetWorldMatrix(index)));
        mScene->AttachChild(joint);
        return joint;
    }

    void BindSkin(const Json& skin, std::span<const SkinUser> users)
    {
        const Json joints = skin["joints"];
        if (joints.GetSize() == 0)
            skin.Fail("it has no joints");

        mDocument->GetContext().SpendBytes(joints.GetSize() * (users.size() + 2), sizeof(HMatrix));
        std::vector<HMatrix> matrices(joints.GetSize());
        if (const Json inverseBinds = skin["inverseBindMatrices"])
            matrices = Accessor(*mDocument, inverseBinds).Read<HMatrix>();
        if (matrices.size() < joints.GetSize())
            skin.Fail(Format("it has {} joints but {} inverse bind matrices", joints.GetSize(), matrices.size()));
        matrices.resize(joints.GetSize());

        const SkinPtr shared = Make<Skin>(std::move(matrices));
        std::vector<SpatialPtr> spatials;
        for (const Json& joint : joints.GetElements())
            spatials.push_back(FindJoint(joint));
        for (const auto& [visual, primitive] : users)
        {
            if (primitive->jointCount > spatials.size())
                primitive->definition.Fail(Format("vertex {} names joint {}, but the skin has {}",
                                                  primitive->vertexOfLast, primitive->jointCount - 1, spatials.size()));
            visual->AttachController(Make<SkinController>(shared, spatials));
        }
    }

    Document* mDocument;
    Json mNodes;
    Hierarchy mHierarchy;
    Materials mMaterials;
    Meshes mMeshes;
    std::vector<SceneNode> mMade; ///< This and the next are by the file's index.
    std::map<std::size_t, std::vector<SkinUser>> mSkinned;
    NodePtr mScene = Make<Node>();
};
} // namespace

NodePtr Load(std::span<const std::byte> bytes, ImportContext& context)
{
    Document document(bytes, context);
    return SceneBuilder(document).Build();
}
} // namespace wm::gltf
