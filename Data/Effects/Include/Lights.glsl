// The view's directional, point and spot lights. With more than a few, each cell of a grid lists those that reach it.

struct wm_Light
{
    vec3 fromEye;
    float inverseRange;  // 0 for a directional light, and tiny for one with no limit
    vec3 direction;      // in which the light travels
    float coneScale;     // the cone's falloff is (cosine * scale + offset) squared, clamped to 0..1
    vec3 intensity;      // colour times lux or candela
    float coneOffset;
    float shadowSlot;    // -1 for no shadow, 0 for the cascades, else its first tile plus 1
    float shadowTangent; // of half its one map's angle; 0 if it has the six of a cube
};

struct wm_LightSet
{
    vec4 viewX, viewY, viewZ; // the rows of the view matrix, for points from the eye
    vec3 cellScale;
    float perspective;
    vec3 cellOffset;
    int unsortedCount; // the lights that every point gets; they come first
    vec3 ambient;      // lux on any surface
    uint gridTexel;    // where the lights end in the table, and the grid's words begin
};

view option bool wm_manyLights : ManyLights = false;
view wm_LightSet wm_lightSet   : LightSet;
view wm_Light wm_fewLights[8]  : FirstLights;
view sampler2D wm_lightTable   : LightTable { filter = nearest; wrap = clamp; }

ivec2 wm_PlaceInLightTable(uint texel)
{
    return ivec2(texel & 1023u, texel >> 10);
}

uint wm_ReadLightWord(uint index)
{
    vec4 four = texelFetch(wm_lightTable, wm_PlaceInLightTable(wm_lightSet.gridTexel + (index >> 2)), 0);
    vec2 two = (index & 2u) != 0u ? four.zw : four.xy;
    return uint((index & 1u) != 0u ? two.y : two.x);
}

// Where the list of a point's cell starts, and its length.
uvec2 wm_FindLightList(vec3 fromEye)
{
    if (!wm_manyLights)
        return uvec2(0u);
    vec4 point = vec4(fromEye, 1.0);
    vec3 place = vec3(dot(wm_lightSet.viewX, point), dot(wm_lightSet.viewY, point), -dot(wm_lightSet.viewZ, point));
    float depth = max(place.z, 1e-20);
    place = wm_lightSet.perspective != 0.0 ? vec3(place.xy / depth, log2(depth)) : place;
    uvec3 cell = uvec3(clamp(place * wm_lightSet.cellScale + wm_lightSet.cellOffset, vec3(0.0), vec3(31.0, 23.0, 11.0)));
    uint index = (cell.z * 24u + cell.y) * 32u + cell.x;
    uint start = wm_ReadLightWord(index);
    return uvec2(start, wm_ReadLightWord(index + 1u) - start);
}

wm_Light wm_ReadLight(uint list, int index)
{
    if (!wm_manyLights)
        return wm_fewLights[index];
    int entry = index - wm_lightSet.unsortedCount;
    ivec2 place = wm_PlaceInLightTable(4u * (entry < 0 ? uint(index) : wm_ReadLightWord(list + uint(entry))));
    vec4 where = texelFetch(wm_lightTable, place, 0);
    vec4 cone = texelFetch(wm_lightTable, place + ivec2(1, 0), 0);
    vec4 color = texelFetch(wm_lightTable, place + ivec2(2, 0), 0);
    vec4 shadow = texelFetch(wm_lightTable, place + ivec2(3, 0), 0);
    return wm_Light(where.xyz, where.w, cone.xyz, cone.w, color.rgb, color.a, shadow.x, shadow.y);
}

// The lux on a surface that faces the light, by glTF's formulas. `toLight` is set to the unit vector towards it.
vec3 wm_Shine(wm_Light light, vec3 fromEye, out vec3 toLight)
{
    vec3 offset = light.inverseRange != 0.0 ? light.fromEye - fromEye : -light.direction;
    float distanceSquared = max(dot(offset, offset), 1e-12);
    toLight = offset * inversesqrt(distanceSquared);
    float reachSquared = distanceSquared * light.inverseRange * light.inverseRange;
    float window = clamp(1.0 - reachSquared * reachSquared, 0.0, 1.0);
    float cone = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0.0, 1.0);
    return light.intensity * (window * cone * cone / distanceSquared);
}
