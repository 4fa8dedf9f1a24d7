// A mirror that looks its reflection up in a cube map.
#include "Material.fx"

samplerCube surroundings { filter = linear; }

void ChangeColor(Surface surface, inout vec4 color)
{
    color.rgb *= texture(surroundings, reflect(-surface.toEye, surface.normal)).rgb;
}
