// Fills two attachments at once: a shaded picture, and the normals as the camera sees them.

object mat4 pvw : PVWMatrix;
object mat3 viewFromModel : VWMatrix;

vertex Place
{
    in vec3 position : POSITION;
    in vec3 normal   : NORMAL;
    out vec3 viewNormal;

    void main()
    {
        viewNormal = viewFromModel * normal;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec3 viewNormal;
    out vec4 shaded;
    out vec4 normals;

    void main()
    {
        vec3 unit = normalize(viewNormal);
        float lit = max(dot(unit, vec3(-0.48, 0.6, 0.64)), 0.0);
        shaded = vec4(mix(vec3(0.12, 0.01, 0.03), vec3(1.0, 0.42, 0.08), lit * lit), 1.0);
        normals = vec4(0.5 + 0.5 * unit, 1.0);
    }
}

technique Default { pass { vertex = Place; pixel = Paint; } }
