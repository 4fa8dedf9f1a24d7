// What a ForwardPipeline puts round a surface: the environment, what hides it, and fog.

#include "Lights.glsl"
#include "View.glsl"

struct wm_Surroundings
{
    vec3 fogColor;
    float fogDensity;
    vec3 toSun;               // the environment's, for the sky
    float sunRadius;          // radians
    vec3 sunRadiance;
    float environmentScale;
    vec2 environmentTurn;     // a cosine and a sine
    vec2 occlusionScale;      // from pixels to the occlusion's texels
    float environmentLevels;
    float occlusionDepthUnit; // metres
    float fogHeight;
    float fogFalloff;
};

view option bool wm_hasEnvironment : HasEnvironment = false;
view option bool wm_hasOcclusion   : HasOcclusion   = false;
view option bool wm_hasFog         : HasFog         = false;
view wm_Surroundings wm_surroundings : Surroundings;
view samplerCube wm_environment : Environment { wrap = clamp; }
view sampler2D   wm_occlusion   : Occlusion   { filter = nearest; wrap = clamp; }

// The last level is blurred for an alpha of 1, and each one before it for 0.4 of the next one's.
vec3 wm_ReadEnvironment(vec3 direction, float roughness)
{
    vec2 turn = wm_surroundings.environmentTurn;
    vec3 turned = vec3(turn.x * direction.x - turn.y * direction.z, direction.y, turn.y * direction.x + turn.x * direction.z);
    float level = wm_surroundings.environmentLevels - 1.0 + log2(max(roughness, 1e-3)) * (2.0 / log2(2.5));
    return textureLod(wm_environment, turned, level).rgb * wm_surroundings.environmentScale;
}

// The mean radiance of the environment and the ambient lights that a surface of that roughness reflects from a direction.
// With a roughness of 1 and a normal, that is what matt white shows.
vec3 EnvironmentRadiance(vec3 direction, float roughness)
{
    vec3 radiance = wm_lightSet.ambient / 3.14159265;
    if (wm_hasEnvironment)
        radiance += wm_ReadEnvironment(direction, roughness);
    return radiance * wm_exposure;
}

// The environment as a background, with its sun. `direction` is a unit vector. For pixel shaders.
vec3 SkyRadiance(vec3 direction)
{
    float offRim = distance(direction, wm_surroundings.toSun) - wm_surroundings.sunRadius;
    float disc = clamp(0.5 - offRim / (length(dFdy(direction)) + 1e-6), 0.0, 1.0);
    return (wm_ReadEnvironment(direction, 0.0) + disc * wm_surroundings.sunRadiance) * wm_exposure;
}

// The shares of the environment's light which reach this pixel's surface: all round, and from the mirror direction. Of
// the four nearest texels, those at its own depth count.
vec2 wm_ReadOcclusion(vec3 fromEye)
{
    if (!wm_hasOcclusion)
        return vec2(1.0);
    float depth = -dot(wm_lightSet.viewZ, vec4(fromEye, 1.0)) / wm_surroundings.occlusionDepthUnit;
    vec2 place = gl_FragCoord.xy * wm_surroundings.occlusionScale - 0.5;
    ivec2 last = textureSize(wm_occlusion, 0) - 1;
    ivec2 low = clamp(ivec2(floor(place)), ivec2(0), last);
    ivec2 high = min(low + 1, last);
    vec2 part = clamp(place - vec2(low), 0.01, 0.99);
    vec3 a = texelFetch(wm_occlusion, low, 0).xyw;
    vec3 b = texelFetch(wm_occlusion, ivec2(high.x, low.y), 0).xyw;
    vec3 c = texelFetch(wm_occlusion, ivec2(low.x, high.y), 0).xyw;
    vec3 d = texelFetch(wm_occlusion, high, 0).xyw;
    vec4 gaps = (vec4(a.z, b.z, c.z, d.z) - depth) / (0.004 * abs(depth) + 1e-6);
    vec4 weights = vec4(1.0 - part.x, part.x, 1.0 - part.x, part.x) * vec4(1.0 - part.yy, part.yy) / (1.0 + min(gaps * gaps, 1e12));
    return (a.xy * weights.x + b.xy * weights.y + c.xy * weights.z + d.xy * weights.w) / dot(weights, vec4(1.0));
}

// The share that the fog lets through. It thins by a constant factor with each metre of height, which has a closed form.
float wm_Clearness(vec3 fromEye)
{
    float atEye = wm_surroundings.fogFalloff * (wm_eye.y - wm_surroundings.fogHeight);
    float rise = wm_surroundings.fogFalloff * fromEye.y;
    float thickest = exp(min(-min(atEye, atEye + rise), 40.0));
    float span = abs(rise);
    float meanShare = span < 0.01 ? 1.0 - 0.5 * span : (1.0 - exp(-span)) / span;
    return exp(-wm_surroundings.fogDensity * thickest * meanShare * length(fromEye));
}

vec3 wm_Fog(vec3 color, vec3 fromEye)
{
    if (!wm_hasFog)
        return color;
    return mix(wm_surroundings.fogColor, color, wm_Clearness(fromEye));
}

// What the eye sees as `color`, as it was when it passed a point on the way.
vec3 wm_Unfog(vec3 color, vec3 fromEye)
{
    if (!wm_hasFog)
        return color;
    return max(wm_surroundings.fogColor + (color - wm_surroundings.fogColor) / max(wm_Clearness(fromEye), 1e-3), 0.0);
}

vec3 ApplyFog(vec3 color, vec3 position)
{
    return wm_Fog(color, position - wm_eye);
}

// For what is endlessly far away.
vec3 ApplySkyFog(vec3 color, vec3 direction)
{
    return wm_Fog(color, direction * 1e6);
}
