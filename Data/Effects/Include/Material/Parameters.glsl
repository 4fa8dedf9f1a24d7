// What a program sets in the stock material. MetallicRoughnessMaterial says what each one means.

object   vec4  baseColor            = vec4(1.0);
material float metallic             = 0.0;
material float roughness            = 0.5;
material vec3  emissive             = vec3(0.0);
material float normalScale          = 1.0;
material float occlusionStrength    = 1.0;
material float alphaCutoff          = 0.5;
material float ior                  = 1.5;
material float specular             = 1.0;
material vec3  specularColor        = vec3(1.0);
material float clearcoat            = 0.0;
material float clearcoatRoughness   = 0.0;
material float clearcoatNormalScale = 1.0;
material vec3  sheenColor           = vec3(0.0);
material float sheenRoughness       = 0.0;
material float transmission         = 0.0;
material float thickness            = 0.0;
material vec3  absorption           = vec3(0.0); // a metre lets exp(-absorption) through

option bool unlit        = false;
option bool hasClearcoat = false;
option bool hasSheen     = false;

// Each map has the set of texture coordinates that it uses, or -1 to leave it out, and a transform for them.
sampler2D baseColorMap;
sampler2D metallicRoughnessMap;
sampler2D normalMap;
sampler2D occlusionMap;
sampler2D emissiveMap;
sampler2D layerMap0;
sampler2D layerMap1;
sampler2D layerMap2;

option int baseColorMapTexCoord         = -1;
option int metallicRoughnessMapTexCoord = -1;
option int normalMapTexCoord            = -1;
option int occlusionMapTexCoord         = -1;
option int emissiveMapTexCoord          = -1;
option int layerMap0TexCoord            = -1;
option int layerMap1TexCoord            = -1;
option int layerMap2TexCoord            = -1;

material mat3x2 baseColorMapTransform         = mat3x2(1.0);
material mat3x2 metallicRoughnessMapTransform = mat3x2(1.0);
material mat3x2 normalMapTransform            = mat3x2(1.0);
material mat3x2 occlusionMapTransform         = mat3x2(1.0);
material mat3x2 emissiveMapTransform          = mat3x2(1.0);
material mat3x2 layerMap0Transform            = mat3x2(1.0);
material mat3x2 layerMap1Transform            = mat3x2(1.0);
material mat3x2 layerMap2Transform            = mat3x2(1.0);

// The rarer maps share the three layer maps, which leaves an extension three samplers. Each names its own, or -1.
option int transmissionMapSlot       = -1;
option int clearcoatMapSlot          = -1;
option int clearcoatRoughnessMapSlot = -1;
option int clearcoatNormalMapSlot    = -1;
option int sheenColorMapSlot         = -1;
option int sheenRoughnessMapSlot     = -1;
option int specularMapSlot           = -1;
option int specularColorMapSlot      = -1;
option int thicknessMapSlot          = -1;
