// The squares of a Particles, unlit: each one's colour times a texture, or times a soft disc.

object mat4 viewFromModel : VWMatrix;
view mat4 projection : PMatrix;
option bool mapped = false;
sampler2D map { wrap = clamp; }

vertex Place
{
    in vec3 position : POSITION;
    in vec4 vertexColor : COLOR0;
    in vec4 shape : TEXCOORD0;
    out vec2 corner;
    out vec4 tint;

    void main()
    {
        corner = shape.xy;
        tint = vertexColor;
        vec2 along = vec2(cos(shape.w), sin(shape.w)) * 0.5 * shape.z * length(viewFromModel[0].xyz);
        vec4 place = viewFromModel * vec4(position, 1.0);
        place.xy += along * corner.x + vec2(-along.y, along.x) * corner.y;
        gl_Position = projection * place;
    }
}

pixel Paint
{
    in vec2 corner;
    in vec4 tint;
    out vec4 color;

    void main()
    {
        float fade = max(1.0 - dot(corner, corner), 0.0);
        color = tint * (mapped ? texture(map, corner * vec2(0.5, -0.5) + 0.5) : vec4(1.0, 1.0, 1.0, fade * fade));
    }
}

technique Blend    { pass { vertex = Place; pixel = Paint; blend = alpha; cull = none; } }
technique Additive { pass { vertex = Place; pixel = Paint; blend = additive; cull = none; } }
