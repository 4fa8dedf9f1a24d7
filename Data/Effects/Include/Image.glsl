// For the steps of an ImageProcessing2 or ImageProcessing3, and for drawing their fields. It hides the tiles of a volume,
// the boundaries and the mask. Cells and offsets are ivec2 or ivec3, and places vec2 or vec3; a 2D image has one slice.

#include "Screen.glsl"

// Declares a field, or an image that the program supplies.
#define IMAGE(name)                                                   \
    sampler2D name { filter = linear; wrap = clamp; }                 \
    sampler2D name##_wmOffsets { filter = nearest; wrap = clamp; }    \
    material wmImageLayout name##_wmLayout;                           \
    option bool name##_wmIsVolume = false;                            \
    option bool name##_wmHasWalls = false;

// The value at an offset from this cell, in an image of this one's size.
#define ReadNear(name, offset) wmReadNear(name, name##_wmOffsets, name##_wmLayout, name##_wmIsVolume, name##_wmHasWalls, wmToCell(offset))
// The value of any cell of any image. It honours the boundaries, but not the mask.
#define ReadCell(name, cell) wmReadCell(name, name##_wmOffsets, name##_wmLayout, name##_wmIsVolume, wmToCell(cell))
// A blend of the nearest cells, whose middles are at cell + 0.5. Beyond the outermost middles it stays level.
#define Interpolate(name, place) wmInterpolate(name, name##_wmOffsets, name##_wmLayout, name##_wmIsVolume, wmToPlace(place))
#define SizeOf(name) name##_wmLayout.size.xyz

// The macros expand in an author's own file, where no name may begin with wm_.
struct wmImageLayout
{
    ivec4 size;    // w: the tiles in a row
    ivec4 lowest;  // beyond these two a side's value stands; a Neumann side's limit is out of reach
    ivec4 highest;
    vec4 left, right, top, bottom, front, back;
};

IMAGE(image) // the field that a step starts from
sampler2D wm_mask { filter = nearest; wrap = clamp; }
option bool wm_hasMask = false;

ivec3 wmToCell(ivec2 cell) { return ivec3(cell, 0); }
ivec3 wmToCell(ivec3 cell) { return cell; }
vec3 wmToPlace(vec2 place) { return vec3(place, 0.5); }
vec3 wmToPlace(vec3 place) { return place; }

// 2 or 3.
int ImageDimensions()
{
    return image_wmIsVolume ? 3 : 2;
}

// The cell that this pixel writes.
ivec3 ThisCell()
{
    if (!image_wmIsVolume)
        return ivec3(gl_FragCoord.xy, 0);
    ivec4 size = image_wmLayout.size;
    ivec2 tile = ivec2(gl_FragCoord.xy / vec2(size.xy));
    return ivec3(ivec2(gl_FragCoord.xy) - tile * size.xy, min(tile.y * size.w + tile.x, size.z - 1));
}

// Mirrors at each side, any number of times, so that a symmetric filter keeps the total.
ivec3 wm_Mirror(ivec3 cell, ivec3 size)
{
    ivec3 folded = cell - 2 * size * ivec3(floor((vec3(cell) + 0.5) / vec3(2 * size)));
    return min(folded, 2 * size - 1 - folded);
}

// The same for a neighbour. Where the offset is a constant, the compiler keeps only the cheapest form that serves.
ivec3 wm_FindNeighbor(ivec3 offset, ivec3 size)
{
    ivec3 here = ThisCell();
    ivec3 moved = mix(clamp(here + offset, ivec3(0), size - 1), wm_Mirror(here + offset, size), greaterThan(abs(offset), ivec3(1)));
    return mix(moved, here, equal(offset, ivec3(0)));
}

ivec2 wm_ToTexel(sampler2D offsets, bool isVolume, ivec3 cell)
{
    if (!isVolume)
        return cell.xy;
    return cell.xy + ivec2(texelFetch(offsets, ivec2(cell.z, 0), 0).xy);
}

// `below` and `above` are along which axes the cell could be outside.
vec4 wm_ApplySides(vec4 value, wmImageLayout sides, bool isVolume, ivec3 cell, bvec3 below, bvec3 above)
{
    value = below.x && cell.x < sides.lowest.x ? sides.left : value;
    value = above.x && cell.x > sides.highest.x ? sides.right : value;
    value = below.y && cell.y < sides.lowest.y ? sides.top : value;
    value = above.y && cell.y > sides.highest.y ? sides.bottom : value;
    value = isVolume && below.z && cell.z < sides.lowest.z ? sides.front : value;
    return isVolume && above.z && cell.z > sides.highest.z ? sides.back : value;
}

bool wm_IsMaskedTexel(ivec2 texel)
{
    return texelFetch(wm_mask, texel, 0).r < 0.5;
}

// Whether the mask leaves out the cell at an offset from this one.
bool IsMasked(ivec3 offset)
{
    if (!wm_hasMask)
        return false;
    return wm_IsMaskedTexel(wm_ToTexel(image_wmOffsets, image_wmIsVolume, wm_FindNeighbor(offset, SizeOf(image))));
}

bool IsMasked(ivec2 offset)
{
    return IsMasked(ivec3(offset, 0));
}

vec4 wmReadNear(sampler2D texels, sampler2D offsets, wmImageLayout sides, bool isVolume, bool hasWalls, ivec3 offset)
{
    ivec2 texel = wm_ToTexel(offsets, isVolume, wm_FindNeighbor(offset, sides.size.xyz));
    if (hasWalls)
        texel = wm_IsMaskedTexel(texel) ? ivec2(gl_FragCoord.xy) : texel;
    return wm_ApplySides(texelFetch(texels, texel, 0), sides, isVolume, ThisCell() + offset, lessThan(offset, ivec3(0)),
                         greaterThan(offset, ivec3(0)));
}

vec4 wmReadCell(sampler2D texels, sampler2D offsets, wmImageLayout sides, bool isVolume, ivec3 cell)
{
    vec4 value = texelFetch(texels, wm_ToTexel(offsets, isVolume, wm_Mirror(cell, sides.size.xyz)), 0);
    return wm_ApplySides(value, sides, isVolume, cell, bvec3(true), bvec3(true));
}

vec4 wmInterpolate(sampler2D texels, sampler2D offsets, wmImageLayout sides, bool isVolume, vec3 place)
{
    vec2 perTexel = 1.0 / vec2(textureSize(texels, 0));
    if (!isVolume)
        return textureLod(texels, place.xy * perTexel, 0.0);
    vec3 within = min(max(place, 0.5), vec3(sides.size.xyz) - 0.5);
    int slice = int(within.z - 0.5);
    vec2 nearer = texelFetch(offsets, ivec2(slice, 0), 0).xy;
    vec2 farther = texelFetch(offsets, ivec2(min(slice + 1, sides.size.z - 1), 0), 0).xy;
    return mix(textureLod(texels, (nearer + within.xy) * perTexel, 0.0),
               textureLod(texels, (farther + within.xy) * perTexel, 0.0), within.z - 0.5 - float(slice));
}
