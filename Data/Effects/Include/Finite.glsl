// NaN and infinity become 0, so that no filter spreads them, and the rest is kept within a half float.
vec4 Finite(vec4 color)
{
    uvec4 exponents = floatBitsToUint(color) & 0x7F800000u;
    return clamp(mix(color, vec4(0.0), equal(exponents, uvec4(0x7F800000u))), 0.0, 65504.0);
}
