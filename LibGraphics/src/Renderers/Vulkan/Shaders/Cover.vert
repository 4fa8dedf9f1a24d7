#version 450
// One triangle that covers the target.
layout(location = 0) out vec2 uv;

void main()
{
    uv = vec2(gl_VertexIndex & 2, (gl_VertexIndex & 1) * 2);
    gl_Position = vec4(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
}
