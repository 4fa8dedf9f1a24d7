// Two textures, each on its own coordinates, unlit.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
sampler2D map0;
sampler2D map1;
option int combination = 0; // add, multiply, or screen

vertex Place
{
    in vec3 position : POSITION;
    in vec2 texCoord0 : TEXCOORD0;
    in vec2 texCoord1 : TEXCOORD1;
    out vec4 uvs;

    void main()
    {
        uvs = vec4(texCoord0, texCoord1);
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec4 uvs;
    out vec4 color;

    void main()
    {
        vec4 a = texture(map0, uvs.xy);
        vec4 b = texture(map1, uvs.zw);
        color = combination == 0 ? min(a + b, 1.0) : combination == 1 ? a * b : a + (1.0 - a) * b;
    }
}

#include "Techniques.fx"
