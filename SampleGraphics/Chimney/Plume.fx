// Marches rays through a box of smoke, which has been lit on the CPU.
#include "Scene.glsl"

object mat4 pvw   : PVWMatrix;
object mat4 world : WMatrix;
view vec3 eye     : CameraWorldPosition;
view vec3 ahead   : CameraWorldDVector;
material vec3 size;     // of the box, from the origin
material float opacity; // a metre of smoke whose density is 1 lets exp(-opacity) through
sampler3D smoke { filter = linear; wrap = clamp; } // the density, and the share of the sun that reaches it

vertex Placed
{
    in vec3 position : POSITION;
    out vec3 place;

    void main()
    {
        place = (world * vec4(position, 1.0)).xyz;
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
        vec3 entries = (0.5 * size - eye) / ray - 0.5 * size / abs(ray);
        float opaque = LinearDepth(texelFetch(sceneDepth, ivec2(gl_FragCoord.xy), 0).r) / dot(ray, ahead);
        float end = min(distance(place, eye), opaque);
        float stride = 0.7 * size.x / float(textureSize(smoke, 0).x);

        color = vec4(0.0);
        for (float gone = max(max(entries.x, entries.y), max(entries.z, 0.0)); gone < end && color.a < 0.99; gone += stride)
        {
            float span = min(stride, end - gone);
            vec3 at = (eye + ray * (gone + 0.5 * span)) / size;
            vec2 cell = textureLod(smoke, at, 0.0).rg;
            vec3 margins = smoothstep(0.0, 0.12, min(at * vec3(3.0, 1.0, 1.0), 1.0 - at)); // which hide the box
            float cover = 1.0 - exp(-opacity * span * cell.r * margins.x * margins.y * margins.z);
            color += (1.0 - color.a) * cover * vec4(vec3(0.07, 0.08, 0.14) + vec3(1.25, 0.8, 0.5) * cell.g * cell.g, 1.0);
        }
    }
}

technique Default { pass { vertex = Placed; pixel = Marched; blend = premultiplied; cull = front; depthTest = always; } }
