// One colour, unlit. It is magenta until it is set.

#include "Deformation.glsl"

object mat4 pvw : PVWMatrix;
object vec4 diffuse = vec4(1.0, 0.0, 1.0, 1.0);

vertex Place
{
    in vec3 position : POSITION;

    void main()
    {
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    out vec4 color;

    void main() { color = diffuse; }
}

#include "Techniques.fx"
