// A texture plus the mesh's colours, unlit. The alphas multiply.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
sampler2D map;

vertex Place
{
    in vec3 position : POSITION;
    in vec2 texCoord : TEXCOORD0;
    in vec4 vertexColor : COLOR0;
    out vec2 uv;
    centroid out vec4 tint;

    void main()
    {
        uv = texCoord;
        tint = vertexColor;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec2 uv;
    in vec4 tint;
    out vec4 color;

    void main()
    {
        vec4 texel = texture(map, uv);
        color = vec4(min(texel.rgb + tint.rgb, 1.0), texel.a * tint.a);
    }
}

#include "Techniques.fx"
