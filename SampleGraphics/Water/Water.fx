// The stock material lights the water's own colour. This adds ripples, foam, the bed below and the mirrored view.
#include "Material.fx"

view float seconds : Time;
view mat4 viewMatrix : VMatrix;
material vec3 murk = vec3(1.8, 0.75, 0.65); // a metre of water lets exp(-murk) through
sampler2D mirrored { filter = linear; wrap = clamp; }

// Metres from the surface to the opaque scene at a place in the picture; negative if that is in front.
float DepthBehind(Surface surface, vec2 place)
{
    return LinearDepth(textureLod(sceneDepth, place, 0.0).r) + (viewMatrix * vec4(surface.position, 1.0)).z;
}

void ChangeSurface(inout Surface surface)
{
    vec2 slope = vec2(0.0);
    vec2 wave = vec2(0.5, 1.1);
    float footprint = length(fwidth(surface.position.xz));
    for (int i = 0; i < 8; ++i)
    {
        float phase = dot(wave, surface.position.xz + 2.0 * slope) + seconds * sqrt(2.0 * length(wave));
        float resolved = 1.0 - smoothstep(0.5, 3.0, footprint * length(wave)); // finer waves would sparkle
        slope += normalize(wave) * (0.025 * resolved * cos(phase));
        wave = mat2(-0.95, 1.0, -1.0, -0.95) * wave * 1.02 + vec2(0.2, 0.0);
    }
    surface.normal = normalize(vec3(-slope.x, 1.0, -slope.y));
}

void ChangeColor(Surface surface, inout vec4 color)
{
    vec2 place = ScreenPlace(surface.position);
    float depth = max(DepthBehind(surface, place), 0.0);
    vec2 bent = place + surface.normal.xz * (0.1 * min(depth, 1.0));
    bent = DepthBehind(surface, bent) > 0.0 ? bent : place;
    vec3 below = mix(color.rgb, textureLod(sceneColor, bent, 0.0).rgb, exp(-murk * max(DepthBehind(surface, bent), 0.0)));

    vec3 above = min(textureLod(mirrored, place + surface.normal.xz * vec2(0.08, 0.2) * min(depth, 1.0), 0.0).rgb, 8.0);
    float fresnel = 0.06 + 0.94 * pow(1.0 - clamp(dot(surface.normal, surface.toEye), 0.0, 1.0), 4.0);
    float foam = 1.0 - smoothstep(0.03, 0.2, depth + surface.normal.x);
    color.rgb = mix(mix(below, above, fresnel), MattRadiance(MakeReceiver(surface.position, surface.normal)) * 1.5, 0.7 * foam);
}
