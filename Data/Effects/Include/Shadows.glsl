// Reads a ForwardPipeline's shadow maps: a layer for each of the sun's cascades, then layers of tiles for other lights.

#include "Lights.glsl"
#include "View.glsl"

struct wm_Shadows
{
    vec4 cascades[4]; // the middle, from `origin` and along `right` and `up`; 1 over half the side
    vec3 origin;
    int cascadeCount;
    vec3 right;
    float depthScale; // from metres along `toSun` to the stored depth
    vec3 up;
    float depthOffset;
    vec3 toSun;
    float side;         // of a layer, in texels
    float tilesAcross;
    float tileMargin;   // how much wider a tile's view is than it need be, to hold the filter
    float nearDistance; // of the tiles' views, which have no far plane
};

view option bool wm_hasSunShadow    : HasSunShadow    = false;
view option bool wm_hasLocalShadows : HasLocalShadows = false;
view wm_Shadows wm_shadows          : Shadows;
view sampler2DArrayShadow wm_shadowMaps : ShadowMaps { filter = linear; wrap = clamp; }

// A tent over 4 by 4 texels, from four bilinear comparisons.
float wm_FilterShadow(vec2 uv, float layer, float depth)
{
    vec2 place = uv * wm_shadows.side - 0.5;
    vec2 part = fract(place);
    vec2 lowWeight = 3.0 - 2.0 * part;
    vec2 highWeight = 1.0 + 2.0 * part;
    vec2 low = (floor(place) - 0.5 + (2.0 - part) / lowWeight) / wm_shadows.side;
    vec2 high = (floor(place) + 1.5 + part / highWeight) / wm_shadows.side;
    const vec2 still = vec2(0.0);
    vec4 lit = vec4(textureGrad(wm_shadowMaps, vec4(low, layer, depth), still, still),
                    textureGrad(wm_shadowMaps, vec4(high.x, low.y, layer, depth), still, still),
                    textureGrad(wm_shadowMaps, vec4(low.x, high.y, layer, depth), still, still),
                    textureGrad(wm_shadowMaps, vec4(high, layer, depth), still, still));
    return dot(lit, vec4(lowWeight.x, highWeight.x, lowWeight.x, highWeight.x) * vec4(lowWeight.yy, highWeight.yy)) / 16.0;
}

// How many texels to move off a surface, so that the filter's farthest one, 2.83 away, still lies behind the point.
// Moving along the normal rather than towards the light leaves no gap at a caster's foot.
float wm_TexelsOffSurface(float cosLight)
{
    return 0.5 + 2.83 * sqrt(max(1.0 - cosLight * cosLight, 0.0));
}

// 1 in the light, and 0 in shadow. Each cascade fades into the next at its edge.
float wm_SunShadow(vec3 fromEye, vec3 normal)
{
    if (!wm_hasSunShadow)
        return 1.0;
    mat3 axes = mat3(wm_shadows.right, wm_shadows.up, wm_shadows.toSun);
    vec3 place = (fromEye + (wm_eye - wm_shadows.origin)) * axes;
    vec3 lift = normal * axes * (wm_TexelsOffSurface(dot(normal, wm_shadows.toSun)) * 2.0 / wm_shadows.side);

    int index = 0;
    for (; index < wm_shadows.cascadeCount; ++index)
    {
        vec2 across = abs(place.xy - wm_shadows.cascades[index].xy) * wm_shadows.cascades[index].z;
        if (max(across.x, across.y) < 0.98)
            break;
    }
    float lit = 0.0;
    float left = 1.0;
    for (; index < wm_shadows.cascadeCount && left > 0.0; ++index)
    {
        vec3 cascade = wm_shadows.cascades[index].xyz;
        vec3 lifted = place + lift / cascade.z;
        vec2 across = (lifted.xy - cascade.xy) * cascade.z;
        float share = left * clamp((0.98 - max(abs(across.x), abs(across.y))) * 12.5, 0.0, 1.0);
        float depth = lifted.z * wm_shadows.depthScale + wm_shadows.depthOffset + 4e-7;
        lit += share * wm_FilterShadow(across * vec2(0.5, -0.5) + 0.5, float(index), max(depth, 0.0));
        left -= share;
    }
    return lit + left;
}

float wm_LocalShadow(wm_Light light, vec3 fromEye, vec3 normal)
{
    bool isCube = light.shadowTangent == 0.0;
    float tangent = (isCube ? 1.0 : light.shadowTangent) * wm_shadows.tileMargin;
    vec3 ray = fromEye - light.fromEye;
    float reach = max(length(ray), 1e-20);
    float texel = 2.0 * tangent * reach * wm_shadows.tilesAcross / wm_shadows.side;
    ray += normal * (texel * wm_TexelsOffSurface(dot(normal, ray) / reach));

    // A cube's faces are +X, -X, +Y, -Y, +Z, -Z.
    vec3 size = abs(ray);
    vec3 axis = size.x >= max(size.y, size.z) ? vec3(1.0, 0.0, 0.0) : size.y >= size.z ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);
    bool isNegative = dot(ray, axis) < 0.0;
    float tile = light.shadowSlot - 1.0 + (isCube ? dot(axis, vec3(0.0, 2.0, 4.0)) + float(isNegative) : 0.0);
    vec3 ahead = !isCube ? light.direction : isNegative ? -axis : axis;
    vec3 right = normalize(cross(ahead, abs(ahead.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float depth = max(dot(ray, ahead), wm_shadows.nearDistance);
    vec2 across = vec2(dot(ray, right), dot(ray, cross(right, ahead))) / (depth * tangent);

    float row = floor((tile + 0.5) / wm_shadows.tilesAcross);
    float layer = floor((row + 0.5) / wm_shadows.tilesAcross);
    vec2 corner = vec2(tile, row) - vec2(row, layer) * wm_shadows.tilesAcross;
    vec2 within = clamp(across, -1.0 / wm_shadows.tileMargin, 1.0 / wm_shadows.tileMargin) * vec2(0.5, -0.5) + 0.5;
    return wm_FilterShadow((corner + within) / wm_shadows.tilesAcross, layer + float(wm_shadows.cascadeCount),
                           wm_shadows.nearDistance / depth);
}
