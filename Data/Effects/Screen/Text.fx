// Flat shapes given in pixels from the viewport's top left, over whatever is there.

view     vec4 viewport : Viewport;
material vec4 ink = vec4(1.0);

vertex Place
{
    in vec2 pixel : POSITION;

    void main() { gl_Position = vec4(pixel / viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 1.0, 1.0); }
}

pixel Fill
{
    out vec4 color;

    void main() { color = ink; }
}

technique Default
{
    pass { vertex = Place; pixel = Fill; blend = alpha; cull = none; }
}
