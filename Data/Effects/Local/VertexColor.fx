// The mesh's colours, unlit.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
option bool opaque = false;

vertex Place
{
    in vec3 position : POSITION;
    in vec4 vertexColor : COLOR0;
    centroid out vec4 tint;

    void main()
    {
        tint = vertexColor;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec4 tint;
    out vec4 color;

    void main() { color = vec4(tint.rgb, opaque ? 1.0 : tint.a); }
}

#include "Techniques.fx"
