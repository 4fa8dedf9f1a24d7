// NaN becomes 0, so that no filter spreads it, and the rest is kept within a half float. Infinity is as bright as can be,
// since a GPU may store any greater value as that.
vec4 Finite(vec4 color)
{
    bvec4 isNumber = lessThanEqual(floatBitsToUint(color) & 0x7FFFFFFFu, uvec4(0x7F800000u));
    return clamp(mix(vec4(0.0), color, isNumber), 0.0, 65504.0);
}
