// The stock material, with glowing bands that climb it.
#include "Material.fx"

view float seconds : Time;
material vec3 glow = vec3(2.0, 0.7, 0.1);

void ChangeSurface(inout Surface surface)
{
    float wave = sin(30.0 * surface.position.y - 3.0 * seconds);
    surface.emissive += glow * smoothstep(0.8, 0.95, wave);
}
