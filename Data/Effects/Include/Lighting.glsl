// The one file that gives any effect the view's lights, with their shadows, the environment and the fog.
// Everything is in world space, and light has been multiplied by the exposure.

#include "Normals.glsl"
#include "Shadows.glsl"
#include "Surroundings.glsl"

// A point of a surface, and the lights that may reach it.
struct Receiver
{
    vec3 fromEye;
    vec3 normal;
    int lightCount;
    uint wm_list;
    float wm_sunShadow;
};

struct IncomingLight
{
    vec3 toLight; // a unit vector
    vec3 lux;     // on a surface that faces it, less what is in shadow
};

Receiver wm_MakeReceiver(vec3 fromEye, vec3 normal)
{
    uvec2 list = wm_FindLightList(fromEye);
    return Receiver(fromEye, normal, wm_lightSet.unsortedCount + int(list.y), list.x, wm_SunShadow(fromEye, normal));
}

// `normal` is the mesh's, before any bumps, and may have any length.
Receiver MakeReceiver(vec3 position, vec3 normal)
{
    return wm_MakeReceiver(position - wm_eye, UnitOrZero(normal));
}

// `index` is below the receiver's lightCount.
IncomingLight GetLight(Receiver receiver, int index)
{
    wm_Light light = wm_ReadLight(receiver.wm_list, index);
    vec3 toLight;
    vec3 lux = wm_Shine(light, receiver.fromEye, toLight) * wm_exposure;
    if (wm_hasSunShadow)
        lux *= light.shadowSlot == 0.0 ? receiver.wm_sunShadow : 1.0;
    if (wm_hasLocalShadows)
    {
        if (light.shadowSlot > 0.0 && dot(lux, lux) > 0.0)
            lux *= wm_LocalShadow(light, receiver.fromEye, receiver.normal);
    }
    return IncomingLight(toLight, lux);
}

// What matt white would show, from every light and the environment. For pixel shaders.
vec3 MattRadiance(Receiver receiver)
{
    vec3 lux = vec3(0.0);
    for (int i = 0; i < receiver.lightCount; ++i)
    {
        IncomingLight light = GetLight(receiver, i);
        lux += light.lux * max(dot(receiver.normal, light.toLight), 0.0);
    }
    return lux / 3.14159265 + EnvironmentRadiance(receiver.normal, 1.0) * wm_ReadOcclusion(receiver.fromEye).x;
}
