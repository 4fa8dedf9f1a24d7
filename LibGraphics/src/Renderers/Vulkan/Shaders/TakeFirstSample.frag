#version 450
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 0) uniform texture2DMS source;
layout(location = 0) in vec2 uv;

void main()
{
    gl_FragDepth = texelFetch(source, ivec2(uv * vec2(textureSize(source))), 0).r;
}
