// Blinn-Phong at each vertex.

#include "BlinnPhong.glsl"
#include "Deformation.glsl"

vertex Place
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL = vec3(0.0); // an ambient light needs none
    centroid out vec4 lit;

    void main()
    {
        lit = BlinnPhong((world * vec4(position, 1.0)).xyz, UnitOrZero(normalMatrix * normal));
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec4 lit;
    out vec4 color;

    void main() { color = lit; }
}

#include "Techniques.fx"
