#include "Facts.h"

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Graphics.h>

#include <numeric>

namespace wm::test
{
namespace
{
class FactLister
{
public:
    FactLister(Facts& facts, std::string path) : mFacts(facts), mPath(std::move(path)) {}

    void List(const Object& object)
    {
        Say("class", object.GetType().name);
        Say("name", object.GetName());
        ListAs<Resource, VertexBuffer, IndexBuffer, Texture, RenderTarget>(object);
        ListAs<VisualEffect, VisualEffectInstance, ShaderFloat, LightConstant, MaterialConstant, ProjectorConstant>(
            object);
        ListAs<Camera, Light, Material, Geometry, Spatial, Node, Visual, CameraNode, LightNode>(object);
        ListAs<Environment, PlanarReflectionEffect, PlanarShadowEffect>(object);
        ListAs<Controller, AnimationClip, AnimationPlayer, TransformController, KeyframeController,
               BlendTransformController, IKController>(object);
        ListAs<Skin, SkinController, MorphTargets, MorphController, MotionController, ParticleController>(object);
        ListAs<BillboardNode, SwitchNode, DlodNode, CollapseRecords, ClodMesh, Particles>(object);
        ListAs<BspNode, Portal, ConvexRegion, HeightMap, HeightImages, Terrain>(object);
    }

private:
    /// Writes values, and those that they are made of, with spaces between.
    struct Printer
    {
        void operator()(const auto&... values) { (Print(values), ...); }

        template <class T>
        void Print(const T& value)
        {
            if constexpr (std::is_floating_point_v<T>)
                text += Format(" {:.5g}", value + T{0}); // which makes -0 plain
            else if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>)
                text += Format(" {}", static_cast<std::uint64_t>(value));
            else if constexpr (std::is_convertible_v<T, std::string_view>)
                text += Format(" '{}'", std::string_view(value));
            else if constexpr (std::is_same_v<T, APoint> || std::is_same_v<T, AVector>)
                Print(value.ToFloat3());
            else if constexpr (requires { value->GetName(); })
                Print(value ? value->GetName() : "nothing");
            else if constexpr (requires { value.lock(); })
                Print(value.lock());
            else if constexpr (std::ranges::range<T>)
                for (const auto& element : value)
                    Print(element);
            else if constexpr (requires { value.has_value(); })
                value ? Print(*value) : Print("nothing");
            else if constexpr (requires { T(value).Fields(*this); })
                T(value).Fields(*this);
            else
                Print(std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value));
        }

        std::string text;
    };

    void Say(std::string_view key, const auto&... values)
    {
        Printer printer;
        printer(values...);
        mFacts[mPath + std::string(key)] = printer.text;
    }

    void Follow(const std::string& key, const std::shared_ptr<const Object>& object)
    {
        Say(key, object != nullptr);
        if (object)
            FactLister(mFacts, mPath + key + '/').List(*object);
    }

    template <class... Classes>
    void ListAs(const Object& object)
    {
        const auto list = [&](const auto* derived) {
            if (derived != nullptr)
                ListOwn(*derived);
        };
        (list(dynamic_cast<const Classes*>(&object)), ...);
    }

    void ListOwn(const Resource& resource)
    {
        if (resource.GetType().IsDerived(VisualEffect::GetClassType()) || dynamic_cast<const RenderTarget*>(&resource))
            return; // these have no bytes
        const std::span<const std::byte> data = resource.GetData();
        const auto mix = [](std::uint32_t hash, std::byte byte) { return hash * 31 + std::to_integer<unsigned>(byte); };
        Say("usage", resource.GetUsage());
        Say("data", resource.GetByteCount(), resource.HasData(), std::accumulate(data.begin(), data.end(), 0U, mix));
    }

    void ListOwn(const VertexBuffer& vertices)
    {
        Say("attributes", vertices.GetFormat().GetAttributes());
        Say("stride", vertices.GetFormat().GetStride());
        Say("count", vertices.GetCount());
    }

    void ListOwn(const IndexBuffer& indices)
    {
        Say("type", indices.GetIndexType());
        Say("count", indices.GetCount());
    }

    void ListOwn(const Texture& texture)
    {
        Say("format", texture.GetFormat());
        Say("shape", texture.GetTextureType(), texture.GetWidth(), texture.GetHeight(), texture.GetDepth(),
            texture.GetLayerCount(), texture.IsRenderable());
        Say("levels", texture.GetLevelCount());
    }

    void ListOwn(const RenderTarget& target)
    {
        Say("samples", target.GetSamples());
        Say("mipmaps", target.GeneratesMipmaps());
        for (std::size_t i = 0; const Attachment& color : target.GetColorAttachments())
        {
            Say(Format("color {} image", i), color.image);
            Follow(Format("color {}", i++), color.texture);
        }
        Say("depth image", target.GetDepthAttachment().image);
        Say("depth resolved", target.GetDepthAttachment().resolved);
        Follow("depth", target.GetDepthTexture());
    }

