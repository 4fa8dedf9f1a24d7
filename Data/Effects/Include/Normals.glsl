// Shading normals: of flat faces, and from normal maps. Nothing here depends on which way the picture's axes run.

// As normalize, but the zero vector stays zero.
vec3 UnitOrZero(vec3 direction)
{
    return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

// The normal of the triangle being drawn, on the eye's side; zero on a point or a line. For pixel shaders.
vec3 FaceNormal(vec3 position, vec3 toEye)
{
    vec3 across = dFdx(position);
    vec3 down = dFdy(position);
    vec3 normal = cross(across, down);
    // On a line the two are parallel but for rounding. At a grazing angle they are only very unequal.
    float span = sqrt(dot(across, across) + dot(down, down));
    if (length(normal) <= span * min(0.004 * span, 2e-5 * length(position)))
        return vec3(0.0);
    return UnitOrZero(dot(normal, toEye) < 0.0 ? -normal : normal);
}

// A tangent as a mesh would give it: the way u grows, and in w the side on which v shrinks. For pixel shaders.
vec4 DeriveTangent(vec3 position, vec3 normal, vec2 uv)
{
    vec3 across = dFdx(position);
    vec3 down = dFdy(position);
    vec2 uvAcross = dFdx(uv);
    vec2 uvDown = dFdy(uv);
    float orientation = sign(uvAcross.x * uvDown.y - uvDown.x * uvAcross.y);
    vec3 alongU = UnitOrZero(across * uvDown.y - down * uvAcross.y) * orientation;
    vec3 alongV = (down * uvAcross.x - across * uvDown.x) * orientation;
    return vec4(alongU, dot(cross(normal, alongU), alongV) > 0.0 ? -1.0 : 1.0);
}

// Takes `bump` from tangent space, where +X is right and +Y up in the map. With no tangent, `normal` is kept.
vec3 PerturbNormal(vec3 normal, vec4 tangent, vec3 bump)
{
    vec3 right = UnitOrZero(tangent.xyz - normal * dot(normal, tangent.xyz));
    vec3 up = cross(normal, right) * (tangent.w < 0.0 ? -1.0 : 1.0);
    vec3 bent = right * bump.x + up * bump.y + normal * bump.z;
    return dot(bent, bent) > 1e-12 && dot(bent, bent) < 1e30 ? normalize(bent) : normal;
}
