#pragma once

#include "Import/Obj/Model.h"

namespace wm::obj
{
/// A statement such as `map_Kd`, with its options.
struct MtlMap
{
    std::string file; ///< As written. Empty if there is no such map.
    std::string place;
    Float2 offset{};
    Float2 scale{1.0f, 1.0f};
    float bumpScale = 1.0f;
    bool clamp = false;
    std::optional<std::size_t> channel{}; ///< For a map of one value: 0 to 3 are red, green, blue and alpha.
};

/// What one `newmtl` says.
struct MtlMaterial
{
    struct Warning
    {
        ImportAction action = ImportAction::Dropped;
        std::string place;
        std::string cause;
    };

    std::filesystem::path library;
    std::string place;
    std::optional<Float3> diffuse, specular, emissive;
    std::optional<float> shininess, dissolve, transparency, roughness, metallic, illumination;
    MtlMap diffuseMap, emissiveMap, alphaMap, roughnessMap, metallicMap, normalMap, bumpMap;
    std::vector<Warning> warnings; ///< They matter only if the material is used.
};

using MaterialLibrary = std::map<std::string, MtlMaterial>;

/// Reads every file that the statements name. One that is missing, and a line that is wrong, are only warnings.
[[nodiscard]] MaterialLibrary ReadLibraries(std::span<const LibraryStatement> statements, ImportContext& context);
} // namespace wm::obj
