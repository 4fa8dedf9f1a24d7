// Timothy Lottes's method: follow an edge to the step at each end, and blend across it by how near the step is.

#include "Screen.glsl"

float Luma(vec2 uv)
{
    return sqrt(dot(textureLod(sceneColor, uv, 0.0).rgb, vec3(0.299, 0.587, 0.114)));
}

// How many pixels on the edge ends, and by how much the luma there differs from the edge's.
vec2 FindEnd(vec2 start, vec2 along, float luma, float threshold)
{
    vec2 end = vec2(0.0);
    for (int i = 0; i < 10 && abs(end.y) < threshold; ++i)
    {
        end.x += i < 4 ? 1.0 : float(i) - 2.0;
        end.y = Luma(start + along * end.x) - luma;
    }
    return end;
}

pixel Smoothed
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec2 texel = 1.0 / vec2(textureSize(sceneColor, 0));
        float middle = Luma(uv);
        vec2 before = vec2(Luma(uv - vec2(texel.x, 0.0)), Luma(uv - vec2(0.0, texel.y)));
        vec2 after = vec2(Luma(uv + vec2(texel.x, 0.0)), Luma(uv + vec2(0.0, texel.y)));
        vec2 lightest = max(max(before, after), middle);
        vec2 darkest = min(min(before, after), middle);
        float top = max(lightest.x, lightest.y);

        vec2 shift = vec2(0.0);
        if (top - min(darkest.x, darkest.y) > max(0.04, 0.125 * top))
        {
            // Between four texels a read is their mean, so these give the gradient over all nine.
            vec4 corners = vec4(Luma(uv - 0.5 * texel), Luma(uv + vec2(0.5, -0.5) * texel),
                                Luma(uv + vec2(-0.5, 0.5) * texel), Luma(uv + 0.5 * texel));
            vec2 bend = abs(before + after - 2.0 * middle) +
                        abs(vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0))));
            vec2 axis = bend.x > bend.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
            vec2 steps = abs(vec2(dot(before, axis), dot(after, axis)) - middle);
            vec2 across = axis * texel * (steps.x > steps.y ? -1.0 : 1.0);

            vec2 start = uv + 0.5 * across;
            float onEdge = Luma(start);
            float threshold = 0.2 * max(steps.x, steps.y);
            vec2 back = FindEnd(start, -axis.yx * texel, onEdge, threshold);
            vec2 forth = FindEnd(start, axis.yx * texel, onEdge, threshold);
            vec2 nearer = back.x < forth.x ? back : forth;
            if (abs(nearer.y) >= threshold && (nearer.y < 0.0) != (middle < onEdge))
                shift = across * (0.5 - (nearer.x - 0.5) / (back.x + forth.x - 1.0));
        }
        color = textureLod(sceneColor, uv + shift, 0.0);
    }
}

technique Default { pass { vertex = Cover; pixel = Smoothed; } }
