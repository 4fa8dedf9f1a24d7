// Raises a flat grid by a height texture, and fills its valleys with a slab of fog.
#include "Material.fx"

view vec3 eye : CameraWorldPosition;
material float side;   // of the grid, which faces +Z
material float relief; // the height of a texel of 1
material float fogTop;
material vec3 fogColor;
material float fogDensity = 0.7;
sampler2D heights { filter = linear; wrap = clamp; }

float HeightAt(vec2 uv)
{
    return relief * textureLod(heights, uv, 0.0).r;
}

void ChangeVertex(inout Vertex point)
{
    vec2 across = vec2(1.0 / float(textureSize(heights, 0).x), 0.0);
    point.position.z = HeightAt(point.uv);
    point.normal = vec3(HeightAt(point.uv - across) - HeightAt(point.uv + across),
                        HeightAt(point.uv + across.yx) - HeightAt(point.uv - across.yx), 2.0 * across.x * side);
}

void ChangeSurface(inout Surface surface)
{
    vec3 ground = mix(vec3(0.2, 0.16, 0.14), vec3(0.08, 0.17, 0.04), smoothstep(0.6, 0.85, surface.normal.y));
    float snow = smoothstep(0.66, 0.72, surface.position.y / relief + 0.25 * surface.normal.y);
    surface.baseColor.rgb = mix(ground, vec3(0.9), snow);
}

// The share of the way to the eye that lies below the fog's top gives the thickness.
void ChangeColor(Surface surface, inout vec4 color)
{
    float low = min(surface.position.y, eye.y);
    float share = clamp((fogTop - low) / max(abs(eye.y - surface.position.y), 1e-4), 0.0, 1.0);
    float clear = exp(-fogDensity * share * distance(eye, surface.position));
    color.rgb = mix(fogColor, color.rgb, clear);
}
