// Reads the stock material's parameters and maps into a Surface.

#include "Normals.glsl"
#include "Parameters.glsl"
#include "View.glsl"

// What the material is at one pixel, in world space.
struct Surface
{
    vec3 position;
    vec3 toEye;
    vec2 uv;
    vec4 extra;      // from the Vertex
    vec3 meshNormal; // of the side that is seen; zero on a point or a line that has none
    vec3 normal;

    vec4 baseColor;
    float metallic;
    float roughness;
    vec3 emissive;
    float occlusion;
    float ior;
    float specular;
    vec3 specularColor;
    float clearcoat; // these three need the option hasClearcoat
    float clearcoatRoughness;
    vec3 clearcoatNormal;
    vec3 sheenColor; // these two hasSheen
    float sheenRoughness;
    float transmission; // and these three a Refractive technique
    float thickness;    // metres
    vec3 absorption;
};

// What the vertex shader hands on. A normal or a tangent that the mesh lacks is zero.
struct wm_Fragment
{
    vec4 fromEye; // and in w, the visual's scale
    vec3 normal;
    vec4 tangent;
    vec4 uvs;     // set 0, then set 1
    vec4 tint;
    vec4 extra;
};

vec2 wm_MapPlace(vec4 uvs, int set, mat3x2 transform)
{
    return transform * vec3(set == 0 ? uvs.xy : uvs.zw, 1.0);
}

vec4 wm_ReadMap(sampler2D map, vec4 uvs, int set, mat3x2 transform)
{
    if (set < 0)
        return vec4(1.0);
    return texture(map, wm_MapPlace(uvs, set, transform));
}

vec3 wm_Bump(wm_Fragment fragment, vec3 normal, vec3 texel, float scale, vec2 uv)
{
    vec4 derived = DeriveTangent(fragment.fromEye.xyz, normal, uv);
    bool hasTangent = dot(fragment.tangent.xyz, fragment.tangent.xyz) > 1e-12;
    vec3 bump = (texel * 2.0 - 1.0) * vec3(scale, scale, 1.0);
    return PerturbNormal(normal, hasTangent ? fragment.tangent : derived, bump) * dot(normal, normal);
}

vec4 wm_ChooseLayer(int slot, vec4 a, vec4 b, vec4 c)
{
    return slot < 0 ? vec4(1.0) : slot == 0 ? a : slot == 1 ? b : c;
}

// `frontNormal` is that of the front face, and `side` is -1 if the back is seen.
void wm_ReadLayers(wm_Fragment fragment, vec3 frontNormal, float side, inout Surface surface)
{
    vec4 a = wm_ReadMap(layerMap0, fragment.uvs, layerMap0TexCoord, layerMap0Transform);
    vec4 b = wm_ReadMap(layerMap1, fragment.uvs, layerMap1TexCoord, layerMap1Transform);
    vec4 c = wm_ReadMap(layerMap2, fragment.uvs, layerMap2TexCoord, layerMap2Transform);
    surface.ior = ior;
    surface.specular = specular * wm_ChooseLayer(specularMapSlot, a, b, c).a;
    surface.specularColor = specularColor * wm_ChooseLayer(specularColorMapSlot, a, b, c).rgb;
    surface.clearcoat = clearcoat * wm_ChooseLayer(clearcoatMapSlot, a, b, c).r;
    surface.clearcoatRoughness = clearcoatRoughness * wm_ChooseLayer(clearcoatRoughnessMapSlot, a, b, c).g;
    surface.sheenColor = sheenColor * wm_ChooseLayer(sheenColorMapSlot, a, b, c).rgb;
    surface.sheenRoughness = sheenRoughness * wm_ChooseLayer(sheenRoughnessMapSlot, a, b, c).a;
    surface.transmission = transmission * wm_ChooseLayer(transmissionMapSlot, a, b, c).r;
    surface.thickness = thickness * fragment.fromEye.w * wm_ChooseLayer(thicknessMapSlot, a, b, c).g;
    surface.absorption = absorption;
    surface.clearcoatNormal = surface.meshNormal;
    if (clearcoatNormalMapSlot >= 0)
    {
        vec2 uv = clearcoatNormalMapSlot == 0   ? wm_MapPlace(fragment.uvs, layerMap0TexCoord, layerMap0Transform)
                  : clearcoatNormalMapSlot == 1 ? wm_MapPlace(fragment.uvs, layerMap1TexCoord, layerMap1Transform)
                                                : wm_MapPlace(fragment.uvs, layerMap2TexCoord, layerMap2Transform);
        vec3 texel = wm_ChooseLayer(clearcoatNormalMapSlot, a, b, c).xyz;
        surface.clearcoatNormal = side * wm_Bump(fragment, frontNormal, texel, clearcoatNormalScale, uv);
    }
}

Surface wm_ReadSurface(wm_Fragment fragment)
{
    Surface surface;
    surface.position = wm_eye + fragment.fromEye.xyz;
    surface.toEye = wm_ToEye(fragment.fromEye.xyz);
    surface.uv = fragment.uvs.xy;
    surface.extra = fragment.extra;

    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 faceNormal = FaceNormal(fragment.fromEye.xyz, surface.toEye) * side;
    vec3 frontNormal = dot(fragment.normal, fragment.normal) > 1e-12 ? normalize(fragment.normal) : faceNormal;
    surface.meshNormal = side * frontNormal;
    surface.normal = surface.meshNormal;
    if (normalMapTexCoord >= 0)
    {
        vec2 uv = wm_MapPlace(fragment.uvs, normalMapTexCoord, normalMapTransform);
        surface.normal = side * wm_Bump(fragment, frontNormal, texture(normalMap, uv).xyz, normalScale, uv);
    }

    vec4 finish = wm_ReadMap(metallicRoughnessMap, fragment.uvs, metallicRoughnessMapTexCoord, metallicRoughnessMapTransform);
    vec4 open = wm_ReadMap(occlusionMap, fragment.uvs, occlusionMapTexCoord, occlusionMapTransform);
    surface.baseColor = fragment.tint * wm_ReadMap(baseColorMap, fragment.uvs, baseColorMapTexCoord, baseColorMapTransform);
    surface.metallic = metallic * finish.b;
    surface.roughness = roughness * finish.g;
    surface.emissive = emissive * wm_ReadMap(emissiveMap, fragment.uvs, emissiveMapTexCoord, emissiveMapTransform).rgb;
    surface.occlusion = mix(1.0, open.r, occlusionStrength);
    wm_ReadLayers(fragment, frontNormal, side, surface);
    return surface;
}
