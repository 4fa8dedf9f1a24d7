// A Canvas's triangles, in pixels from the viewport's top left. One draw has shapes, one image and one page of glyphs.

view vec4 viewport : Viewport;
sampler2D image  { wrap = clamp; }
sampler2D glyphs { filter = linear; wrap = clamp; }

vertex Place
{
    in vec2 pixel    : POSITION;
    in vec2 texCoord : TEXCOORD0;
    in vec4 color    : COLOR0;
    in vec4 clip     : CUSTOM0; // left, top, right and bottom
    in float filling : CUSTOM1; // 0 for a shape, 1 for the image, 2 for a glyph
    out vec4 placeAndUv;
    out vec4 tint;
    flat out vec4 limits;
    flat out float source;

    void main()
    {
        placeAndUv = vec4(pixel, texCoord);
        tint = color;
        limits = clip;
        source = filling;
        gl_Position = vec4(pixel / viewport.zw * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 1.0, 1.0);
    }
}

pixel Fill
{
    in vec4 placeAndUv;
    in vec4 tint;
    in vec4 limits;
    in float source;
    out vec4 color;

    void main()
    {
        vec4 texel = texture(image, placeAndUv.zw);
        vec4 ink = vec4(1.0, 1.0, 1.0, textureLod(glyphs, placeAndUv.zw, 0.0).r);
        color = tint * (source > 1.5 ? ink : source > 0.5 ? texel : vec4(1.0));
        color.a = min(color.a, 1.0);
        vec2 place = floor(placeAndUv.xy) + 0.5;
        if (any(lessThan(place, limits.xy)) || any(greaterThanEqual(place, limits.zw)))
            discard;
    }
}

technique Default
{
    pass { vertex = Place; pixel = Fill; blend = alpha; cull = none; }
}
