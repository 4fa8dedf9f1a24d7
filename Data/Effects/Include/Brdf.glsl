// How glTF's materials reflect light. Directions are unit vectors in any one space. Roughness is perceptual: the square
// root of GGX's alpha.

// A glossy layer over a matt one, as seen from one direction.
struct Reflector
{
    vec3 normal;
    float roughness;
    vec3 headOn;   // the gloss's Fresnel term at 0 and at 90 degrees, raised to stand for the light that bounces
    vec3 grazing;  // more than once between microfacets
    vec3 specular; // the shares of uniform light that the two layers send to the eye
    vec3 diffuse;
};

float wm_Largest(vec3 color)
{
    return max(color.r, max(color.g, color.b));
}

float wm_CosEye(vec3 normal, vec3 toEye)
{
    return clamp(abs(dot(normal, toEye)), 1e-4, 1.0);
}

// What GGX reflects of uniform light in one bounce: with a Fresnel term of 1, and of (1 - cos)^5. A rational fit to the
// integrals, within 0.02, which spares every material a texture.
vec2 wm_GgxAlbedo(float cosEye, float roughness)
{
    float x = cosEye;
    float y = roughness * roughness;
    vec4 fit = vec4(0.90838, 0.97802, 1.0, 1.0) +
               x * (vec4(-4.60219, -2.42296, -6.25034, 1.15006) + x * vec4(170.55436, 1.47802, 172.40186, 11.12566)) +
               y * (vec4(90.47102, 3.38977, 95.18745, 19.65673) +
                    x * (vec4(-105.8874, -5.90401, -40.00174, -92.58163) + x * vec4(61.07992, 2.43874, -39.55831, 165.24403))) +
               y * y * (vec4(-82.40347, -1.45107, -87.63471, 53.41174) +
                        x * (vec4(276.07389, 1.21681, 271.06395, 414.2406) + x * vec4(-253.20839, 0.3481, 139.16988, -537.58178)));
    float whole = min(fit.x / fit.z, 1.0);
    return vec2(whole, clamp(fit.y / fit.w, 0.0, whole));
}

// Each further bounce keeps the mean Fresnel term of what the one before lost to masking (Fdez-Aguera 2019).
vec3 wm_MultipleScatteringGain(vec3 headOn, vec3 grazing, float albedo)
{
    return 1.0 / (1.0 - mix(headOn, grazing, 1.0 / 21.0) * (1.0 - albedo));
}

// `headOn` and `grazing` are the reflectance of the part that is not metal: for most things, 0.04 and 1.
Reflector MakeReflector(vec3 normal, vec3 toEye, vec3 color, float metallic, float roughness, vec3 headOn, float grazing)
{
    Reflector made;
    made.normal = normal;
    made.roughness = clamp(roughness, 0.045, 1.0); // a perfect mirror would show a light, which has no size, as a spike
    vec2 albedo = wm_GgxAlbedo(wm_CosEye(normal, toEye), made.roughness);
    float metal = clamp(metallic, 0.0, 1.0);
    vec3 tint = clamp(color, 0.0, 1.0);
    vec3 metalGain = wm_MultipleScatteringGain(tint, vec3(1.0), albedo.x);
    vec3 gain = wm_MultipleScatteringGain(headOn, vec3(grazing), albedo.x);
    made.headOn = mix(headOn * gain, tint * metalGain, metal);
    made.grazing = mix(grazing * gain, metalGain, metal);
    made.specular = made.headOn * (albedo.x - albedo.y) + made.grazing * albedo.y;
    made.diffuse = color * (1.0 - metal) * (1.0 - wm_Largest(gain * (headOn * (albedo.x - albedo.y) + grazing * albedo.y)));
    return made;
}

// The radiance towards the eye for each lux from `toLight`: the BRDF, times the cosine at the light.
vec3 ReflectDirect(Reflector surface, vec3 toLight, vec3 toEye)
{
    vec3 between = toLight + toEye;
    vec3 halfway = between * inversesqrt(max(dot(between, between), 1e-12));
    float cosLight = clamp(dot(surface.normal, toLight), 0.0, 1.0);
    float cosEye = wm_CosEye(surface.normal, toEye);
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

    float away = 1.0 - clamp(dot(toEye, halfway), 0.0, 1.0);
    vec3 fresnel = mix(surface.headOn, surface.grazing, away * (away * away) * (away * away));
    return (surface.diffuse + fresnel * (distribution * visibility)) * (cosLight / 3.14159265);
}

// The middle of the glossy lobe, which leans from the mirror direction towards the normal as it widens (Lagarde 2014).
vec3 ReflectedDirection(Reflector surface, vec3 toEye)
{
    float alpha = surface.roughness * surface.roughness;
    return mix(surface.normal, reflect(-toEye, surface.normal), (1.0 - alpha) * (sqrt(1.0 - alpha) + alpha));
}

// The same as ReflectDirect for white fibres: Estevez and Kulla's distribution, with Neubelt's visibility.
// `roughness` is at least 0.15.
float wm_ReflectSheen(vec3 normal, float roughness, vec3 toLight, vec3 toEye)
{
    vec3 between = toLight + toEye;
    float along = dot(normal, between);
    float sineSquared = max(1.0 - along * along / max(dot(between, between), 1e-12), 1e-6);
    float sharpness = 1.0 / (roughness * roughness);
    float cosLight = clamp(dot(normal, toLight), 0.0, 1.0);
    float cosEye = wm_CosEye(normal, toEye);
    return (2.0 + sharpness) * pow(sineSquared, 0.5 * sharpness) * cosLight / (25.132741 * mix(cosLight, 1.0, cosEye));
}

// What that reflects of uniform light: a rational fit, within 0.06.
float wm_SheenAlbedo(float cosEye, float roughness)
{
    vec2 fit = vec2(-0.64793, 1.0) + cosEye * (vec2(-0.82235, -8.85204) + cosEye * vec2(1.27635, 29.09253)) +
               roughness * (vec2(9.26632, -8.65494) + cosEye * vec2(-14.08699, 41.93513) + roughness * vec2(20.80074, 60.52975));
    return clamp(fit.x / fit.y, 0.0, 1.0);
}
