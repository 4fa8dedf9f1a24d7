// The view's lights, for any effect: those of the visible set, and the renderer's own.

// A directional, point or spot light, in world space.
struct PunctualLight
{
    vec3 position;
    float inverseRange; // 0 for no limit
    vec3 direction;     // in which the light travels
    float isLocal;      // 1 for a point or a spot, 0 for a directional light
    vec3 intensity;     // colour times lux or candela
    float coneScale;    // the cone's falloff is (cosine * scale + offset) squared, clamped to 0..1
    float coneOffset;
};

// Read them with GetLight. The first few lie in the view block, which is several times cheaper to read than an array.
view int lightCount : LightCount;
view PunctualLight firstLights[8] : FirstLights;
view PunctualLight furtherLights[] : FurtherLights;
view vec3 ambientLight : AmbientLight; // lux on any surface

// `index` is below lightCount.
PunctualLight GetLight(int index)
{
    if (index < firstLights.length())
        return firstLights[index];
    return furtherLights[index - firstLights.length()];
}

// The lux that reach a surface at `position` which faces the light. `toLight` is set to the unit vector towards it.
vec3 Illuminance(PunctualLight light, vec3 position, out vec3 toLight)
{
    toLight = -light.direction;
    if (light.isLocal == 0.0)
        return light.intensity;

    vec3 offset = light.position - position;
    float distanceSquared = max(dot(offset, offset), 1e-8);
    toLight = offset * inversesqrt(distanceSquared);
    float reachSquared = distanceSquared * light.inverseRange * light.inverseRange;
    float window = clamp(1.0 - reachSquared * reachSquared, 0.0, 1.0);
    float cone = clamp(dot(light.direction, -toLight) * light.coneScale + light.coneOffset, 0.0, 1.0);
    return light.intensity * (window * cone * cone / distanceSquared);
}
