// Including this is all that an effect needs to follow morphs and skins: its vertex shaders' POSITION, NORMAL and TANGENT
// arrive posed. For a rigid visual it is compiled out.

// First the counts of joints, of morphs, of a target's vertices and of a vertex's texels; then three rows of a matrix for
// each joint; and then each morph's target and weight.
object vec4 wm_pose[] : Pose;
view sampler2D wm_morphTargets : MorphTargets { filter = nearest; }

vec3 wm_ReadMorph(int texel)
{
    return texelFetch(wm_morphTargets, ivec2(texel & 2047, texel >> 11), 0).xyz;
}

vec4 wm_BlendRow(uvec4 rows, vec4 weights)
{
    return wm_pose[rows.x] * weights.x + wm_pose[rows.y] * weights.y + wm_pose[rows.z] * weights.z + wm_pose[rows.w] * weights.w;
}

void wm_Deform(inout vec3 position, inout vec3 normal, inout vec3 tangent, uvec4 joints, vec4 weights, int vertex)
{
    if (wm_pose.length() == 0)
        return;
    ivec4 counts = ivec4(wm_pose[0]);
    for (int i = 0; i < counts.y; ++i)
    {
        vec4 morph = wm_pose[1 + 3 * counts.x + i];
        int texel = (int(morph.x) * counts.z + min(vertex, counts.z - 1)) * counts.w;
        position += morph.y * wm_ReadMorph(texel);
        normal += (counts.w > 1 ? morph.y : 0.0) * wm_ReadMorph(texel + min(1, counts.w - 1));
        tangent += (counts.w > 2 ? morph.y : 0.0) * wm_ReadMorph(texel + counts.w - 1);
    }
    if (counts.x > 0)
    {
        // Weights count as shares of their sum. With none, a vertex follows the first joint.
        vec4 shares = max(weights, 0.0);
        float sum = dot(shares, vec4(1.0));
        shares = sum > 0.0 ? shares / sum : vec4(1.0, 0.0, 0.0, 0.0);
        uvec4 rows = 1u + 3u * min(joints, uvec4(sum > 0.0 ? counts.x - 1 : 0));
        vec4 x = wm_BlendRow(rows, shares);
        vec4 y = wm_BlendRow(rows + 1u, shares);
        vec4 z = wm_BlendRow(rows + 2u, shares);
        position = vec3(dot(x.xyz, position) + x.w, dot(y.xyz, position) + y.w, dot(z.xyz, position) + z.w);
        tangent = vec3(dot(x.xyz, tangent), dot(y.xyz, tangent), dot(z.xyz, tangent));
        vec3 across = cross(y.xyz, z.xyz); // this and the next two are the rows of the inverse transpose, but for a factor
        normal = vec3(dot(across, normal), dot(cross(z.xyz, x.xyz), normal), dot(cross(x.xyz, y.xyz), normal));
        normal *= dot(across, x.xyz) < 0.0 ? -1.0 : 1.0;
    }
    normal *= inversesqrt(max(dot(normal, normal), 1e-36));
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-36));
}
