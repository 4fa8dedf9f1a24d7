// The steps of Fluid.h, for 2D and 3D alike. Lengths are in cells, and up is towards row 0, where the box is open.

#include "Image.glsl"

IMAGE(velocity)   // through the three low faces of each cell
IMAGE(faces)      // how open those are
IMAGE(motion)     // the velocity at the cell's middle
IMAGE(curl)       // and its length
IMAGE(force)
IMAGE(divergence)
IMAGE(pressure)
IMAGE(smoke)
IMAGE(carried)    // the smoke, moved but not yet corrected
IMAGE(other)      // of the next finer or coarser grid
IMAGE(otherFaces)

struct Source
{
    vec4 place; // and radius
    vec4 velocity;
    vec4 smoke;
};

material Source sources[4];
material float seconds;
material float viscosity;
material float buoyancy;
material float confinement;
material float fading;
material float relaxation;

const ivec3 here = ivec3(0), alongX = ivec3(1, 0, 0), alongY = ivec3(0, 1, 0), alongZ = ivec3(0, 0, 1);

// Of the neighbours below or above on each axis: their own axis's channel, or their first.
#define EachAxis(name, side) vec3(ReadNear(name, side * alongX).x, ReadNear(name, side * alongY).y, IsVolume() ? ReadNear(name, side * alongZ).z : 0.0)
#define EachSide(name, side, channel) vec3(ReadNear(name, side * alongX).channel, ReadNear(name, side * alongY).channel, IsVolume() ? ReadNear(name, side * alongZ).channel : 0.0)

bool IsVolume() { return ImageDimensions() == 3; }
float Sum(vec3 three) { return three.x + three.y + three.z; }
int CountCorners() { return IsVolume() ? 8 : 4; }
ivec3 Corner(int index) { return (ivec3(index) >> ivec3(0, 1, 2)) & 1; }

// The middle of this cell, in the cells of a grid of another size.
vec3 MiddleIn(ivec3 size)
{
    return (vec3(ThisCell()) + 0.5) * vec3(size) / vec3(SizeOf(image));
}

float ShareOf(Source source, vec3 place)
{
    return 1.0 - smoothstep(0.4, 1.0, distance(place, source.place.xyz) / max(source.place.w, 1e-6));
}

// The pressure is 0 on the top faces themselves, half a cell away, so they count twice.
pixel Opened
{
    out vec4 value;

    void main()
    {
        ivec3 cell = ThisCell();
        vec3 isFree = vec3(!IsMasked(-alongX), !IsMasked(-alongY), !IsMasked(-alongZ));
        value = vec4(mix(isFree, vec3(0.0, 2.0, 0.0), equal(cell, here)), 0.0);
    }
}

pixel Centered
{
    out vec4 value;

    void main() { value = vec4(0.5 * (ReadNear(velocity, here).xyz + EachAxis(velocity, 1)), 0.0); }
}

// The curl and the viscous force, from the same six neighbours.
pixel Sheared
{
    out vec4 turning;
    out vec4 friction;

    void main()
    {
        vec3 middle = ReadNear(motion, here).xyz;
        mat3 low = mat3(ReadNear(motion, -alongX).xyz, ReadNear(motion, -alongY).xyz, IsVolume() ? ReadNear(motion, -alongZ).xyz : middle);
        mat3 high = mat3(ReadNear(motion, alongX).xyz, ReadNear(motion, alongY).xyz, IsVolume() ? ReadNear(motion, alongZ).xyz : middle);
        mat3 slope = 0.5 * (high - low);
        vec3 axis = vec3(slope[1].z - slope[2].y, slope[2].x - slope[0].z, slope[0].y - slope[1].x);
        turning = vec4(axis, length(axis));
        friction = vec4(viscosity * ((low + high) * vec3(1.0) - 6.0 * middle), 0.0);
    }
}

// Vorticity confinement (Fedkiw, Stam and Jensen 2001) gives back the eddies that a coarse grid smooths away.
pixel Pushed
{
    out vec4 value;

    void main()
    {
        vec3 place = vec3(ThisCell()) + 0.5;
        vec3 toEddy = EachSide(curl, 1, w) - EachSide(curl, -1, w);
        vec3 push = ReadNear(force, here).xyz + confinement * cross(toEddy / (length(toEddy) + 0.1), ReadNear(curl, here).xyz);
        push.y -= buoyancy * Interpolate(smoke, MiddleIn(SizeOf(smoke))).a;
        vec3 moving = ReadNear(motion, here).xyz;
        for (int i = 0; i < 4; ++i)
            push = mix(push, (sources[i].velocity.xyz - moving) / seconds, ShareOf(sources[i], place));
        value = vec4(push, 0.0);
    }
}

// How far the fluid at a place of the flow's grid has come in this step, by the midpoint rule.
vec3 Travel(vec3 place)
{
    return seconds * Interpolate(motion, place - 0.5 * seconds * Interpolate(motion, place).xyz).xyz;
}

