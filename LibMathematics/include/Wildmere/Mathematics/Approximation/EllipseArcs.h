#pragma once

#include <Wildmere/Mathematics/Shapes/Round.h>

#include <vector>

namespace wm
{
/// Arcs that run end to end round the ellipse, counter-clockwise from the tip of its first axis. The ends of each and a
/// point between are on the ellipse, and the error falls as the cube of their number. None if the ellipse is flat or
/// not finite. Throws unless `arcsPerQuarter` is positive.
template <class Real>
[[nodiscard]] std::vector<Arc2<Real>> ApproximateByArcs(const Ellipse2<Real>& ellipse, int arcsPerQuarter);
} // namespace wm
