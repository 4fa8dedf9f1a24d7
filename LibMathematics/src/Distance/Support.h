#pragma once

#include <Wildmere/Mathematics/Distance/Kernels.h>

namespace wm::detail::distance
{
/// A point of the core that is furthest along `direction`, which may have any length. Of an endless core, it is one
/// from which GetEscape's direction leads.
Point GetSupport(const ConvexCore& core, const Point& direction) noexcept;

/// Of the unit directions in which the core goes on for ever, the nearest to `direction`; zero for a bounded one. The
/// core is not a slab.
Point GetEscape(const ConvexCore& core, const Point& direction) noexcept;

/// Between two bounded cores, with `b` moved by `shift`.
Gap MeasureBySupport(const ConvexCore& a, const ConvexCore& b, const Point& shift) noexcept;
} // namespace wm::detail::distance
