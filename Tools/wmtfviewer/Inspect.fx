// One image, wherever it lies in the viewport, over a chequerboard.

#include "Screen.glsl"

sampler2D picture { filter = trilinear; magnify = nearest; wrap = clamp; }
material vec4  place;        // its top left corner and its size, in pixels
material float level;        // of the picture's mipmaps
material mat4  channels;     // from a texel to the colour and the alpha that are shown
material vec4  offset;       // added to those
material float encoded;      // 1 if the colour is to reach the screen as the number that it is, and not as light
material float exposure;

vec3 DecodeSrgb(vec3 value)
{
    return mix(pow((value + 0.055) / 1.055, vec3(2.4)), value / 12.92, step(value, vec3(0.04045)));
}

pixel Paint
{
    out vec4 color;

    void main()
    {
        vec2 uv = (gl_FragCoord.xy - place.xy) / place.zw;
        if (min(uv.x, uv.y) < 0.0 || max(uv.x, uv.y) >= 1.0)
            discard;
        vec4 texel = textureLod(picture, uv, level);
        vec4 shown = clamp(channels * texel + offset, 0.0, 1e30);
        vec3 light = encoded > 0.5 ? DecodeSrgb(min(shown.rgb, 1e10)) : shown.rgb;

        vec2 cell = floor(gl_FragCoord.xy / 8.0);
        vec3 board = DecodeSrgb(vec3(mod(cell.x + cell.y, 2.0) < 0.5 ? 0.6 : 0.4));
        color = vec4(mix(board, min(light * exposure, 1.0), min(shown.a, 1.0)), 1.0);

        // NaN and infinity are magenta.
        if (any(equal(floatBitsToUint(texel) & 0x7F800000u, uvec4(0x7F800000u))))
            color = vec4(1.0, 0.0, 1.0, 1.0);
    }
}

technique Default { pass { vertex = Cover; pixel = Paint; } }
