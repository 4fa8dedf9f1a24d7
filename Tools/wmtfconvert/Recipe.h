#pragma once

#include <Wildmere/Graphics/Import/LoadTexture.h>

/// What is done to each texture between reading and writing it.
struct Recipe
{
    std::optional<wm::TextureFormat> format;
    std::optional<wm::ColorSpace> colorSpace;
    std::optional<std::uint8_t> alpha;
    bool gray = false;
    bool mipmaps = false;

    [[nodiscard]] bool ChangesAnything() const noexcept { return format || colorSpace || alpha || gray || mipmaps; }
    [[nodiscard]] wm::TexturePtr Load(const std::filesystem::path& file) const;
    [[nodiscard]] wm::TexturePtr Apply(wm::TexturePtr texture) const;
};

/// In any case.
[[nodiscard]] std::optional<wm::TextureFormat> FindFormat(std::string_view name);
[[nodiscard]] std::string ListFormatNames();
