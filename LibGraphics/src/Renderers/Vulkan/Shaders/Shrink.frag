#version 450
#extension GL_EXT_samplerless_texture_functions : require
// A bilinear filter that needs nothing of the format.
layout(binding = 0) uniform texture2D source;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 Fetch(ivec2 place)
{
    return texelFetch(source, clamp(place, ivec2(0), textureSize(source, 0) - 1), 0);
}

void main()
{
    vec2 place = uv * vec2(textureSize(source, 0)) - 0.5;
    ivec2 first = ivec2(floor(place));
    vec2 weight = place - vec2(first);
    color = mix(mix(Fetch(first), Fetch(first + ivec2(1, 0)), weight.x),
                mix(Fetch(first + ivec2(0, 1)), Fetch(first + ivec2(1, 1)), weight.x), weight.y);
}
