// glTF's material, with nothing changed. MetallicRoughnessEffect fills it in.

#include "Material.fx"
