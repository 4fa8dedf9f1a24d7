object mat4 pvw : PVWMatrix;
object float gain = 1.0;
material vec4 tint = vec4(1.0, 1.0, 1.0, 1.0);
option bool swapped = false;
sampler2D paint { filter = nearest; }

vertex Place
{
    in vec3 position : POSITION;
    in vec2 texCoord : TEXCOORD0;
    out vec2 uv;
    void main()
    {
        uv = texCoord;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec2 uv;
    out vec4 color;
    void main()
    {
        vec4 painted = texture(paint, uv) * tint;
        color = vec4(gain * (swapped ? painted.bgr : painted.rgb), painted.a);
    }
}

technique Front
{
    pass { vertex = Place; pixel = Paint; }
}

technique BothSides
{
    pass { vertex = Place; pixel = Paint; cull = none; }
}
