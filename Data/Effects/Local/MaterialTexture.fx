// A texture plus one colour, unlit. The alphas multiply.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
object vec4 diffuse;
sampler2D map;

vertex Place
{
    in vec3 position : POSITION;
    in vec2 texCoord : TEXCOORD0;
    out vec2 uv;

    void main()
    {
        uv = texCoord;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec2 uv;
    out vec4 color;

    void main()
    {
        vec4 texel = texture(map, uv);
        color = vec4(min(texel.rgb + diffuse.rgb, 1.0), texel.a * diffuse.a);
    }
}

#include "Techniques.fx"
