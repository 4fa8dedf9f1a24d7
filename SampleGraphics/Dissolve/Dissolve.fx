// Burns the stock material away, and brings it back.
#include "Material.fx"

view float seconds : Time;
material float grain = 4.5; // higher for smaller holes
material vec3 ember = vec3(4.0, 0.8, 0.05);

void ChangeSurface(inout Surface surface)
{
    vec3 place = surface.position * grain;
    place += 0.5 * sin(2.1 * place.yzx) + 0.12 * sin(6.3 * place.zxy);
    float fuel = dot(sin(place), cos(place.yzx)) / 3.0; // from -0.5 to 0.5
    float left = fuel - 0.65 * sin(0.6 * seconds - 0.25);
    if (left < 0.0)
        discard;
    surface.baseColor.rgb *= smoothstep(0.04, 0.2, left);
    surface.emissive += ember * (1.0 - smoothstep(0.0, 0.07, left));
}
