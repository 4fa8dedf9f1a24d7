#pragma once

#include <Wildmere/Mathematics/Distance/Distance.h>

namespace wm
{
/// When two moving shapes are nearest.
template <class Real, std::size_t Size>
struct Approach
{
    Real time{};
    Proximity<Real, Size> proximity; ///< Of the shapes where they then are.

    void Fields(auto& visit) { visit(time, proximity); }
    bool operator==(const Approach&) const = default;
};

/// When two moving shapes first touch.
template <class Real, std::size_t Size>
struct Contact
{
    Real time{};
    Vector<Real, Size> point; ///< One that is then in both.
    /// A unit vector out of the first shape and into the second. It may be zero if they touch from the start.
    Vector<Real, Size> normal;
    bool converged = true; ///< If not, the contact may be later, or there may be none.

    void Fields(auto& visit) { visit(time, point, normal, converged); }
    bool operator==(const Contact&) const = default;
};

namespace detail::distance
{
struct Mover
{
    ConvexCore core;
    double radius = 0.0;
    Point velocity;
};

struct Moment
{
    double time = 0.0;
    Gap gap;
};

Moment FindClosestApproach(const Mover& a, const Mover& b, double duration);
std::optional<Moment> FindFirstContact(const Mover& a, const Mover& b, double duration);

template <class Shape, class Real, std::size_t Size>
concept ConvexIn = requires(const Shape& shape) {
    requires std::is_same_v<decltype(ToBody(shape)), Body<Real, Size, decltype(ToBody(shape).core)>>;
    ConvexCore(ToBody(shape).core);
};

/// It borrows a polygon's or a polyhedron's vertices from the body.
template <class Real, std::size_t Size, class Core>
Mover ToMover(const Body<Real, Size, Core>& body, const Vector<Real, Size>& velocity)
{
    return {body.core, body.radius, Lift(velocity)};
}
} // namespace detail::distance

// Each takes two convex shapes, as they are at time 0, which move without turning until `duration`. That may be
// infinite, and counts as 0 if it is negative. Each throws where Distance does.

/// If they touch, it is the first time that they do.
template <class Real, std::size_t Size, detail::distance::ConvexIn<Real, Size> A,
          detail::distance::ConvexIn<Real, Size> B>
[[nodiscard]] Approach<Real, Size> ClosestApproach(const A& a, const Vector<Real, Size>& velocityA, const B& b,
                                                   const Vector<Real, Size>& velocityB,
                                                   std::type_identity_t<Real> duration)
{
    using namespace detail::distance;
    const auto [time, gap] =
        FindClosestApproach(ToMover(ToBody(a), velocityA), ToMover(ToBody(b), velocityB), duration);
    return {static_cast<Real>(time), ToProximity<Real, Size>(gap)};
}

/// Nothing if they stay apart; at time 0 if they already touch or overlap.
template <class Real, std::size_t Size, detail::distance::ConvexIn<Real, Size> A,
          detail::distance::ConvexIn<Real, Size> B>
[[nodiscard]] std::optional<Contact<Real, Size>> FirstContact(const A& a, const Vector<Real, Size>& velocityA,
                                                              const B& b, const Vector<Real, Size>& velocityB,
                                                              std::type_identity_t<Real> duration)
{
    using namespace detail::distance;
    const auto found = FindFirstContact(ToMover(ToBody(a), velocityA), ToMover(ToBody(b), velocityB), duration);
    if (!found)
        return std::nullopt;
    return Contact<Real, Size>{static_cast<Real>(found->time), Lower<Real, Size>(found->gap.onA),
                               Lower<Real, Size>(found->gap.normal), found->gap.converged};
}
} // namespace wm
