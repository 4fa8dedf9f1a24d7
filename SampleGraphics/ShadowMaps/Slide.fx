// Throws a slide on the stock material, as light that it scatters. The picture casts no shadows.
#include "Material.fx"

object mat4 slideFromModel : ProjectorMatrix;
material vec3 projectorPosition : ProjectorWorldPosition;
material float candela = 90.0;
sampler2D slide { wrap = border; border = black; }

void ChangeVertex(inout Vertex point)
{
    point.extra = slideFromModel * vec4(point.position, 1.0);
}

void ChangeSurface(inout Surface surface)
{
    vec3 picture = texture(slide, surface.extra.xy / max(surface.extra.w, 1e-3)).rgb;
    vec3 offset = projectorPosition - surface.position;
    float lux = candela * max(dot(surface.normal, normalize(offset)), 0.0) / dot(offset, offset);
    if (surface.extra.w > 0.0)
        surface.emissive += surface.baseColor.rgb * picture * (lux / 3.14159265);
}
