// Fills the viewport with glowing smoke, and the discs that it flows around.
#include "Image.glsl"

material vec3 discs[3]; // the middle and the radius, in the cells of the flow
material vec2 flowSize;
material vec2 shownSize;

pixel Shown
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec2 inFlow = 0.5 * flowSize + (uv - 0.5) * shownSize;
        vec2 place = inFlow / flowSize * vec2(SizeOf(image));
        vec4 smoke = Interpolate(image, place);
        float relief = smoke.a - Interpolate(image, place - 1.5).a;
        vec3 night = mix(vec3(0.002, 0.003, 0.008), vec3(0.008, 0.012, 0.03), uv.y);
        color = vec4(night + 1.0 - exp(-2.2 * smoke.rgb * sqrt(smoke.a) * max(1.0 + 2.0 * relief, 0.0)), 1.0);

        float pixel = fwidth(inFlow.y);
        for (int i = 0; i < 3; ++i)
        {
            float outside = distance(inFlow, discs[i].xy) - discs[i].z - 0.6;
            vec3 disc = mix(vec3(0.02, 0.025, 0.04), vec3(0.3, 0.34, 0.42), smoothstep(-0.7, -0.3, outside));
            color.rgb = mix(disc, color.rgb, smoothstep(-pixel, pixel, outside));
        }
    }
}

technique Default { pass { vertex = Cover; pixel = Shown; } }
