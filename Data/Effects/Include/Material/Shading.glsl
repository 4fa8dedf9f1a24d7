// Lights a Surface. From the top its layers are the clear coat, the sheen, the gloss, and the matt or clear base.

#include "Brdf.glsl"
#include "Lighting.glsl"
#include "Scene.glsl"
#include "Surface.glsl"

view option bool wm_hasSceneColor : HasSceneColor = false;

// A pixel sees a spread of normals, which acts as roughness. A box filter's variance is 1/12.
float wm_Roughen(float roughness, vec3 normal, float shareOfPixel)
{
    vec3 across = dFdx(normal);
    vec3 down = dFdy(normal);
    float alpha = roughness * roughness;
    return sqrt(sqrt(alpha * alpha + min((dot(across, across) + dot(down, down)) * (shareOfPixel / 12.0), 0.18)));
}

// The environment in a glossy lobe. Seen at a slant, the lobe is narrower across than along by the cosine, so it is read
// as three narrow ones in a row; each also stands for a third of the pixel.
vec3 wm_ReadGloss(Reflector layer, float roughness, vec3 toEye)
{
    if (!wm_hasEnvironment)
        return EnvironmentRadiance(layer.normal, 1.0);
    layer.roughness = clamp(wm_Roughen(roughness, layer.normal, 1.0 / 3.0), 0.0, 1.0);
    float alpha = layer.roughness * layer.roughness;
    float narrowing = mix(max(wm_CosEye(layer.normal, toEye), 1.0 / 3.0), 1.0, alpha);
    float blur = layer.roughness * sqrt(narrowing);

    vec3 middle = UnitOrZero(ReflectedDirection(layer, toEye));
    float height = dot(layer.normal, middle);
    vec3 along = UnitOrZero(layer.normal - middle * height) * (2.0 * alpha * sqrt(1.0 - narrowing * narrowing));
    vec3 across = dFdx(middle) / 3.0;
    vec3 down = dFdy(middle) / 3.0;
    float lowShare = clamp(dot(layer.normal, middle - along) / max(height, 1e-3), 0.0, 1.0); // the surface cuts it off
    return (EnvironmentRadiance(middle + across - down, blur) + EnvironmentRadiance(middle + along - across, blur) +
            EnvironmentRadiance(middle - along + down, blur) * lowShare) / (2.0 + lowShare);
}

// What shows through a clear surface, bent by its thickness and blurred by its roughness.
vec3 wm_LookThrough(Surface surface, vec3 fromEye)
{
    vec3 ray = refract(-surface.toEye, surface.normal, 1.0 / max(surface.ior, 1.0));
    float blur = surface.roughness * clamp(2.0 * surface.ior - 2.0, 0.0, 1.0);
    vec3 passed = exp(-surface.absorption * surface.thickness);
    if (!wm_hasSceneColor)
        return passed * EnvironmentRadiance(surface.thickness > 0.0 ? ray : -surface.toEye, blur);
    float level = blur * log2(float(textureSize(sceneColor, 0).y));
    return passed * wm_Unfog(textureLod(sceneColor, wm_ScreenPlace(fromEye + ray * surface.thickness), level).rgb, fromEye);
}

// What a reflector sends to the eye of the environment. `open` is as from wm_ReadOcclusion, and `hidden` is the radiance
// of what stands in the way.
vec3 wm_ReflectEnvironment(Surface surface, Reflector layer, float roughness, vec3 matt, vec2 open, vec3 hidden)
{
    // A bump turns part of its view into the mesh.
    float sunk = min(1.0 + dot(reflect(-surface.toEye, layer.normal), surface.meshNormal), 1.0);
    open *= vec2(0.5 + 0.5 * dot(layer.normal, surface.meshNormal), sunk * sunk);
    return layer.diffuse * mix(hidden, matt, open.x) +
           layer.specular * mix(hidden, wm_ReadGloss(layer, roughness, surface.toEye), mix(open.y, open.x, layer.roughness));
}

// `behind` is what shows through the share `transmitted` of the base.
vec3 wm_LightSurface(Surface surface, vec3 fromEye, float transmitted, vec3 behind)
{
    vec3 toEye = surface.toEye;
    float head = (surface.ior - 1.0) / (surface.ior + 1.0);
    float strength = clamp(surface.specular, 0.0, 1.0);
    Reflector base = MakeReflector(surface.normal, toEye, surface.baseColor.rgb, surface.metallic,
                                   wm_Roughen(surface.roughness, surface.normal, 1.0),
                                   min(head * head * surface.specularColor, 1.0) * strength, strength);
    Reflector coat = MakeReflector(surface.clearcoatNormal, toEye, vec3(0.0), 0.0,
                                   wm_Roughen(surface.clearcoatRoughness, surface.clearcoatNormal, 1.0), vec3(0.04), 1.0);
    float fibres = clamp(surface.sheenRoughness, 0.15, 1.0);
    float sheenAlbedo = wm_SheenAlbedo(wm_CosEye(surface.normal, toEye), fibres);

    vec3 fromBase = base.diffuse * transmitted * behind;
    base.diffuse *= 1.0 - transmitted;
    vec2 open = max(wm_ReadOcclusion(fromEye), vec2(0.01, 0.0));
    float baked = min(surface.occlusion / max(open.x, 1e-4), 1.0); // the map and the screen see the same creases
    vec3 matt = EnvironmentRadiance(surface.normal, 1.0);
    // What hides the environment is taken to be like this surface, and so to pass on part of its own light. It faces
    // another way, so it gets less if this side is the brighter.
    vec3 albedo = min(base.diffuse + base.specular, 1.0);
    vec3 hidden = matt * albedo;
    if (wm_hasOcclusion)
        hidden = min(matt, 0.5 * (matt + EnvironmentRadiance(-surface.normal, 1.0))) * albedo * open.x / (1.0 - albedo * (1.0 - open.x));
    fromBase += baked * wm_ReflectEnvironment(surface, base, surface.roughness, matt, open, hidden);
    vec3 fromSheen = baked * sheenAlbedo * mix(hidden, matt, open.x);
    vec3 fromCoat = vec3(0.0);
    if (hasClearcoat)
        fromCoat = baked * wm_ReflectEnvironment(surface, coat, surface.clearcoatRoughness, matt, open, hidden);

    Receiver receiver = wm_MakeReceiver(fromEye, surface.meshNormal);
    for (int i = 0; i < receiver.lightCount; ++i)
    {
        IncomingLight light = GetLight(receiver, i);
        fromBase += light.lux * ReflectDirect(base, light.toLight, toEye);
        if (hasSheen)
            fromSheen += light.lux * wm_ReflectSheen(surface.normal, fibres, light.toLight, toEye);
        if (hasClearcoat)
            fromCoat += light.lux * ReflectDirect(coat, light.toLight, toEye);
    }

    vec3 radiance = dot(surface.normal, surface.normal) > 0.0 ? fromBase : surface.baseColor.rgb;
    if (hasSheen)
        radiance = radiance * (1.0 - wm_Largest(surface.sheenColor) * sheenAlbedo) + surface.sheenColor * fromSheen;
    radiance += surface.emissive * wm_exposure;
    if (hasClearcoat)
        radiance = mix(radiance, radiance * (1.0 - coat.specular) + fromCoat, surface.clearcoat);
    return radiance;
}
