#include "Import/Gltf/CamerasAndLights.h"

#include "Import/Model/Text.h"
#include <Wildmere/Graphics/SceneGraph/CameraNode.h>
#include <Wildmere/Graphics/SceneGraph/LightNode.h>

#include <algorithm>

namespace wm::gltf
{
namespace
{
constexpr std::string_view gLightsExtension = "KHR_lights_punctual";

Frustum ReadFrustum(const Json& camera)
{
    const std::string_view type = camera["type"].AsText();
    if (type != "perspective" && type != "orthographic")
        camera.Fail(Format("{} is not a type of camera", Quote(type)));

    const Json lens = camera[type];
    Frustum frustum;
    frustum.nearDistance = lens["znear"].AsFloat();
    if (type == "perspective")
    {
        frustum.farDistance = lens["zfar"].AsFloat(std::numeric_limits<float>::infinity());
        frustum.top = frustum.nearDistance * std::tan(lens["yfov"].AsFloat() / 2.0f);
        frustum.right = frustum.top * lens["aspectRatio"].AsFloat(1.0f);
    }
    else
    {
        frustum.projection = Frustum::Projection::Orthographic;
        frustum.farDistance = lens["zfar"].AsFloat();
        frustum.top = lens["ymag"].AsFloat();
        frustum.right = lens["xmag"].AsFloat();
    }
    frustum.left = -frustum.right;
    frustum.bottom = -frustum.top;
    return frustum;
}

CameraPtr ReadCamera(const Document& document, const Json& reference)
{
    const Json definition = reference.LookUpIn(document["cameras"]);
    CameraPtr camera = Make<Camera>();
    const std::string_view name = definition["name"].AsText("");
    camera->SetName(name.empty() ? Format("camera{}", reference.AsSize()) : std::string(name));
    const Frustum frustum = ReadFrustum(definition);
    try
    {
        camera->SetFrustum(frustum);
    }
    catch (const Error& error)
    {
        definition.Warn(ImportAction::Repaired, Format("the default lens is used: {}", error.what()));
    }
    return camera;
}

LightType ReadLightType(const Json& type)
{
    const std::string_view name = type.AsText();
    if (name == "directional")
        return LightType::Directional;
    if (name == "point")
        return LightType::Point;
    if (name != "spot")
        type.Fail(Format("{} is not a type of light", Quote(name)));
    return LightType::Spot;
}

LightPtr ReadLight(const Json& definition)
{
    LightPtr light = Make<Light>(ReadLightType(definition["type"]));
    light->SetName(definition["name"].AsText(""));
    light->color = definition["color"].AsVector(light->color);
    light->intensity = definition["intensity"].AsFloat(1.0f);
    if (light->intensity < 0.0f)
    {
        definition["intensity"].Warn(ImportAction::Repaired, "a negative intensity became zero");
        light->intensity = 0.0f;
    }
    // Some exporters write 0 for no limit.
    if (const float range = definition["range"].AsFloat(0.0f); range > 0.0f)
        light->range = range;

    const Json spot = definition["spot"];
    const float outer = spot["outerConeAngle"].AsFloat(gPi / 4.0f);
    const float inner = spot["innerConeAngle"].AsFloat(0.0f);
    light->outerAngle = std::clamp(outer, 0.0f, gPi / 2.0f);
    light->innerAngle = std::clamp(inner, 0.0f, light->outerAngle);
    if (light->outerAngle != outer || light->innerAngle != inner)
        spot.Warn(ImportAction::Repaired, "the cone's angles are clamped to 0 <= inner <= outer <= pi/2");
    return light;
}
} // namespace

NodePtr MakeCameraOrLightNode(const Document& document, const Json& node)
{
    NodePtr lightNode;
    if (const Json light = node.GetExtension(gLightsExtension)["light"])
        lightNode =
            Make<LightNode>(ReadLight(light.LookUpIn(document.GetRoot().GetExtension(gLightsExtension)["lights"])));
    if (!node["camera"])
        return lightNode;

    NodePtr cameraNode = Make<CameraNode>(ReadCamera(document, node["camera"]));
    if (lightNode)
        cameraNode->AttachChild(lightNode);
    return cameraNode;
}
} // namespace wm::gltf
