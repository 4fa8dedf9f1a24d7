// A thin film on metal. Light from its two faces interferes, so the colour depends on its thickness and on the view.
#include "Material.fx"

material float filmNanometres = 380.0;
material float filmIor = 1.4;

void ChangeSurface(inout Surface surface)
{
    vec3 place = surface.extra.xyz;
    float film = filmNanometres + 70.0 * sin(4.0 * place.y + 1.5 * sin(5.0 * place.x));
    float cosine = dot(surface.normal, surface.toEye);
    float detour = 2.0 * film * sqrt(filmIor * filmIor - 1.0 + cosine * cosine);
    surface.baseColor.rgb *= 0.58 + 0.42 * cos(6.2831853 * detour / vec3(630.0, 535.0, 460.0));
}
