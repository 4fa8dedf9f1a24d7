// The usual four techniques, for an effect whose shaders are called Place and Paint.

technique Opaque            { pass { vertex = Place; pixel = Paint; } }
technique OpaqueDoubleSided { pass { vertex = Place; pixel = Paint; cull = none; } }
technique Blend             { pass { vertex = Place; pixel = Paint; blend = alpha; } }
technique BlendDoubleSided  { pass { vertex = Place; pixel = Paint; blend = alpha; cull = none; } }
