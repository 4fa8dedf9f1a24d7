#pragma once

#include <Wildmere/Mathematics/Numerics/GMatrix.h>

#include <functional>

namespace wm
{
/// A unit vector of any size, with every direction as likely. `uniform` gives random numbers from 0 up to 1.
[[nodiscard]] GVector MakeRandomDirection(std::size_t size, const std::function<double()>& uniform);
} // namespace wm
