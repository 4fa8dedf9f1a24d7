// Turns radiance into the picture: bloom, and then tone mapping.

#include "Finite.glsl"
#include "ToneCurves.glsl"

view option bool hasSky : HasSky = false;
option bool hasBloom = false;
material float bloomShare;
material vec3 backdrop;
sampler2D bloom { filter = linear; wrap = clamp; }
sampler2D radiance { filter = nearest; }

// No radiance is mapped to pure white, so where the backdrop shows, what it lacks is added.
vertex Cover
{
    out vec2 uv;
    flat out vec3 backdropRadiance, backdropLack;

    void main()
    {
        uv = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1) * 2.0;
        gl_Position = vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
        backdropRadiance = UnmapTones(backdrop);
        backdropLack = backdrop - MapTones(backdropRadiance);
    }
}

pixel Developed
{
    in vec2 uv;
    in vec3 backdropRadiance, backdropLack;
    out vec4 color;

    void main()
    {
        color = Finite(texture(radiance, uv));
        bool isBackdrop = !hasSky && distance(color.rgb, backdropRadiance) <= 0.002 * length(backdropRadiance);
        if (hasBloom)
            color = mix(color, texture(bloom, uv), bloomShare);
        color.rgb = MapTones(color.rgb) + (isBackdrop ? backdropLack : vec3(0.0));
    }
}

technique Default { pass { vertex = Cover; pixel = Developed; } }
