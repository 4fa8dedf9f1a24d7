// One slice through a volume texture, which stays put in the world however the slice is turned.

object mat4 pvw : PVWMatrix;
object mat4 world : WMatrix;
material vec3 center;
material vec3 size;
sampler3D volume { filter = linear; wrap = clamp; }

vertex Place
{
    in vec3 position : POSITION;
    out vec3 place;

    void main()
    {
        place = 0.5 + ((world * vec4(position, 1.0)).xyz - center) / size;
        gl_Position = pvw * vec4(position, 1.0);
    }
}

pixel Paint
{
    in vec3 place;
    out vec4 color;

    void main() { color = texture(volume, place); }
}

technique Default { pass { vertex = Place; pixel = Paint; blend = alpha; } }