    void ListOwn(const VisualEffect& effect)
    {
        for (const VisualTechnique& technique : effect.GetTechniques())
        {
            for (std::size_t i = 0; const VisualPass& pass : technique.passes)
                Say(Format("{} {}", technique.name, i++), pass.queue, pass.states);
        }
    }

    void ListOwn(const VisualEffectInstance& instance)
    {
        Say("effect", instance.GetEffect() ? instance.GetEffect()->GetName() : "");
        if (!instance.GetEffect() || instance.GetEffect()->GetTechniques().empty())
            return;
        Say("technique", instance.GetTechnique().name);
        const fx::EffectDescription& effect = instance.GetEffect()->GetDescription();
        for (const auto& constant : effect.constants)
            Follow("constant " + constant.name, instance.GetConstant(constant.name));
        for (const auto& option : effect.options)
            Say("option " + option.name, instance.GetOption(option.name));
        for (const auto& sampler : effect.samplers)
        {
            Say("sampler " + sampler.name, instance.GetSampler(sampler.name));
            Follow("texture " + sampler.name, instance.GetTexture(sampler.name));
        }
    }

    void ListOwn(const ShaderFloat& constant)
    {
        Say("updater", constant.AllowUpdater());
        if (!constant.AllowUpdater() || dynamic_cast<const StockConstant*>(&constant) == nullptr)
            Say("value", constant.GetWords(), constant.GetElementWords(), constant.GetScalar());
    }

    void ListOwn(const LightConstant& constant) { Follow("light", constant.GetLight()); }
    void ListOwn(const MaterialConstant& constant) { Follow("material", constant.GetMaterial()); }

    void ListOwn(const ProjectorConstant& constant)
    {
        Follow("projector", constant.GetProjector());
        if (!constant.AllowUpdater())
            return;
        // Its space shows only in what it computes.
        const Visual visual;
        const Camera camera;
        const_cast<ProjectorConstant&>(constant).Update(&visual, &camera);
        Say("computed", constant.Get<Float4>());
    }

    void ListOwn(const Camera& camera)
    {
        Say("position", camera.GetPosition());
        Say("orientation", camera.GetOrientation());
        Say("frustum", camera.GetFrustum());
        Say("preView", camera.GetPreViewMatrix());
        Say("postProjection", camera.GetPostProjectionMatrix());
    }

    void ListOwn(const Light& light)
    {
        Say("type", light.type);
        Say("castsShadows", light.castsShadows);
        Say("color", light.color);
        Say("intensity", light.intensity);
        Say("position", light.position);
        Say("direction", light.direction);
        Say("range", light.range);
        Say("innerAngle", light.innerAngle);
        Say("outerAngle", light.outerAngle);
        Say("ambient", light.ambient);
        Say("specular", light.specular);
        Say("attenuation", light.attenuation);
        Say("spotExponent", light.spotExponent);
    }

    void ListOwn(const Material& material)
    {
        Say("emissive", material.emissive);
        Say("ambient", material.ambient);
        Say("diffuse", material.diffuse);
        Say("specular", material.specular);
    }

    void ListOwn(const Geometry& geometry)
    {
        Say("primitive", geometry.GetPrimitiveType());
        Say("range", geometry.GetDrawRange());
        Say("pixelWidth", geometry.GetPixelWidth());
        Say("bound", geometry.GetBound());
        for (std::size_t i = 0; const VertexBufferPtr& vertices : geometry.GetVertexBuffers())
            Follow(Format("vertices {}", i++), vertices);
        Follow("indices", geometry.GetIndexBuffer());
        Say("levels", geometry.GetLevels());
    }

    void ListOwn(const Spatial& spatial)
    {
        const Transform local = spatial.GetLocalTransform();
        Say("translate", spatial.GetTranslate());
        Say("rotate", spatial.GetRotate());
        Say("scale", spatial.GetScale());
        Say("matrix", local.IsGeneral(), local.GetMatrix());
        Say("culling", spatial.GetCulling());
        Say("mask", spatial.GetVisibilityMask());
        Say("controllers", spatial.GetControllers().size());
        for (std::size_t i = 0; const ControllerPtr& controller : spatial.GetControllers())
            Follow(Format("controllers/{}", i++), controller);
    }

    void ListOwn(const Node& node)
    {
        Say("states", node.GetOverrideStates());
        Follow("global effect", node.GetGlobalEffect());
        Say("children", node.GetChildren().size());
        for (std::size_t i = 0; const SpatialPtr& child : node.GetChildren())
            Follow(Format("children/{}", i++), child);
    }

    void ListOwn(const Visual& visual)
    {
        Follow("geometry", visual.GetGeometry());
        Follow("instance", visual.GetEffectInstance());
        Say("castsShadows", visual.CastsShadows());
        Follow("override", visual.FindConstant("gain"));
    }

    void ListOwn(const CameraNode& node) { Follow("camera", node.GetCamera()); }
    void ListOwn(const LightNode& node) { Follow("light", node.GetLight()); }

