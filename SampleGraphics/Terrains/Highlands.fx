// Water, grass, rock and snow by height and slope, under drifting cloud shadows.
#include "Material.fx"

view float seconds : Time;

float Mottle(vec2 place)
{
    place += sin(1.7 * place.yx) + 0.4 * sin(4.3 * place.yx + 1.0);
    return 0.5 + 0.25 * (sin(place.x) + sin(1.3 * place.y));
}

void ChangeSurface(inout Surface surface)
{
    vec3 place = surface.position;
    float mottle = Mottle(0.04 * place.xz);
    float level = surface.normal.y + 0.1 * (mottle - 0.5);
    float height = place.y + 25.0 * mottle;
    vec3 grass = mix(vec3(0.07, 0.16, 0.04), vec3(0.2, 0.24, 0.06), mottle);
    vec3 color = mix(vec3(0.2, 0.17, 0.15), grass, smoothstep(0.72, 0.86, level) * (1.0 - smoothstep(90.0, 140.0, height)));
    color = mix(color, vec3(0.85), smoothstep(150.0, 175.0, height) * smoothstep(0.55, 0.72, level));
    color *= mix(0.65, 1.0, smoothstep(0.3, 0.6, Mottle(0.003 * place.xz + 0.05 * seconds)));
    float water = 1.0 - smoothstep(7.9, 8.3, place.y);
    surface.baseColor.rgb = mix(color, vec3(0.02, 0.07, 0.13), water);
    surface.roughness = mix(0.9, 0.15, water);
}
