// For a full-screen effect: `pass { vertex = Cover; pixel = Yours; }`, whose `in vec2 uv` is (0, 0) at the top left.

#include "Scene.glsl"

// One triangle, at the far plane, that covers the viewport.
vertex Cover
{
    out vec2 uv;

    void main()
    {
        uv = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1) * 2.0;
        gl_Position = vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    }
}
