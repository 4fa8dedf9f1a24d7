// glTF's metallic-roughness material, under the view's lights. MetallicRoughnessEffect fills it in.

#include "Brdf.glsl"
#include "Lights.glsl"
#include "Normals.glsl"

view   mat4 viewMatrix   : VMatrix;
view   mat4 projection   : PMatrix;
object mat4 pvw          : PVWMatrix;
object mat4 vw           : VWMatrix;
object mat4 world        : WMatrix;
object mat3 normalMatrix : NormalMatrix;

object   vec4  baseColor         = vec4(1.0);
material float metallic          = 0.0;
material float roughness         = 0.5;
material vec3  emissive          = vec3(0.0);
material float normalScale       = 1.0;
material float occlusionStrength = 1.0;
material float alphaCutoff       = 0.5;
option   bool  unlit             = false;

// Each map has the set of texture coordinates that it uses, or -1 to leave it out, and a transform for them.
sampler2D baseColorMap;
sampler2D metallicRoughnessMap;
sampler2D normalMap;
sampler2D occlusionMap;
sampler2D emissiveMap;

option int baseColorMapTexCoord         = -1;
option int metallicRoughnessMapTexCoord = -1;
option int normalMapTexCoord            = -1;
option int occlusionMapTexCoord         = -1;
option int emissiveMapTexCoord          = -1;

material mat3x2 baseColorMapTransform         = mat3x2(1.0);
material mat3x2 metallicRoughnessMapTransform = mat3x2(1.0);
material mat3x2 normalMapTransform            = mat3x2(1.0);
material mat3x2 occlusionMapTransform         = mat3x2(1.0);
material mat3x2 emissiveMapTransform          = mat3x2(1.0);

// What the vertex shader hands on, in world space. A normal or a tangent that the mesh lacks is zero.
struct Fragment
{
    vec3 position;
    vec3 fromEye; // precise enough for derivatives, however far the scene is from the origin
    vec3 normal;
    vec4 tangent;
    vec4 uvs;     // set 0, then set 1
    vec4 tint;
};

#define VARYINGS(way) way vec3 worldPosition, fromEye, worldNormal; way vec4 worldTangent, uvs, tint;
#define FRAGMENT Fragment(worldPosition, fromEye, worldNormal, worldTangent, uvs, tint)

vec2 MapCoordinates(Fragment fragment, int set, mat3x2 transform)
{
    return transform * vec3(set == 0 ? fragment.uvs.xy : fragment.uvs.zw, 1.0);
}

// The normal of the side that is seen; zero on a point or a line that has none.
vec3 ShadingNormal(Fragment fragment, vec3 toEye)
{
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 faceNormal = FaceNormal(fragment.fromEye, toEye) * side;
    vec3 normal = dot(fragment.normal, fragment.normal) > 1e-12 ? normalize(fragment.normal) : faceNormal;
    if (normalMapTexCoord >= 0)
    {
        vec2 uv = MapCoordinates(fragment, normalMapTexCoord, normalMapTransform);
        vec3 bump = (texture(normalMap, uv).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1.0);
        vec4 derived = DeriveTangent(fragment.fromEye, normal, uv);
        bool hasTangent = dot(fragment.tangent.xyz, fragment.tangent.xyz) > 1e-12;
        normal = PerturbNormal(normal, hasTangent ? fragment.tangent : derived, bump) * dot(normal, normal);
    }
    return normal * side;
}

