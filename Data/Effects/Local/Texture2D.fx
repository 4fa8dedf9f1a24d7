// A 2D texture, unlit.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
sampler2D map;

vertex Place
{
    in vec3 position : POSITION;
    in vec2 texCoord : TEXCOORD0;
    out vec2 place;

    void main()
    {
        place = texCoord;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec2 place;
    out vec4 color;

    void main() { color = texture(map, place); }
}

#include "Techniques.fx"
