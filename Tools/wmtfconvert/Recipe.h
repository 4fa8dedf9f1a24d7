#pragma once

#include <Wildmere/Graphics/Import/LoadTexture.h>

/// What is done to each texture between reading and writing it.
struct Recipe
{
    std::optional<wm::TextureFormat> format;
    std::optional<wm::ColorSpace> colorSpace;
    std::optional<std::uint8_t> alpha;
    std::optional<std::uint32_t> side;
    bool cube = false;
    bool gray = false;
    bool mipmaps = false;

    [[nodiscard]] bool ChangesAnything() const noexcept
    {
        return format || colorSpace || alpha || gray || mipmaps || cube;
    }
    /// From one file, or from the six of a cube. Throws Error, naming a file.
    [[nodiscard]] wm::TexturePtr Cook(std::span<const std::filesystem::path> files) const;

private:
    [[nodiscard]] wm::TexturePtr Load(const std::filesystem::path& file) const;
    [[nodiscard]] wm::TexturePtr Apply(wm::TexturePtr texture) const;
};

/// In any case.
[[nodiscard]] std::optional<wm::TextureFormat> FindFormat(std::string_view name);
[[nodiscard]] std::string ListFormatNames();
