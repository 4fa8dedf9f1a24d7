// Ambient occlusion from the depth buffer, by visibility bitmasks (Therrien 2023). Each pixel marks what is hidden in two
// slices of its hemisphere, and weighs that by the environment's light. The blur joins 4 by 4 pixels' slices.

#include "Screen.glsl"
#include "Surroundings.glsl"

view option bool hasEnvironment : HasEnvironment = false;
view mat4 viewMatrix : VMatrix;
view mat4 projection : PMatrix;
material mat4  viewFromClip;
material float depthUnit;    // metres; it keeps depths within a half float
material float radius;       // metres; or if 0, the same share of the picture at any depth
material vec2  direction;    // of the blur, in texels
option   bool  isLastBlur = false;
sampler2D source { filter = nearest; wrap = clamp; }

const int slices = 2, steps = 6;
const float usualReach = 0.25; // of the picture's height

// In view space. w is 0 where nothing was drawn.
vec4 ReadPlace(ivec2 texel)
{
    ivec2 size = textureSize(sceneDepth, 0);
    float depth = texelFetch(sceneDepth, clamp(texel, ivec2(0), size - 1), 0).r;
    vec2 clip = (vec2(texel) + 0.5) / vec2(size) * vec2(2.0, -2.0) + vec2(-1.0, 1.0);
    vec4 place = viewFromClip * vec4(clip, max(depth, 1e-12), 1.0);
    bool isInside = all(equal(texel, clamp(texel, ivec2(0), size - 1)));
    return vec4(place.xyz / place.w, depth > 0.0 && isInside ? 1.0 : 0.0);
}

// To the neighbour, ahead or behind, that is likelier to be on the same surface.
vec3 ReadSlope(ivec2 texel, ivec2 offset, vec3 place)
{
    vec4 ahead = ReadPlace(texel + offset);
    vec4 behind = ReadPlace(texel - offset);
    bool takesAhead = ahead.w != behind.w ? ahead.w > 0.0 : abs(ahead.z - place.z) < abs(behind.z - place.z);
    return takesAhead ? ahead.xyz - place : place - behind.xyz;
}

// A plane through the line of sight. Its half that is above the surface has 32 sectors, even in the sine of the angle from
// `up`, so that each gathers as much light.
struct Slice
{
    vec3 place;
    vec3 toEye;
    vec3 normal;
    vec3 up;      // the normal, flattened into the slice
    vec3 tangent;
    float metres; // how far it looks
};

Slice MakeSlice(vec3 place, vec3 toEye, vec3 normal, float metres, vec2 heading)
{
    vec3 along = (viewFromClip * vec4(heading / vec2(textureSize(sceneDepth, 0)) * vec2(1.0, -1.0), 0.0, 0.0)).xyz;
    vec3 axis = normalize(cross(along, toEye));
    vec3 up = normalize(normal - axis * dot(normal, axis));
    return Slice(place, toEye, normal, up, cross(up, axis), metres);
}

// The sectors up to a direction.
uint MarkUpTo(Slice slice, vec3 ray)
{
    vec2 inSlice = vec2(dot(ray, slice.tangent), max(dot(ray, slice.up), 0.0));
    uint sector = uint(16.5 + 16.0 * inSlice.x * inversesqrt(max(dot(inSlice, inSlice), 1e-36)));
    return sector >= 32u ? 0xFFFFFFFFu : (1u << sector) - 1u;
}

// The sectors hidden by what is seen along `reach`, in pixels. A thing is taken to be about as thick as it is far.
uint FindHidden(Slice slice, vec2 reach, float jitter)
{
    uint hidden = 0u;
    for (int i = 0; i < steps; ++i)
    {
        float part = (float(i) + jitter) / float(steps);
        vec4 there = ReadPlace(ivec2(floor(gl_FragCoord.xy + mix(normalize(reach), reach, part * part))));
        vec3 ray = there.xyz - slice.place;
        float away = length(ray);
        bool counts = there.w > 0.0 && dot(ray, slice.normal) > 0.03 * away && away < 2.0 * slice.metres;
        float thickness = min(away, 0.5 * slice.metres);
        hidden |= counts ? MarkUpTo(slice, ray) ^ MarkUpTo(slice, ray - slice.toEye * thickness) : 0u;
    }
    return hidden;
}

// The share of the four lowest sectors that is not hidden.
float ShareOpen(uint hidden)
{
    return 1.0 - 0.25 * float((hidden & 1u) + (hidden >> 1 & 1u) + (hidden >> 2 & 1u) + (hidden >> 3 & 1u));
}

