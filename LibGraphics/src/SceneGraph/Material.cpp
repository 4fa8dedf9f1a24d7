#include <Wildmere/Graphics/SceneGraph/Material.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void Material::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(emissive, ambient, diffuse, specular);
}
} // namespace wm
