// Draws one face of one level of an environment's cube.

#include "Screen.glsl"

material mat3  face;      // takes (s, t, 1), with s and t from -1 to 1, to a direction
material float alpha;     // GGX's
material int   sampleCount;
option   bool  fromPanorama = false;
sampler2D   panorama { filter = linear; wrap = repeat, clamp; }
samplerCube cube     { wrap = clamp; }

const float pi = 3.14159265;

vec3 GetDirection(vec2 uv)
{
    return normalize(face * vec3(2.0 * uv - 1.0, 1.0));
}

// The mean of four points of the source.
pixel Resampled
{
    in vec2 uv;
    out vec4 color;

    vec4 Read(vec2 place)
    {
        vec3 d = GetDirection(place);
        if (fromPanorama)
            return textureLod(panorama, vec2(0.5 + atan(d.z, d.x) / (2.0 * pi), atan(length(d.xz), d.y) / pi), 0.0);
        return textureLod(cube, d, 0.0);
    }

    void main()
    {
        vec2 quarter = 0.25 * vec2(dFdx(uv.x), abs(dFdy(uv.y)));
        vec2 flipped = vec2(quarter.x, -quarter.y);
        color = 0.25 * (Read(uv + quarter) + Read(uv - quarter) + Read(uv + flipped) + Read(uv - flipped));
    }
}

// GGX seen head on, which for an alpha of 1 is the cosine lobe. Each sample reads the level whose texels fill the gaps
// between samples (Krivanek and Colbert 2008).
pixel Blurred
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec3 normal = GetDirection(uv);
        vec3 right = normalize(cross(normal, face[1]));
        vec3 up = cross(right, normal);
        float alphaSquared = alpha * alpha;
        float above = 1.0 / (1.0 + alphaSquared); // the share of the half vectors that reflect above the horizon
        float side = float(textureSize(cube, 0).x);
        float texelAngle = 4.0 * pi / (6.0 * side * side);

        vec4 sum = vec4(0.0);
        for (int i = 0; i < sampleCount; ++i)
        {
            float share = above * (float(i) + 0.5) / float(sampleCount);
            float cosSquared = (1.0 - share) / (1.0 + (alphaSquared - 1.0) * share);
            float cosLight = 2.0 * cosSquared - 1.0;
            float turn = 2.0 * pi * fract(float(i) * 0.618034);
            vec3 toLight = normal * cosLight + (right * cos(turn) + up * sin(turn)) * sqrt(max(1.0 - cosLight * cosLight, 0.0));
            float spread = cosSquared * (alphaSquared - 1.0) + 1.0;
            float sampleAngle = 4.0 * pi * spread * spread * above / (alphaSquared * float(sampleCount));
            sum += cosLight * vec4(textureLod(cube, toLight, 0.5 * log2(sampleAngle / texelAngle) + 0.5).rgb, 1.0);
        }
        color = sum / sum.a;
    }
}

technique Resample { pass { vertex = Cover; pixel = Resampled; } }
technique Blur     { pass { vertex = Cover; pixel = Blurred; } }
