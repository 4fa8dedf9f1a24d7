#pragma once

#include "Oracle.h"

namespace wm::test
{
template <class Shape, std::size_t Size>
struct Specimen
{
    Shape shape;
    Oracle<Size> oracle;
};

enum class Layout : std::uint8_t
{
    Scattered,     ///< In general position.
    OnGrid,        ///< Whole numbers and right angles, which make many parallel, touching and collapsed shapes.
    OnPlacedGrid,  ///< The same, but for the rounding of a rigid motion and a scale.
    NearPlacedGrid ///< The same, but for errors of 1e-13 to 1e-4.
};

/// Makes the shapes of one trial, which share a layout and a placement.
template <std::size_t Size>
class Maker
{
public:
    using Place = Vector<double, Size>;

    /// Successive trials take the layouts in turn.
    Maker(Dice& dice, int trial);

    [[nodiscard]] Layout GetLayout() const { return mLayout; }
    [[nodiscard]] double GetScale() const { return mPlacement.scale; }
    /// Among points whose distances differ only by rounding, an answer may be off by the root of that.
    [[nodiscard]] double GetLean() const { return mLayout == Layout::NearPlacedGrid ? 1e-6 : 0.0; }
    Place PickPlace();
    Place PickVector();
    double PickLength();
    Matrix<double, Size> PickAxes();

private:
    Place PickNudge();

    Dice& mDice;
    Layout mLayout;
    Similarity<Size> mPlacement;
    double mNudge = 0.0;
};

template <std::size_t Size>
Specimen<Vector<double, Size>, Size> MakePoint(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicLine<double, Size>, Size> MakeLine(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicRay<double, Size>, Size> MakeRay(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicSegment<double, Size>, Size> MakeSegment(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicTriangle<double, Size>, Size> MakeTriangle(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicBox<double, Size>, Size> MakeBox(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicAxisAlignedBox<double, Size>, Size> MakeAlignedBox(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicSphere<double, Size>, Size> MakeSphere(Maker<Size>& maker);
template <std::size_t Size>
Specimen<BasicEllipsoid<double, Size>, Size> MakeEllipsoid(Maker<Size>& maker);

Specimen<ConvexPolygon2<double>, 2> MakePolygon(Maker<2>& maker);
Specimen<Plane3<double>, 3> MakePlane(Maker<3>& maker);
Specimen<Halfspace3<double>, 3> MakeHalfspace(Maker<3>& maker);
Specimen<Rectangle3<double>, 3> MakeRectangle(Maker<3>& maker);
Specimen<Tetrahedron3<double>, 3> MakeTetrahedron(Maker<3>& maker);
Specimen<Frustum3<double>, 3> MakeFrustum(Maker<3>& maker);
Specimen<Capsule3<double>, 3> MakeCapsule(Maker<3>& maker);
Specimen<Lozenge3<double>, 3> MakeLozenge(Maker<3>& maker);
Specimen<Cylinder3<double>, 3> MakeCylinder(Maker<3>& maker);
Specimen<Cylinder3<double>, 3> MakeEndlessCylinder(Maker<3>& maker);
Specimen<Cone3<double>, 3> MakeCone(Maker<3>& maker);
Specimen<Cone3<double>, 3> MakeEndlessCone(Maker<3>& maker);
Specimen<ConvexPolyhedron3<double>, 3> MakePolyhedron(Maker<3>& maker);

template <class Shape, std::size_t Size>
using Make = Specimen<Shape, Size> (*)(Maker<Size>&);

/// One of those functions, whether or not it is a template.
#define WM_MAKER(Name, Size) (+[](Maker<(Size)>& maker) { return Make##Name(maker); })
} // namespace wm::test
