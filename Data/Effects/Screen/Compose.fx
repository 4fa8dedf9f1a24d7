// The small steps between a frame's pictures.

#include "Finite.glsl"
#include "Screen.glsl"

sampler2D source { filter = nearest; }
sampler2D weights { filter = nearest; }
material vec4 ink;

pixel Copied
{
    in vec2 uv;
    out vec4 color;

    void main() { color = Finite(texture(source, uv)); }
}

pixel Inked
{
    out vec4 color;

    void main() { color = ink; }
}

// The weighted mean of the blended surfaces, over as much as they cover together.
pixel Averaged
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec4 sum = texture(source, uv);
        color = Finite(vec4(min(sum.rgb, 65504.0) / max(texture(weights, uv).r, 1e-7), 1.0 - sum.a));
    }
}

technique Copy    { pass { vertex = Cover; pixel = Copied; } }
technique Fill    { pass { vertex = Cover; pixel = Inked; blend = alpha; queue = overlay; } }
technique Average { pass { vertex = Cover; pixel = Averaged; blend = alpha; queue = overlay; } }
