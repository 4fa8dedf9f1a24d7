#pragma once

#include <Wildmere/Mathematics/Distance/Kernels.h>

namespace wm::detail::distance
{
// Every cone here is endless. Where the shapes draw nearer for ever, the gap is one from far out, and not converged.

Gap MeasureToEndlessCone(const Linear& linear, const Cone3<double>& cone) noexcept;
Gap MeasureToEndlessCone(const Cone3<double>& a, const Cone3<double>& b) noexcept;
} // namespace wm::detail::distance
