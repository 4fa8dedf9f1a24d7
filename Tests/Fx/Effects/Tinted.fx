#include "Tint.glsl"

object mat4 pvw : PVWMatrix;

vertex Place
{
    in vec3 position : POSITION;

    void main() { gl_Position = pvw * vec4(position, 1.0); }
}

pixel Fill
{
    out vec4 color;

    void main() { color = tint; }
}

technique Default
{
    pass { vertex = Place; pixel = Fill; }
}
