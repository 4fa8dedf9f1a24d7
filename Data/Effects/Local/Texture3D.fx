// A 3D texture, unlit.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
sampler3D map;

vertex Place
{
    in vec3 position : POSITION;
    in vec3 texCoord : TEXCOORD0;
    out vec3 place;

    void main()
    {
        place = texCoord;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec3 place;
    out vec4 color;

    void main() { color = texture(map, place); }
}

#include "Techniques.fx"