float Brightness(vec3 inView, float roughness)
{
    if (!hasEnvironment)
        return 1.0;
    return dot(EnvironmentRadiance(inView * mat3(viewMatrix), roughness), vec3(0.2126, 0.7152, 0.0722)) + 1e-12;
}

// The light that arrives and the light that would; the share that arrives from the mirror direction; the depth.
pixel Gathered
{
    out vec4 color;

    void main()
    {
        ivec2 texel = ivec2(gl_FragCoord.xy);
        vec4 here = ReadPlace(texel);
        vec3 toEye = projection[2][3] != 0.0 ? normalize(-here.xyz) : vec3(0.0, 0.0, 1.0);
        vec3 normal = normalize(cross(ReadSlope(texel, ivec2(0, 1), here.xyz), ReadSlope(texel, ivec2(1, 0), here.xyz)) + 1e-18 * toEye);
        normal = faceforward(normal, -toEye, normal);

        float height = float(textureSize(sceneDepth, 0).y);
        float pixelsPerMetre = 0.5 * height * abs(projection[1][1] / (projection * vec4(here.xyz, 1.0)).w);
        float reach = radius > 0.0 ? min(radius * pixelsPerMetre, height) : usualReach * height;
        float metres = reach / pixelsPerMetre;
        int place = (texel.x & 3) + 4 * (texel.y & 3);
        float turn = (float((place * 7 + (place >> 2)) & 15) + 0.5) / 16.0;
        float jitter = (float((place * 5 + 3 * (place >> 2)) & 15) + 0.5) / 16.0;

        vec2 diffuse = vec2(1e-6);
        float usual = Brightness(normal, 1.0);
        for (int i = 0; i < (here.w > 0.0 ? slices : 0); ++i)
        {
            float angle = (float(i) + turn) * 3.14159265 / float(slices);
            vec2 heading = vec2(cos(angle), sin(angle));
            Slice slice = MakeSlice(here.xyz, toEye, normal, metres, heading);
            uint hidden = FindHidden(slice, heading * reach, jitter) | FindHidden(slice, -heading * reach, jitter);
            for (int group = 0; group < 8; ++group)
            {
                float sine = (float(group) - 3.5) / 4.0;
                vec3 ray = slice.tangent * sine + slice.up * sqrt(1.0 - sine * sine);
                float solid = dot(normal, slice.up) * length(cross(ray, toEye));
                diffuse += solid * min(Brightness(ray, 0.4) / usual, 64.0) * vec2(ShareOpen(hidden >> uint(4 * group)), 1.0);
            }
        }

        // The slice that holds the normal holds the mirror direction too.
        vec2 outward = normalize((normal.xy - toEye.xy * (normal.z / toEye.z)) * vec2(1.0, -1.0) + vec2(1e-6, 0.0));
        Slice mirror = MakeSlice(here.xyz, toEye, normal, metres, outward);
        float firstSector = clamp(14.5 - 16.0 * dot(toEye, mirror.tangent), 0.0, 28.0);
        float glossy = ShareOpen(FindHidden(mirror, outward * reach, jitter) >> uint(firstSector));

        float depth = here.w > 0.0 ? -here.z / depthUnit : 65504.0;
        color = vec4(here.w > 0.0 && diffuse.y > 1e-4 ? vec3(diffuse, glossy) : vec3(1.0), depth);
    }
}

// The last blur leaves what Surroundings.glsl reads.
pixel Blurred
{
    in vec2 uv;
    out vec4 color;

    vec4 Read(float offset) { return textureLod(source, uv + offset * direction / vec2(textureSize(source, 0)), 0.0); }

    void main()
    {
        vec4 middle = Read(0.0);
        vec4 a = Read(-2.0), b = Read(-1.0), c = Read(1.0), d = Read(2.0);
        float slope = abs(c.w - middle.w) < abs(middle.w - b.w) ? c.w - middle.w : middle.w - b.w;
        vec4 offPlane = vec4(a.w, b.w, c.w, d.w) - middle.w - slope * vec4(-2.0, -1.0, 1.0, 2.0);
        vec4 weights = vec4(0.5, 1.0, 1.0, 0.5) * max(1.0 - abs(offPlane) / (0.02 * abs(middle.w) + 1e-6), 0.0);
        vec3 mean = (middle.xyz + a.xyz * weights.x + b.xyz * weights.y + c.xyz * weights.z + d.xyz * weights.w) /
                    (1.0 + dot(weights, vec4(1.0)));
        color = vec4(isLastBlur ? vec3(mean.x / mean.y, mean.z, 0.0) : mean, middle.w);
    }
}

technique Gather { pass { vertex = Cover; pixel = Gathered; } }
technique Blur   { pass { vertex = Cover; pixel = Blurred; } }
