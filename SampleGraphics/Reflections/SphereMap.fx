// A mirror that looks its reflection up in a picture of a mirrored ball, which turns with the camera.
#include "Material.fx"

view mat4 viewMatrix : VMatrix;
sampler2D ballPicture { wrap = clamp; }

void ChangeColor(Surface surface, inout vec4 color)
{
    vec3 ray = mat3(viewMatrix) * reflect(-surface.toEye, surface.normal);
    vec3 ballNormal = UnitOrZero(ray + vec3(0.0, 0.0, 1.0));
    color.rgb *= texture(ballPicture, 0.5 + vec2(0.5, -0.5) * ballNormal.xy).rgb;
}