pixel Advected
{
    out vec4 value;

    void main()
    {
        vec3 place = vec3(ThisCell()) + 0.5;
        vec3 brought = Interpolate(velocity, place - Travel(place)).xyz;
        value = vec4(brought + 0.5 * seconds * (ReadNear(force, here).xyz + EachAxis(force, -1)), 0.0);
        value.xyz *= min(ReadNear(faces, here).xyz, 1.0);
    }
}

pixel Diverged
{
    out float value;

    void main() { value = Sum(EachAxis(velocity, 1) - ReadNear(velocity, here).xyz); }
}

pixel CoarseFaces
{
    out vec4 value;

    void main()
    {
        vec3 sum = vec3(0.0);
        for (int i = 0; i < CountCorners(); ++i)
            sum += ReadCell(other, 2 * ThisCell() + Corner(i)).xyz * vec3(1 - Corner(i));
        value = vec4(sum * 2.0 / float(CountCorners()), 0.0);
    }
}

// The mean, times the square of the cells' ratio.
pixel CoarseDivergence
{
    out float value;

    void main()
    {
        float sum = 0.0;
        for (int i = 0; i < CountCorners(); ++i)
            sum += ReadCell(other, 2 * ThisCell() + Corner(i)).x;
        value = sum * 4.0 / float(CountCorners());
    }
}

// The coarser grid's pressure, sloping only through open faces.
pixel Refined
{
    out float value;

    void main()
    {
        ivec3 parent = ThisCell() >> 1;
        ivec3 isHigh = ThisCell() & 1;
        float middle = ReadCell(other, parent).x;
        value = middle;
        for (int i = 0; i < ImageDimensions(); ++i)
        {
            ivec3 axis = Corner(1 << i);
            float opening = dot(ReadCell(otherFaces, parent + axis * isHigh).xyz, vec3(axis));
            value += 0.25 * opening * (ReadCell(other, parent + axis * (2 * isHigh - 1)).x - middle);
        }
    }
}

// A weighted Jacobi sweep of Poisson's equation.
pixel Relaxed
{
    out float value;

    void main()
    {
        vec3 low = ReadNear(faces, here).xyz;
        vec3 high = EachAxis(faces, 1);
        float own = ReadNear(pressure, here).x;
        float inflow = dot(low, EachSide(pressure, -1, x) - own) + dot(high, EachSide(pressure, 1, x) - own);
        float opening = Sum(low + high);
        value = opening > 0.0 ? own + relaxation * (inflow - ReadNear(divergence, here).x) / opening : 0.0;
    }
}

pixel Projected
{
    out vec4 value;

    void main()
    {
        vec3 slope = ReadNear(pressure, here).x - EachSide(pressure, -1, x);
        value = ReadNear(velocity, here) - vec4(ReadNear(faces, here).xyz * slope, 0.0);
    }
}

vec3 TravelOfSmoke()
{
    return Travel(MiddleIn(SizeOf(motion))) * vec3(SizeOf(image)) / vec3(SizeOf(motion));
}

pixel Carried
{
    out vec4 value;

    void main() { value = Interpolate(smoke, vec3(ThisCell()) + 0.5 - TravelOfSmoke()); }
}

// MacCormack's method: carrying the smoke back shows the error. The cells that it came from limit the correction.
pixel Corrected
{
    out vec4 value;

    void main()
    {
        vec3 place = vec3(ThisCell()) + 0.5;
        vec3 travel = TravelOfSmoke();
        vec4 rough = ReadNear(carried, here);
        vec4 least = rough, most = rough;
        for (int i = 0; i < CountCorners(); ++i)
        {
            vec4 corner = ReadCell(smoke, ivec3(floor(place - travel - 0.5)) + Corner(i));
            least = min(least, corner);
            most = max(most, corner);
        }
        value = clamp(rough + 0.5 * (ReadNear(smoke, here) - Interpolate(carried, place + travel)), least, most);
        value *= exp(-fading * seconds) * clamp(place.y - travel.y + 0.5, 0.0, 1.0); // clean air comes in at the top
        for (int i = 0; i < 4; ++i)
            value = mix(value, sources[i].smoke, ShareOf(sources[i], MiddleIn(SizeOf(motion))));
    }
}

technique Open              { pass { vertex = Cover; pixel = Opened; } }
technique Center            { pass { vertex = Cover; pixel = Centered; } }
technique Shear             { pass { vertex = Cover; pixel = Sheared; } }
technique Push              { pass { vertex = Cover; pixel = Pushed; } }
technique Advect            { pass { vertex = Cover; pixel = Advected; } }
technique Diverge           { pass { vertex = Cover; pixel = Diverged; } }
technique CoarsenFaces      { pass { vertex = Cover; pixel = CoarseFaces; } }
technique CoarsenDivergence { pass { vertex = Cover; pixel = CoarseDivergence; } }
technique Refine            { pass { vertex = Cover; pixel = Refined; } }
technique Relax             { pass { vertex = Cover; pixel = Relaxed; } }
technique Project           { pass { vertex = Cover; pixel = Projected; } }
technique Carry             { pass { vertex = Cover; pixel = Carried; } }
technique Correct           { pass { vertex = Cover; pixel = Corrected; } }
