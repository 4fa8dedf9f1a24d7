// How a surface of glTF's metallic-roughness model reflects light. Directions are unit vectors in any one space.

struct Reflector
{
    vec3 normal;
    vec3 diffuse;    // albedo
    vec3 specular;   // reflectance when seen head on
    float roughness; // perceptual: the square root of GGX's alpha
};

Reflector MakeReflector(vec3 normal, vec3 albedo, float metalness, float perceptualRoughness)
{
    float metal = clamp(metalness, 0.0, 1.0);
    // A perfect mirror would show a light, which has no size, as an infinite spike.
    return Reflector(normal, albedo * (1.0 - metal), mix(vec3(0.04), albedo, metal),
                     clamp(perceptualRoughness, 0.045, 1.0));
}

// The radiance towards the eye for each lux from `toLight`: the BRDF, times the cosine at the light.
vec3 ReflectDirect(Reflector surface, vec3 toLight, vec3 toEye)
{
    vec3 between = toLight + toEye;
    vec3 halfway = between * inversesqrt(max(dot(between, between), 1e-12));
    float cosLight = clamp(dot(surface.normal, toLight), 0.0, 1.0);
    float cosEye = clamp(abs(dot(surface.normal, toEye)), 1e-4, 1.0);
    float alpha = surface.roughness * surface.roughness;
    float alphaSquared = alpha * alpha;

    // GGX, times pi. The cross product keeps the precision that 1 - cos^2 loses at a highlight's peak.
    vec3 sine = cross(surface.normal, halfway);
    float cosine = dot(surface.normal, halfway);
    float spread = max(dot(sine, sine) + cosine * cosine * alphaSquared, alphaSquared);
    float distribution = alphaSquared / (spread * spread);

    // Smith's height-correlated masking and shadowing, with the microfacet model's denominator.
    float visibility = 0.5 / (cosLight * sqrt(mix(cosEye * cosEye, 1.0, alphaSquared)) +
                              cosEye * sqrt(mix(cosLight * cosLight, 1.0, alphaSquared)));

    float grazing = 1.0 - clamp(dot(toEye, halfway), 0.0, 1.0);
    float schlick = grazing * (grazing * grazing) * (grazing * grazing);
    vec3 diffuse = surface.diffuse * (0.96 * (1.0 - schlick)); // what a dielectric's Fresnel term lets in
    vec3 specular = mix(surface.specular, vec3(1.0), schlick) * (distribution * visibility);
    return (diffuse + specular) * (cosLight / 3.14159265);
}

// The radiance towards the eye for each lux of light that comes from all directions alike.
vec3 ReflectAmbient(Reflector surface, vec3 toEye)
{
    // Karis's fit to the split sum: the specular lobe reflects `specular * scale + bias`.
    float cosEye = clamp(abs(dot(surface.normal, toEye)), 0.0, 1.0);
    vec4 fit = surface.roughness * vec4(-1.0, -0.0275, -0.572, 0.022) + vec4(1.0, 0.0425, 1.04, -0.04);
    float edge = 1.04 * (min(fit.x * fit.x, exp2(-9.28 * cosEye)) * fit.x + fit.y);
    float scale = fit.z - edge;
    float bias = fit.w + edge;

    // Light that bounces between microfacets is put back, so that a white surface loses none.
    vec3 once = clamp(surface.specular * scale + bias, 0.0, 1.0);
    vec3 specular = once * (1.0 + surface.specular * (1.0 / (scale + bias) - 1.0));
    return (specular + surface.diffuse * (1.0 - specular)) / 3.14159265;
}