    void ListOwn(const Environment& environment)
    {
        Follow("radiance", environment.GetRadiance());
        Say("radiance/scale", environment.GetScale());
        Say("sun", environment.sun);
    }

    void ListOwn(const PlanarReflectionEffect& effect)
    {
        for (std::size_t i = 0; const auto& [visual, reflectance] : effect.planes)
        {
            Say(Format("reflectance {}", i), reflectance);
            Follow(Format("plane {}", i++), visual);
        }
    }

    void ListOwn(const PlanarShadowEffect& effect)
    {
        for (std::size_t i = 0; const auto& [visual, light, color] : effect.planes)
        {
            Say(Format("color {}", i), color);
            Follow(Format("light {}", i), light);
            Follow(Format("plane {}", i++), visual);
        }
    }

    void ListOwn(const Controller& controller)
    {
        Say("repeat", controller.repeat);
        Say("minTime", controller.minTime);
        Say("maxTime", controller.maxTime);
        Say("phase", controller.phase);
        Say("frequency", controller.frequency);
        Say("active", controller.active);
    }

    void ListOwn(const AnimationClip& clip)
    {
        Say("duration", clip.GetDuration());
        Say("channels", clip.GetChannels());
        Say("events", clip.GetEvents());
    }

    void ListOwn(const AnimationPlayer& player)
    {
        Say("clips", player.GetClips());
        Say("playbacks", player.GetPlaybacks());
        Say("layers", player.GetLayers());
        Say("rootMotion", player.rootMotion);
    }

    void ListOwn(const TransformController& controller) { Say("transform", controller.transform.GetMatrix()); }
    void ListOwn(const KeyframeController& controller) { Follow("clip", controller.GetClip()); }

    void ListOwn(const BlendTransformController& controller)
    {
        Follow("first", controller.first);
        Follow("second", controller.second);
        Say("weight", controller.weight);
    }

    void ListOwn(const IKController& controller)
    {
        Say("joints", controller.GetJoints());
        Say("goals", controller.goals);
        Say("iterations", controller.maxIterations);
    }

    void ListOwn(const Skin& skin) { Say("inverseBinds", skin.GetInverseBinds()); }

    void ListOwn(const SkinController& controller)
    {
        Follow("skin", controller.GetSkin());
        for (std::size_t i = 0; controller.GetSkin() && i < controller.GetSkin()->GetInverseBinds().size(); ++i)
            Say(Format("joint {}", i), controller.GetJoint(i));
    }

    void ListOwn(const MorphTargets& targets)
    {
        Say("vertices", targets.GetVertexCount());
        Say("names", targets.GetNames());
        Follow("texture", targets.GetTexture());
    }

    void ListOwn(const MorphController& controller)
    {
        Follow("targets", controller.GetTargets());
        Follow("clip", controller.GetClip());
        Say("weights", controller.GetWeights());
    }

    void ListOwn(const MotionController& controller)
    {
        Say("velocities", controller.velocities);
        Say("acceleration", controller.acceleration);
        Say("systemVelocity", controller.systemVelocity);
        Say("systemSpin", controller.systemSpin);
    }

    void ListOwn(const ParticleController& controller) { Say("growth", controller.growth); }
    void ListOwn(const BillboardNode& node) { Say("turning", node.turning); }
    void ListOwn(const SwitchNode& node) { Say("activeChild", node.activeChild); }
    void ListOwn(const DlodNode& node) { Say("options", node.GetOptions()); }
    void ListOwn(const Particles& particles) { Say("particles", particles.GetParticles()); }
    void ListOwn(const BspNode& node) { Say("plane", node.plane); }
    void ListOwn(const HeightImages& images) { Say("options", images.GetOptions()); }
    void ListOwn(const HeightMap& map) { Say("heights", map.GetSize(), map.GetHeight(1, 0), map.GetHeight(3, 1)); }

    void ListOwn(const CollapseRecords& records)
    {
        Say("vertices", records.GetVertexCount());
        Say("steps", records.GetSteps().size());
        for (std::size_t i = 0; i < records.GetSteps().size(); ++i)
            Say(Format("steps/{}", i), records.GetSteps()[i], records.ListTriangles(i));
    }

    void ListOwn(const ClodMesh& mesh)
    {
        Follow("records", mesh.GetRecords());
        Say("triangleCount", mesh.triangleCount);
    }

    void ListOwn(const Portal& portal)
    {
        Say("polygon", portal.GetPolygon());
        Say("open", portal.open);
    }

    void ListOwn(const ConvexRegion& region)
    {
        Say("walls", region.walls);
        Say("portals", region.GetPortals());
    }

    void ListOwn(const Terrain& terrain)
    {
        Follow("heights", terrain.GetHeights());
        Follow("instance", terrain.GetEffectInstance());
        Say("options", terrain.GetOptions());
        Say("cameras", terrain.cameras);
    }

    Facts& mFacts;
    std::string mPath;
};
} // namespace

Facts ListFacts(const Object& object)
{
    Facts facts;
    FactLister(facts, "").List(object);
    return facts;
}
} // namespace wm::test
