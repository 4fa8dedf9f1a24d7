#pragma once

#include "Import/Gltf/Accessor.h"

namespace wm::gltf
{
inline constexpr std::string_view gDracoExtension = "KHR_draco_mesh_compression";
inline constexpr std::string_view gMeshoptExtension = "EXT_meshopt_compression";

/// Whether this build has the library. Without it, its decoder below throws Error.
[[nodiscard]] bool HasDraco() noexcept;
[[nodiscard]] bool HasMeshopt() noexcept;

struct DracoMesh
{
    std::vector<std::uint32_t> triangles;
    std::map<std::string_view, DecodedElements> attributes; ///< By glTF's names.
};

/// `extension` is the primitive's.
[[nodiscard]] DracoMesh DecodeDraco(std::span<const std::byte> bytes, const Json& extension, ImportContext& context);

/// `extension` is the buffer view's.
[[nodiscard]] std::vector<std::byte> DecodeMeshopt(std::span<const std::byte> bytes, const Json& extension,
                                                   ImportContext& context);
} // namespace wm::gltf
