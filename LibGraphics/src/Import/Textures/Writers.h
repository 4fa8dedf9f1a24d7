#pragma once

#include <Wildmere/Graphics/Resources/Texture.h>

#include <vector>

/// Each gives a file's bytes, for a texture that has a copy in system memory. They throw Error, with the cause alone.
namespace wm
{
// The whole texture.
[[nodiscard]] std::vector<std::byte> WriteDds(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WriteKtx2(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WriteWmtf(const Texture& texture);

// Level 0, with its layers and slices stacked downwards.
[[nodiscard]] std::vector<std::byte> WriteBmp(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WriteHdr(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WriteJpeg(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WritePng(const Texture& texture);
[[nodiscard]] std::vector<std::byte> WriteTga(const Texture& texture);
} // namespace wm
