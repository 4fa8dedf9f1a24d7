// ImageFilter's steps, and the two with which an ImageProcessing takes in a texture.

#include "Image.glsl"

material vec3 rates;     // the time step over the squared spacing; or for the gradient, 1 over twice the spacing
material ivec3 radius;
material float falloff;  // 1 over twice the Gaussian's variance
material float sense;    // 1 to dilate, -1 to erode
material float reachSquared;
sampler3D weights { filter = nearest; }
sampler2D source { filter = nearest; }
option int axis = 0; // of a Gaussian's pass
option bool isThreeWide = false;

// The loops below count through a box with one index, as llvmpipe allows a shader 65,535 turns in all.
ivec3 GetRadius()
{
    return ivec3(radius.xy, ImageDimensions() == 3 ? radius.z : 0);
}

int CountTaps(ivec3 reach)
{
    ivec3 size = 2 * reach + 1;
    return size.x * size.y * size.z;
}

ivec3 NextTap(ivec3 offset, ivec3 reach)
{
    bool endsRow = offset.x == reach.x;
    bool endsSlice = endsRow && offset.y == reach.y;
    return ivec3(endsRow ? -reach.x : offset.x + 1, endsSlice ? -reach.y : offset.y + int(endsRow), offset.z + int(endsSlice));
}

pixel Copied
{
    out vec4 value;

    void main() { value = texelFetch(source, ivec2(gl_FragCoord.xy), 0); }
}

// A masked cell is nearest, so that the depth test keeps every step from it.
pixel Masked
{
    out vec4 value;

    void main()
    {
        bool isFree = texelFetch(source, ivec2(gl_FragCoord.xy), 0).r != 0.0;
        value = vec4(isFree ? 1.0 : 0.0);
        gl_FragDepth = isFree ? 0.0 : 1.0;
    }
}

pixel Heated
{
    out vec4 value;

    vec4 Bend(vec4 here, ivec3 along)
    {
        return (ReadNear(image, along) - here) + (ReadNear(image, -along) - here);
    }

    void main()
    {
        vec4 here = ReadNear(image, ivec3(0));
        vec4 change = rates.x * Bend(here, ivec3(1, 0, 0)) + rates.y * Bend(here, ivec3(0, 1, 0));
        if (ImageDimensions() == 3)
            change += rates.z * Bend(here, ivec3(0, 0, 1));
        value = here + change;
    }
}

pixel Blurred
{
    out vec4 value;

    void main()
    {
        vec4 sum = ReadNear(image, ivec3(0));
        ivec3 along = ivec3(axis == 0, axis == 1, axis == 2);
        float total = 1.0;
        for (int i = 1; i <= radius.x; ++i)
        {
            float weight = exp(-falloff * float(i * i));
            sum += weight * (ReadNear(image, along * i) + ReadNear(image, along * -i));
            total += 2.0 * weight;
        }
        value = sum / total;
    }
}

pixel Convolved
{
    out vec4 value;

    void main()
    {
        vec4 sum = vec4(0.0);
        ivec3 offset = -radius;
        for (int i = 0; i < CountTaps(radius); ++i)
        {
            sum += texelFetch(weights, radius - offset, 0).r * ReadNear(image, offset);
            offset = NextTap(offset, radius);
        }
        value = sum;
    }
}

pixel Differenced
{
    out vec4 value;

    float Rise(ivec3 along)
    {
        return ReadNear(image, along).r - ReadNear(image, -along).r;
    }

    void main()
    {
        vec3 slope = rates * vec3(Rise(ivec3(1, 0, 0)), Rise(ivec3(0, 1, 0)), 0.0);
        if (ImageDimensions() == 3)
            slope.z = rates.z * Rise(ivec3(0, 0, 1));
        value = vec4(slope, length(slope));
    }
}

pixel Middled
{
    out vec4 value;

    vec4 Middle(vec4 a, vec4 b, vec4 c)
    {
        return max(min(a, b), min(max(a, b), c));
    }

    void SortRow(int y, out vec4 least, out vec4 middle, out vec4 most)
    {
        vec4 a = ReadNear(image, ivec2(-1, y));
        vec4 b = ReadNear(image, ivec2(0, y));
        vec4 c = ReadNear(image, ivec2(1, y));
        least = min(min(a, b), c);
        middle = Middle(a, b, c);
        most = max(max(a, b), c);
    }

    vec4 OfNine()
    {
        vec4 least0, least1, least2, middle0, middle1, middle2, most0, most1, most2;
        SortRow(-1, least0, middle0, most0);
        SortRow(0, least1, middle1, most1);
        SortRow(1, least2, middle2, most2);
        return Middle(max(max(least0, least1), least2), Middle(middle0, middle1, middle2), min(min(most0, most1), most2));
    }

    // Halves the range that holds the median, and draws its ends in to values that occur, until they meet. That needs no
    // array, which a GPU would keep in slow memory.
    vec4 OfMany()
    {
        float endless = uintBitsToFloat(0x7F800000u);
        ivec3 reach = GetRadius();
        int taps = CountTaps(reach);
        vec4 low = vec4(-endless);
        vec4 high = vec4(endless);
        vec4 guess = ReadNear(image, ivec3(0));
        for (int round = 0; round <= taps && any(lessThan(low, high)); ++round)
        {
            vec4 count = vec4(0.0), under = low, over = high, least = high, most = low;
            ivec3 offset = -reach;
            for (int i = 0; i < taps; ++i)
            {
                vec4 tap = ReadNear(image, offset);
                bvec4 isUnder = lessThanEqual(tap, guess);
                count += vec4(isUnder);
                under = mix(under, max(under, tap), isUnder);
                over = mix(min(over, tap), over, isUnder);
                least = min(least, tap);
                most = max(most, tap);
                offset = NextTap(offset, reach);
            }
            bvec4 isLower = greaterThan(count, vec4(0.5 * float(taps)));
            low = mix(over, max(low, least), isLower);
            high = mix(min(high, most), under, isLower);
            guess = 0.5 * low + 0.5 * high;
            guess = mix(low, guess, lessThan(guess, high));
        }
        return low;
    }

    void main()
    {
        if (isThreeWide && ImageDimensions() == 2)
            value = OfNine();
        else
            value = OfMany();
    }
}

pixel Outermost
{
    out vec4 value;

    void main()
    {
        ivec3 reach = GetRadius();
        vec4 most = sense * ReadNear(image, ivec3(0));
        ivec3 offset = -reach;
        for (int i = 0; i < CountTaps(reach); ++i)
        {
            if (dot(vec3(offset), vec3(offset)) <= reachSquared)
                most = max(most, sense * ReadNear(image, offset));
            offset = NextTap(offset, reach);
        }
        value = sense * most;
    }
}

technique Copy       { pass { vertex = Cover; pixel = Copied; } }
technique Mask       { pass { vertex = Cover; pixel = Masked; } }
technique Heat       { pass { vertex = Cover; pixel = Heated; } }
technique Gaussian   { pass { vertex = Cover; pixel = Blurred; } }
technique Convolve   { pass { vertex = Cover; pixel = Convolved; } }
technique Gradient   { pass { vertex = Cover; pixel = Differenced; } }
technique Median     { pass { vertex = Cover; pixel = Middled; } }
technique Morphology { pass { vertex = Cover; pixel = Outermost; } }
