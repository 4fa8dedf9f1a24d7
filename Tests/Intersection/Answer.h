#pragma once

#include "Figure.h"

#include <Wildmere/Mathematics/Intersection/Intersection.h>

#include <functional>

namespace wm::test::intersection
{
/// What the library says of a pair, in one form for all pairs.
struct Answer
{
    bool meets = false;                                 ///< By Intersects.
    std::optional<bool> hasSet{};                       ///< By Intersect, where there is one.
    std::optional<ShapeRelation> relation{};            ///< Of a Meeting.
    std::vector<CurvePart<double, 3>> parts{};          ///< Of a curve.
    std::vector<Point> polygon{};                       ///< Of a triangle.
    std::vector<Point> points{};                        ///< Some that it says are in both.
    std::function<bool(const Point& point)> contains{}; ///< For a set that is no curve's part.
};

inline Point Lift(const Point& point)
{
    return point;
}

inline Point Lift(const Vector2<double>& point)
{
    return {point.x, point.y, 0};
}

void Record(Answer& answer, const Point& point);
void Record(Answer& answer, const Line3<double>& line);
void Record(Answer& answer, const Circle3<double>& disk);
void Record(Answer& answer, const CylinderSection<double>& section);
void Record(Answer& answer, const ConvexPolyhedron3<double>& polyhedron);
void RecordPolygon(Answer& answer);

template <std::size_t Size>
void Record(Answer& answer, const CurvePart<double, Size>& part)
{
    answer.parts.push_back({part.range, Lift(part.from), Lift(part.to)});
}

template <std::size_t Size>
void Record(Answer& answer, const BasicAxisAlignedBox<double, Size>& box)
{
    const Figure figure{.kind = Kind::Box, .corners = {Lift(box.ToBox().center)}, .extents = Lift(box.ToBox().extents)};
    answer.points = {Lift(box.lower), Lift(box.upper)};
    answer.contains = [figure](const Point& point) { return figure.GetExcess(point) < 1e-9; };
}

template <std::size_t Size>
void Record(Answer& answer, const std::vector<Vector<double, Size>>& corners)
{
    answer.hasSet = !corners.empty();
    for (const auto& corner : corners)
        answer.points.push_back(Lift(corner));
    if (!answer.relation)
        RecordPolygon(answer);
}

template <std::size_t Size>
void Record(Answer& answer, const std::vector<CurvePart<double, Size>>& parts)
{
    answer.hasSet = !parts.empty();
    for (const auto& part : parts)
        Record(answer, part);
}

template <class Set>
void Record(Answer& answer, const std::optional<Set>& set)
{
    answer.hasSet = set.has_value();
    if (set)
        Record(answer, *set);
}

template <class Where>
void Record(Answer& answer, const Meeting<Where>& meeting)
{
    answer.relation = meeting.relation;
    Record(answer, meeting.where);
    answer.hasSet = meeting.relation != ShapeRelation::Apart;
    answer.contains = nullptr;
}

template <class A, class B>
Answer Ask(const A& a, const B& b)
{
    Answer answer{Intersects(a, b)};
    if constexpr (HasIntersection<A, B>)
        Record(answer, Cast<double>(Intersect(a, b)));
    return answer;
}

// Each checks an answer against the figures' own membership tests.

/// `a` is the curve, if either is.
void CheckSet(const Figure& a, const Figure& b, const Answer& answer, Dice& dice);
void CheckRelation(const Figure& a, const Figure& b, const Answer& answer, Dice& dice);
} // namespace wm::test::intersection
