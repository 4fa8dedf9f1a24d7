#include <Wildmere/Graphics/SceneGraph/Light.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void Light::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(type, castsShadows, color, intensity, position, direction, range, innerAngle, outerAngle);
    archive(ambient, specular, attenuation, spotExponent);
    if (archive.IsLoading() && type > LightType::Spot)
        throw Error("a light has the unknown type {}", type);
}
} // namespace wm
