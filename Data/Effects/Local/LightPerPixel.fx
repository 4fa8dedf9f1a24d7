// Blinn-Phong at each pixel.

#include "BlinnPhong.glsl"
#include "Deformation.glsl"

vertex Place
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL;
    out vec3 worldPosition, worldNormal;

    void main()
    {
        worldPosition = (world * vec4(position, 1.0)).xyz;
        worldNormal = UnitOrZero(normalMatrix * normal);
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec3 worldPosition, worldNormal;
    out vec4 color;

    void main() { color = BlinnPhong(worldPosition, UnitOrZero(gl_FrontFacing ? worldNormal : -worldNormal)); }
}

#include "Techniques.fx"
