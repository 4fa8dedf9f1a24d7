// What lies behind a scene: the environment with its sun, or one colour.

#include "Finite.glsl"
#include "Surroundings.glsl"
#include "ToneCurves.glsl"

view option bool hasSky : HasSky = false;
view mat4 viewMatrix : VMatrix;
view mat4 projection : PMatrix;
material vec4 backdrop;

vertex Behind
{
    out vec3 ray;
    flat out vec4 plain;

    void main()
    {
        vec2 corner = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1) * vec2(4.0, -4.0) + vec2(-1.0, 1.0);
        gl_Position = vec4(corner, 0.0, 1.0);
        plain = vec4(hasSky ? vec3(0.0) : UnmapTones(backdrop.rgb), backdrop.a);

        // The ray lies in the two planes on which x / w and y / w have the corner's values.
        mat4 rows = transpose(projection);
        vec3 along = cross(rows[1].xyz - corner.y * rows[3].xyz, rows[0].xyz - corner.x * rows[3].xyz);
        ray = (along.z < 0.0 ? along : -along) * mat3(viewMatrix);
    }
}

pixel Paint
{
    in vec3 ray;
    in vec4 plain;
    out vec4 color;

    void main()
    {
        vec3 direction = normalize(ray);
        color = hasSky ? vec4(SkyRadiance(direction), 1.0) : plain;
        color = Finite(vec4(ApplySkyFog(color.rgb, direction), color.a));
    }
}

technique Default { pass { vertex = Behind; pixel = Paint; } }
