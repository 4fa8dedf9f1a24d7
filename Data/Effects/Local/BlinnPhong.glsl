// One classic Material under one Light, in world space.

#include "Normals.glsl"

object mat4 pvw          : PVWMatrix;
object mat4 world        : WMatrix;
object mat3 normalMatrix : NormalMatrix;
view   vec3 eye          : CameraWorldPosition;

material vec3 emissive       : MaterialEmissive;
material vec3 ambient        : MaterialAmbient;
material vec4 diffuse        : MaterialDiffuse;
material vec4 specular       : MaterialSpecular;
material vec3 lightAmbient   : LightAmbient;
material vec3 lightDiffuse   : LightDiffuse;
material vec3 lightSpecular  : LightSpecular;
material vec4 attenuation    : LightAttenuation;
material vec4 spot           : LightSpot;
material vec3 lightPosition  : LightWorldPosition;
material vec3 lightDirection : LightWorldDVector;

const int ambientLight = 0, directionalLight = 1, pointLight = 2, spotLight = 3;
option int lightType = directionalLight;

vec4 BlinnPhong(vec3 place, vec3 normal)
{
    if (lightType == ambientLight)
        return vec4(emissive + attenuation.w * ambient * lightAmbient, 1.0);

    vec3 toLight = -lightDirection;
    float strength = attenuation.w;
    if (lightType != directionalLight)
    {
        float reach = distance(lightPosition, place);
        toLight = UnitOrZero(lightPosition - place);
        strength /= max(dot(attenuation.xyz, vec3(1.0, reach, reach * reach)), 1e-6);
    }
    float cone = 1.0;
    if (lightType == spotLight)
    {
        float cosine = dot(-toLight, lightDirection);
        cone = cosine >= spot.y ? pow(max(cosine, 1e-6), spot.w) : 0.0;
    }

    float facing = dot(normal, toLight);
    float highlight = pow(max(dot(normal, UnitOrZero(toLight + UnitOrZero(eye - place))), 1e-6), specular.w);
    vec3 direct = facing > 0.0 ? diffuse.rgb * lightDiffuse * facing + specular.rgb * lightSpecular * highlight : vec3(0.0);
    return vec4(emissive + strength * (ambient * lightAmbient + cone * direct), diffuse.a);
}
