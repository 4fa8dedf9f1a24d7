#pragma once

#include "Import/WildMagic/Cursor.h"
#include "Resources/TextureShape.h"
#include <Wildmere/Graphics/Import/LoadTexture.h>

namespace wm::wm5
{
/// A texture as a .wmtf holds it, and a .wmof too. It borrows the file.
class StoredTexture
{
public:
    /// Checks the header against itself, and steps over the texels.
    explicit StoredTexture(Cursor& cursor);

    [[nodiscard]] TextureType GetType() const noexcept { return mShape.type; }
    /// With row 0 at the top.
    [[nodiscard]] TexturePtr Convert(const TextureLoadOptions& options) const;
    /// What Convert leaves out, a line each.
    [[nodiscard]] std::vector<std::string> ListLosses() const;

private:
    void ReadExtents(Cursor& cursor);
    /// Returns the bytes of one face.
    std::size_t ReadLevelSizes(Cursor& cursor);

    Cursor mStart;
    std::uint32_t mFormat = 0;
    TextureShape mShape;
    std::vector<std::size_t> mLevelBytes;
    bool mHasUserFields = false;
    std::span<const std::byte> mTexels;
};

/// Such a file has no signature, so its first numbers must make sense; or, if they are damaged, its name.
[[nodiscard]] bool IsTexture(std::span<const std::byte> bytes, std::string_view name);
/// Errors lack the name. Warnings go to the log.
[[nodiscard]] TexturePtr ReadTexture(std::span<const std::byte> bytes, std::string_view name,
                                     const TextureLoadOptions& options);
} // namespace wm::wm5
