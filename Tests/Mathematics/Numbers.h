#pragma once

#include <Wildmere/Mathematics/Algebra.h>

#include <gtest/gtest.h>

#include <limits>

/// These tests need only GoogleTest and the algebra, so that they can be cross-compiled alone.
namespace wm::test
{
inline constexpr int gTrials = 200;
inline constexpr float gInfinity = std::numeric_limits<float>::infinity();
inline constexpr float gNan = std::numeric_limits<float>::quiet_NaN();

using Double3 = Vector3<double>;

/// The same numbers from -2 to 2 on every platform. Floats hold them exactly.
class Numbers
{
public:
    float Next()
    {
        mState = mState * 1664525U + 1013904223U;
        return static_cast<float>(mState >> 12U) / 262144.0f - 2.0f;
    }
    AVector NextVector() { return {Next(), Next(), Next()}; }
    Float4 NextFloat4() { return {Next(), Next(), Next(), Next()}; }
    HQuaternion NextRotation() { return Normalize(HQuaternion{Next(), Next(), Next(), Next()}); }
    HMatrix NextMatrix() { return {{NextFloat4(), NextFloat4(), NextFloat4(), NextFloat4()}}; }

private:
    std::uint32_t mState = 1;
};

Double3 Widen(const auto& v)
{
    return {v.x, v.y, v.z};
}

inline testing::AssertionResult IsNear(const Double3& found, const Double3& expected, double slack = 1e-5)
{
    if (Length(found - expected) <= slack)
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << found.x << " " << found.y << " " << found.z << " is not " << expected.x << " "
                                       << expected.y << " " << expected.z;
}

/// Rodrigues' formula, which uses no quaternion.
inline Double3 Rotate(const Double3& v, const Double3& axis, double angle)
{
    const Double3 unit = Normalize(axis);
    return v * std::cos(angle) + Cross(unit, v) * std::sin(angle) + unit * (Dot(unit, v) * (1.0 - std::cos(angle)));
}
} // namespace wm::test
