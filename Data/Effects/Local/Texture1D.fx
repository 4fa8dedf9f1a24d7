// A 1D texture, unlit.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
sampler1D map;

vertex Place
{
    in vec3 position : POSITION;
    in float texCoord : TEXCOORD0;
    out float place;

    void main()
    {
        place = texCoord;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in float place;
    out vec4 color;

    void main() { color = texture(map, place); }
}

#include "Techniques.fx"
