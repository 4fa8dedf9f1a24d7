#pragma once

#include <cstddef>
#include <vector>

namespace wm::gpu
{
/// Wine 10 runs `mov r0.yzw, r1.xyzw` as a copy of all four components, and its own compiler writes such moves wherever
/// the registers happen to fall so. This respells them as `r1.yyzw`, which means the same. Other code is left as it is.
[[nodiscard]] std::vector<std::byte> RespellPartialMoves(std::vector<std::byte> shader);
} // namespace wm::gpu
