#pragma once

#include <string>

namespace wm
{
class Visual;

/// "the visual 'Wheel'", or where it is if it has no name.
[[nodiscard]] std::string Describe(const Visual& visual);
} // namespace wm
