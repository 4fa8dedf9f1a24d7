#pragma once

#include <Wildmere/Mathematics/Algebra/APoint.h>
#include <Wildmere/Mathematics/Algebra/AVector.h>
#include <Wildmere/Mathematics/Algebra/HMatrix.h>
#include <Wildmere/Mathematics/Algebra/HPlane.h>
#include <Wildmere/Mathematics/Algebra/HQuaternion.h>
#include <Wildmere/Mathematics/Algebra/Matrix.h>
#include <Wildmere/Mathematics/Algebra/Quaternion.h>
#include <Wildmere/Mathematics/Algebra/Vector.h>
#include <Wildmere/Mathematics/Base/Angle.h>
