// The stock material. An effect that includes it is whole, and extends it by defining any of the three Change functions.

#include "Deformation.glsl"
#include "Finite.glsl"
#include "Material/Shading.glsl"

// In model space.
struct Vertex
{
    vec3 position;
    vec3 normal;
    vec4 tangent;
    vec2 uv;
    vec4 color;
    vec4 extra; // anything, for the Surface; at first, the position
};

default void ChangeVertex(inout Vertex point) {}
// Before lighting. It may discard.
default void ChangeSurface(inout Surface surface) {}
// After lighting, and before the fog.
default void ChangeColor(Surface surface, inout vec4 color) {}

object mat4 wm_clipFromModel : PVWMatrix;
object mat4 wm_viewFromModel : VWMatrix;
object mat3 wm_axes          : WMatrix;
object mat3 wm_normalAxes    : NormalMatrix;

Surface wm_MakeSurface(wm_Fragment fragment)
{
    Surface surface = wm_ReadSurface(fragment);
    ChangeSurface(surface);
    return surface;
}

vec4 wm_Shade(Surface surface, vec3 fromEye, float transmitted, vec3 behind)
{
    vec4 color = surface.baseColor;
    if (!unlit)
        color.rgb = wm_LightSurface(surface, fromEye, transmitted, behind);
    ChangeColor(surface, color);
    return Finite(vec4(wm_Fog(color.rgb, fromEye), min(color.a, 1.0)));
}

vertex Place
{
    in vec3 wm_position  : POSITION;
    in vec3 wm_inNormal  : NORMAL    = vec3(0.0);
    in vec4 wm_inTangent : TANGENT   = vec4(0.0);
    in vec2 wm_texCoord0 : TEXCOORD0 = vec2(0.0);
    in vec2 wm_texCoord1 : TEXCOORD1 = vec2(0.0);
    in vec4 wm_color     : COLOR0    = vec4(1.0);
    out vec3 wm_normal;
    out vec4 wm_fromEye, wm_tangent, wm_uvs, wm_extra;
    centroid out vec4 wm_tint; // or a multisampled sliver takes its colour from far outside itself

    void main()
    {
        Vertex point = Vertex(wm_position, wm_inNormal, wm_inTangent, wm_texCoord0, wm_color, vec4(wm_position, 0.0));
        ChangeVertex(point);
        float volume = dot(cross(wm_axes[0], wm_axes[1]), wm_axes[2]);
        float scale = (length(wm_axes[0]) + length(wm_axes[1]) + length(wm_axes[2])) / 3.0;
        wm_fromEye = vec4((wm_viewFromModel * vec4(point.position, 1.0)).xyz * mat3(wm_viewMatrix), scale);
        wm_normal = UnitOrZero(wm_normalAxes * point.normal);
        wm_tangent = vec4(UnitOrZero(wm_axes * point.tangent.xyz), volume < 0.0 ? -point.tangent.w : point.tangent.w);
        wm_uvs = vec4(point.uv, wm_texCoord1);
        wm_tint = baseColor * point.color;
        wm_extra = point.extra;
        gl_Position = wm_clipFromModel * vec4(point.position, 1.0);
    }
}

#define WM_PIXEL_VARIABLES in vec3 wm_normal; in vec4 wm_fromEye, wm_tangent, wm_uvs, wm_tint, wm_extra; out vec4 wm_color;
#define WM_SURFACE wm_MakeSurface(wm_Fragment(wm_fromEye, wm_normal, wm_tangent, wm_uvs, wm_tint, wm_extra))

pixel Solid
{
    WM_PIXEL_VARIABLES
    void main() { wm_color = vec4(wm_Shade(WM_SURFACE, wm_fromEye.xyz, 0.0, vec3(0.0)).rgb, 1.0); }
}

// A shader of its own, as one that can discard loses the early depth test.
pixel Cutout
{
    WM_PIXEL_VARIABLES
    void main()
    {
        Surface surface = WM_SURFACE;
        wm_color = vec4(wm_Shade(surface, wm_fromEye.xyz, 0.0, vec3(0.0)).rgb, 1.0);
        if (surface.baseColor.a < alphaCutoff)
            discard;
    }
}

pixel Translucent
{
    WM_PIXEL_VARIABLES
    void main() { wm_color = wm_Shade(WM_SURFACE, wm_fromEye.xyz, 0.0, vec3(0.0)); }
}

// Alpha below the cut-off is a hole. With a negative cut-off, alpha blends.
pixel Clear
{
    WM_PIXEL_VARIABLES
    void main()
    {
        Surface surface = WM_SURFACE;
        wm_color = wm_Shade(surface, wm_fromEye.xyz, clamp(surface.transmission, 0.0, 1.0), wm_LookThrough(surface, wm_fromEye.xyz));
        wm_color.a = alphaCutoff < 0.0 ? wm_color.a : 1.0;
        if (surface.baseColor.a < alphaCutoff)
            discard;
    }
}

technique Opaque                { pass { vertex = Place; pixel = Solid; } }
technique OpaqueDoubleSided     { pass { vertex = Place; pixel = Solid; cull = none; } }
technique Mask                  { pass { vertex = Place; pixel = Cutout; } }
technique MaskDoubleSided       { pass { vertex = Place; pixel = Cutout; cull = none; } }
technique Blend                 { pass { vertex = Place; pixel = Translucent; blend = alpha; } }
technique BlendDoubleSided      { pass { vertex = Place; pixel = Translucent; blend = alpha; cull = none; } }
technique Refractive            { pass { vertex = Place; pixel = Clear; blend = alpha; depthWrite = on; queue = refractive; } }
technique RefractiveDoubleSided { pass { vertex = Place; pixel = Clear; blend = alpha; depthWrite = on; queue = refractive; cull = none; } }
