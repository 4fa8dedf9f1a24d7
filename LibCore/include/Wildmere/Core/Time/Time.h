#pragma once

namespace wm
{
/// Seconds since the first call, from a clock that never goes back.
[[nodiscard]] double GetTimeInSeconds() noexcept;
} // namespace wm
