// A cheap lens: towards the corners its colours part and its light fails.
#include "Screen.glsl"

pixel Refracted
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec2 offset = uv - 0.5;
        vec2 fringe = offset * (0.04 * dot(offset, offset));
        color = textureLod(sceneColor, uv, 0.0);
        color.r = textureLod(sceneColor, uv + fringe, 0.0).r;
        color.b = textureLod(sceneColor, uv - fringe, 0.0).b;
        color.rgb *= 1.0 - 0.9 * smoothstep(0.25, 0.7, length(offset));
    }
}

technique Default { pass { vertex = Cover; pixel = Refracted; } }
