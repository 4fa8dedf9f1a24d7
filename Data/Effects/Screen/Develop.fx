// Turns radiance into the picture: bloom, and then tone mapping.

#include "Finite.glsl"
#include "Screen.glsl"
#include "ToneCurves.glsl"

option bool hasBloom = false;
material float bloomShare;
sampler2D bloom { filter = linear; wrap = clamp; }
sampler2D radiance { filter = nearest; }

pixel Developed
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        color = Finite(texture(radiance, uv));
        if (hasBloom)
            color = mix(color, texture(bloom, uv), bloomShare);
        color.rgb = MapTones(color.rgb);
    }
}

technique Default { pass { vertex = Cover; pixel = Developed; } }
