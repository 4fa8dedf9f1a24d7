// Light scattered in a lens: the picture is halved again and again, and the halves are averaged on the way back up.

#include "Finite.glsl"
#include "Screen.glsl"

sampler2D source { filter = linear; wrap = clamp; }

// A tent: the middle and four corners, each a bilinear read.
vec4 ReadTent(vec2 uv, vec2 reach)
{
    vec2 flipped = vec2(reach.x, -reach.y);
    return 0.125 * (4.0 * texture(source, uv) + texture(source, uv + reach) + texture(source, uv - reach) +
                    texture(source, uv + flipped) + texture(source, uv - flipped));
}

// Texel by texel, so that a bad one spoils no other. The limit keeps a highlight of one pixel from flooding the view.
pixel Cleaned
{
    out vec4 color;

    vec4 Read(ivec2 texel)
    {
        vec4 value = Finite(texelFetch(source, min(texel, textureSize(source, 0) - 1), 0));
        return vec4(value.rgb / max(max(value.r, max(value.g, value.b)) / 256.0, 1.0), value.a);
    }

    void main()
    {
        ivec2 first = 2 * ivec2(gl_FragCoord.xy);
        color = 0.25 * (Read(first) + Read(first + ivec2(1, 0)) + Read(first + ivec2(0, 1)) + Read(first + 1));
    }
}

pixel Halved
{
    in vec2 uv;
    out vec4 color;

    void main() { color = ReadTent(uv, 1.0 / vec2(textureSize(source, 0))); }
}

pixel Doubled
{
    in vec2 uv;
    out vec4 color;

    void main() { color = ReadTent(uv, 0.75 / vec2(textureSize(source, 0))); }
}

technique Clean  { pass { vertex = Cover; pixel = Cleaned; } }
technique Halve  { pass { vertex = Cover; pixel = Halved; } }
technique Double
{
    pass
    {
        vertex = Cover;
        pixel = Doubled;
        blendColor = constant, oneMinusConstant;
        blendAlpha = constant, oneMinusConstant;
        blendConstant = 0.7, 0.7, 0.7, 0.7;
    }
}
