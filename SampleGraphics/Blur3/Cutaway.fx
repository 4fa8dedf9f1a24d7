// Colours any surface by the volume that it cuts through.
#include "Image.glsl"
#include "Material.fx"

material vec3 corner; // of the volume, which is a cube of side 2

void ChangeSurface(inout Surface surface)
{
    surface.baseColor = Interpolate(image, 0.5 * (surface.position - corner) * vec3(SizeOf(image)));
}
