// The drawing workloads' shading: a colour or a texture under one fixed light.

object   mat4 pvw   : PVWMatrix;
object   mat3 world : WMatrix;
material vec3 albedo = vec3(1.0);
object   vec3 tint;

sampler2D albedoMap { filter = linear; }

float Lit(vec3 normal)
{
    return 0.2 + 0.8 * max(dot(world * normal, normalize(vec3(1.0, 2.0, 3.0))), 0.0);
}

vertex Plain
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL;
    out vec3 shade;

    void main()
    {
        shade = albedo * Lit(normal);
        gl_Position = pvw * vec4(position, 1.0);
    }
}

vertex Tinted
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL;
    out vec3 shade;

    void main()
    {
        shade = tint * Lit(normal);
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Fill
{
    in vec3 shade;
    out vec4 color;

    void main() { color = vec4(shade, 1.0); }
}

vertex Mapped
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL;
    in vec2 texCoord : TEXCOORD0;
    out vec3 uvAndLight;

    void main()
    {
        uvAndLight = vec3(texCoord, Lit(normal));
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Sample
{
    in vec3 uvAndLight;
    out vec4 color;

    void main() { color = vec4(texture(albedoMap, uvAndLight.xy).rgb * uvAndLight.z, 1.0); }
}

technique Colored
{
    pass { vertex = Plain; pixel = Fill; }
}

technique Tinted
{
    pass { vertex = Tinted; pixel = Fill; }
}

technique Textured
{
    pass { vertex = Mapped; pixel = Sample; }
}
