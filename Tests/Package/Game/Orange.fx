object mat4 pvw : PVWMatrix;

vertex Place
{
    in vec3 position : POSITION;

    void main() { gl_Position = pvw * vec4(position, 1.0); }
}

pixel Fill
{
    out vec4 color;

    void main() { color = vec4(1.0, 0.5, 0.0, 1.0); }
}

technique Default
{
    pass { vertex = Place; pixel = Fill; }
}
