#pragma once

#include <Wildmere/Mathematics/Algebra.h>
#include <Wildmere/Mathematics/Algebra/Perpendicular.h>
#include <Wildmere/Mathematics/Base/BoundaryKind.h>
#include <Wildmere/Mathematics/Base/Cast.h>

#include <Wildmere/Mathematics/Shapes/Faceted.h>
#include <Wildmere/Mathematics/Shapes/Linear.h>
#include <Wildmere/Mathematics/Shapes/Measures.h>
#include <Wildmere/Mathematics/Shapes/Polytopes.h>
#include <Wildmere/Mathematics/Shapes/Round.h>

#include <Wildmere/Mathematics/Distance/Distance.h>
#include <Wildmere/Mathematics/Distance/Motion.h>

#include <Wildmere/Mathematics/Intersection/CommonParts.h>
#include <Wildmere/Mathematics/Intersection/Intersection.h>

#include <Wildmere/Mathematics/Approximation/EllipseArcs.h>
#include <Wildmere/Mathematics/Approximation/LinearFits.h>
#include <Wildmere/Mathematics/Approximation/PolynomialFits.h>
#include <Wildmere/Mathematics/Approximation/QuadraticFits.h>
#include <Wildmere/Mathematics/Approximation/RoundFits.h>

#include <Wildmere/Mathematics/Containment/Bounding.h>
#include <Wildmere/Mathematics/Containment/Contains.h>
#include <Wildmere/Mathematics/Containment/Merge.h>
#include <Wildmere/Mathematics/Containment/MinimumBounds.h>
#include <Wildmere/Mathematics/Containment/Separation.h>
#include <Wildmere/Mathematics/Containment/SimplexSpheres.h>

#include <Wildmere/Mathematics/Curves/ArcLength.h>
#include <Wildmere/Mathematics/Curves/BSplineBasis.h>
#include <Wildmere/Mathematics/Curves/BSplineCurve.h>
#include <Wildmere/Mathematics/Curves/BSplineRectangle.h>
#include <Wildmere/Mathematics/Curves/BSplineVolume.h>
#include <Wildmere/Mathematics/Curves/ControlPoints.h>
#include <Wildmere/Mathematics/Curves/CubicSplines.h>
#include <Wildmere/Mathematics/Curves/Curve.h>
#include <Wildmere/Mathematics/Curves/FitBSpline.h>
#include <Wildmere/Mathematics/Curves/Geodesic.h>
#include <Wildmere/Mathematics/Curves/ImplicitSurface.h>
#include <Wildmere/Mathematics/Curves/NaturalSpline.h>
#include <Wildmere/Mathematics/Curves/ParameterRange.h>
#include <Wildmere/Mathematics/Curves/ParametricSurface.h>
#include <Wildmere/Mathematics/Curves/PolynomialCurve.h>
#include <Wildmere/Mathematics/Curves/QuadricSurface.h>
#include <Wildmere/Mathematics/Curves/SurfaceCurvature.h>

#include <Wildmere/Mathematics/Interpolation/GridInterpolator.h>
#include <Wildmere/Mathematics/Interpolation/Interpolated.h>
#include <Wildmere/Mathematics/Interpolation/ScatteredInterpolators.h>
#include <Wildmere/Mathematics/Interpolation/ThinPlateSpline.h>

#include <Wildmere/Mathematics/Numerics/Decompositions.h>
#include <Wildmere/Mathematics/Numerics/Estimate.h>
#include <Wildmere/Mathematics/Numerics/ExactRoots.h>
#include <Wildmere/Mathematics/Numerics/GMatrix.h>
#include <Wildmere/Mathematics/Numerics/Integrate.h>
#include <Wildmere/Mathematics/Numerics/LinearSystems.h>
#include <Wildmere/Mathematics/Numerics/Minimize.h>
#include <Wildmere/Mathematics/Numerics/Ode.h>
#include <Wildmere/Mathematics/Numerics/Polynomial1.h>
#include <Wildmere/Mathematics/Numerics/Roots.h>

#include <Wildmere/Mathematics/Exact/Integer.h>
#include <Wildmere/Mathematics/Exact/Predicates.h>
#include <Wildmere/Mathematics/Exact/Rational.h>

#include <Wildmere/Mathematics/ComputationalGeometry/ConvexHull.h>
#include <Wildmere/Mathematics/ComputationalGeometry/Delaunay.h>
#include <Wildmere/Mathematics/ComputationalGeometry/IncrementalDelaunay2.h>
#include <Wildmere/Mathematics/ComputationalGeometry/Triangulate.h>

#include <Wildmere/Mathematics/Meshes/BasicMesh.h>
#include <Wildmere/Mathematics/Meshes/ConformalMap.h>
#include <Wildmere/Mathematics/Meshes/MeshCurvature.h>
#include <Wildmere/Mathematics/Meshes/MeshSmoother.h>
#include <Wildmere/Mathematics/Meshes/PlanarGraph.h>
#include <Wildmere/Mathematics/Meshes/SimplexKey.h>
#include <Wildmere/Mathematics/Meshes/SimplexMesh.h>
#include <Wildmere/Mathematics/Meshes/Weld.h>

#include <Wildmere/Mathematics/Miscellaneous/GridPath.h>
#include <Wildmere/Mathematics/Miscellaneous/NormalCompression.h>
#include <Wildmere/Mathematics/Miscellaneous/Outlines.h>
#include <Wildmere/Mathematics/Miscellaneous/QuadMaps.h>
#include <Wildmere/Mathematics/Miscellaneous/RandomDirection.h>