vec3 ReflectLights(Fragment fragment, vec3 albedo)
{
    bool isPerspective = projection[2][3] != 0.0;
    vec3 toEye = UnitOrZero(isPerspective ? -fragment.fromEye : vec3(0.0, 0.0, 1.0) * mat3(viewMatrix));
    vec3 normal = ShadingNormal(fragment, toEye);

    vec2 finish = vec2(metallic, roughness);
    if (metallicRoughnessMapTexCoord >= 0)
    {
        vec2 uv = MapCoordinates(fragment, metallicRoughnessMapTexCoord, metallicRoughnessMapTransform);
        finish *= texture(metallicRoughnessMap, uv).bg;
    }
    Reflector surface = MakeReflector(normal, albedo, finish.x, finish.y);

    vec3 radiance = ambientLight * ReflectAmbient(surface, toEye);
    if (occlusionMapTexCoord >= 0)
    {
        vec2 uv = MapCoordinates(fragment, occlusionMapTexCoord, occlusionMapTransform);
        radiance *= mix(1.0, texture(occlusionMap, uv).r, occlusionStrength);
    }
    for (int i = 0; i < lightCount; ++i)
    {
        vec3 toLight;
        vec3 lux = Illuminance(GetLight(i), fragment.position, toLight);
        radiance += lux * ReflectDirect(surface, toLight, toEye);
    }
    return dot(normal, normal) > 0.0 ? radiance : albedo;
}

vec4 Shade(Fragment fragment)
{
    vec4 base = fragment.tint;
    if (baseColorMapTexCoord >= 0)
        base *= texture(baseColorMap, MapCoordinates(fragment, baseColorMapTexCoord, baseColorMapTransform));
    if (unlit)
        return base;

    vec3 glow = emissive;
    if (emissiveMapTexCoord >= 0)
        glow *= texture(emissiveMap, MapCoordinates(fragment, emissiveMapTexCoord, emissiveMapTransform)).rgb;
    const float largestHalf = 65504.0; // a highlight must not become infinite in a half-float target
    return vec4(min(ReflectLights(fragment, base.rgb) + glow, largestHalf), base.a);
}

vertex Place
{
    in vec3 position    : POSITION;
    in vec3 normal      : NORMAL    = vec3(0.0);
    in vec4 tangent     : TANGENT   = vec4(0.0);
    in vec2 texCoord0   : TEXCOORD0 = vec2(0.0);
    in vec2 texCoord1   : TEXCOORD1 = vec2(0.0);
    in vec4 vertexColor : COLOR0    = vec4(1.0);
    VARYINGS(out)

    void main()
    {
        vec4 point = vec4(position, 1.0);
        mat3 axes = mat3(world);
        float mirroring = dot(cross(axes[0], axes[1]), axes[2]) < 0.0 ? -1.0 : 1.0;
        worldPosition = (world * point).xyz;
        fromEye = (vw * point).xyz * mat3(viewMatrix);
        worldNormal = UnitOrZero(normalMatrix * normal);
        worldTangent = vec4(UnitOrZero(axes * tangent.xyz), tangent.w * mirroring);
        uvs = vec4(texCoord0, texCoord1);
        tint = baseColor * vertexColor;
        gl_Position = pvw * point;
    }
}

pixel Solid
{
    VARYINGS(in)
    out vec4 color;

    void main() { color = vec4(Shade(FRAGMENT).rgb, 1.0); }
}

// A shader of its own, as one that can discard loses the early depth test.
pixel Cutout
{
    VARYINGS(in)
    out vec4 color;

    void main()
    {
        vec4 shaded = Shade(FRAGMENT);
        if (shaded.a < alphaCutoff)
            discard;
        color = vec4(shaded.rgb, 1.0);
    }
}

pixel Translucent
{
    VARYINGS(in)
    out vec4 color;

    void main() { color = Shade(FRAGMENT); }
}

technique Opaque            { pass { vertex = Place; pixel = Solid; } }
technique OpaqueDoubleSided { pass { vertex = Place; pixel = Solid; cull = none; } }
technique Mask              { pass { vertex = Place; pixel = Cutout; } }
technique MaskDoubleSided   { pass { vertex = Place; pixel = Cutout; cull = none; } }
technique Blend             { pass { vertex = Place; pixel = Translucent; blend = alpha; } }
technique BlendDoubleSided  { pass { vertex = Place; pixel = Translucent; blend = alpha; cull = none; } }
