// Lights a volume of smoke, and draws it by marching rays through a box.
#include "Image.glsl"

IMAGE(smoke)

object mat4 pvw : PVWMatrix;
view vec3 eye   : CameraWorldPosition;
view vec3 ahead : CameraWorldDVector;
material vec3 toSun;
material vec3 halfSize;        // of the box, which stands on the origin
material float opacity = 6.0;  // a metre of smoke whose alpha is 1 lets exp(-opacity) through

// From 0 to 1 across the volume, whose row 0 is the top.
vec3 ToVolume(vec3 position)
{
    return position / (2.0 * halfSize) * vec3(1.0, -1.0, 1.0) + vec3(0.5, 1.0, 0.5);
}

// An image's step: the light that each cell sends out, and its density.
pixel Lit
{
    out vec4 value;

    void main()
    {
        vec3 size = vec3(SizeOf(smoke));
        vec3 place = vec3(ThisCell()) + 0.5;
        vec4 own = ReadNear(smoke, ivec3(0)) * smoothstep(0.0, 0.15, place.y / size.y);
        vec3 sunward = (ToVolume(toSun) - ToVolume(vec3(0.0))) * size;
        float hidden = 0.0;
        for (float stride = 0.04, gone = 0.0; gone < 1.5 && own.a > 1e-3; gone += stride, stride *= 1.5)
            hidden += stride * Interpolate(smoke, place + sunward * (gone + 0.5 * stride)).a;
        vec3 light = vec3(1.5, 1.35, 1.15) * exp(-opacity * hidden) + vec3(0.2, 0.24, 0.36) * exp(-0.3 * opacity * hidden);
        value = vec4(own.rgb * light, own.a);
    }
}

vertex Placed
{
    in vec3 position : POSITION;
    out vec3 place;

    void main()
    {
        place = position + vec3(0.0, halfSize.y, 0.0);
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Marched
{
    in vec3 place;
    out vec4 color;

    void main()
    {
        vec3 ray = normalize(place - eye);
        vec3 entries = (vec3(0.0, halfSize.y, 0.0) - eye) / ray - halfSize / abs(ray);
        float opaque = LinearDepth(texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r) / dot(ray, ahead);
        float end = min(distance(place, eye), opaque);
        float stride = 2.4 * halfSize.y / float(SizeOf(image).y);

        color = vec4(0.0);
        for (float gone = max(max(entries.x, entries.y), max(entries.z, 0.0)); gone < end && color.a < 0.99; gone += stride)
        {
            float span = min(stride, end - gone);
            vec4 cell = Interpolate(image, ToVolume(eye + ray * (gone + 0.5 * span)) * vec3(SizeOf(image)));
            color += (1.0 - color.a) * (1.0 - exp(-opacity * span * cell.a)) * cell / max(cell.a, 1e-6);
        }
    }
}

technique Draw  { pass { vertex = Placed; pixel = Marched; blend = premultiplied; cull = front; depthTest = always; } }
technique Light { pass { vertex = Cover; pixel = Lit; } }
