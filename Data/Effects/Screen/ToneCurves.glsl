// From radiance to what a display can show.

view option int toneMapping : ToneMapping = 0; // as the enum: off, neutral, ACES

// Khronos's PBR Neutral. It takes away the 0.04 that gloss adds, so that base colours come out as they were chosen.
vec3 Neutral(vec3 color)
{
    const float knee = 0.76, desaturation = 0.15;
    float darkest = min(color.r, min(color.g, color.b));
    color -= darkest < 0.08 ? darkest - 6.25 * darkest * darkest : 0.04;
    float peak = max(color.r, max(color.g, color.b));
    if (peak <= knee)
        return color;
    float shown = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
    return mix(vec3(shown), color * (shown / peak), 1.0 / (desaturation * (peak - shown) + 1.0));
}

// Stephen Hill's fit to ACES, brightened so that middle grey stays near where it was.
vec3 Aces(vec3 color)
{
    const mat3 inward = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 outward = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 x = inward * color / 0.6;
    return outward * ((x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081));
}

vec3 MapTones(vec3 color)
{
    return toneMapping == 0 ? color : clamp(toneMapping == 1 ? Neutral(color) : Aces(color), 0.0, 1.0);
}

// The radiance that tone mapping turns into `shown`. Near white that has no bound, and the limit keeps edges smooth.
vec3 UnmapTones(vec3 shown)
{
    vec3 radiance = shown;
    for (int i = 0; i < (toneMapping != 0 ? 48 : 0); ++i)
        radiance = clamp(radiance + shown - MapTones(radiance), 0.0, 1.5);
    return radiance;
}
