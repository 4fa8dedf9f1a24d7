#pragma once

#include <Wildmere/Mathematics/Algebra/Quaternion.h>

#include <gtest/gtest.h>

#include <numbers>

namespace wm::test
{
/// Takes a unit-sized case somewhere else, at another size, where its answer must be the same.
template <std::size_t Size>
struct Similarity
{
    Matrix<double, Size> rotation{};
    double scale = 1.0;
    Vector<double, Size> offset{};

    Vector<double, Size> operator()(const Vector<double, Size>& point) const
    {
        return rotation * point * scale + offset;
    }
};

/// The same numbers on every platform, for a seed.
class Dice
{
public:
    explicit Dice(std::uint64_t seed = 1) : mState(seed) {}

    /// From 0 to `count - 1`.
    std::size_t Below(std::size_t count) { return static_cast<std::size_t>(Between(0.0, static_cast<double>(count))); }
    double Between(double lower, double upper)
    {
        mState = mState * 6364136223846793005U + 1442695040888963407U;
        return lower + (upper - lower) * static_cast<double>(mState >> 11U) * 0x1p-53;
    }

    /// Each coordinate is within `reach` of 0.
    template <std::size_t Size>
    Vector<double, Size> Point(double reach = 1.0)
    {
        return detail::MakeVector<double, Size>([&](std::size_t) { return Between(-reach, reach); });
    }

    template <std::size_t Size>
    Vector<double, Size> Direction()
    {
        for (;;)
        {
            if (const Vector<double, Size> point = Point<Size>(); Length(point) > 0.1 && Length(point) <= 1.0)
                return Normalize(point);
        }
    }

    template <std::size_t Size>
    Matrix<double, Size> Rotation()
    {
        const auto unit = Direction<Size == 2 ? 2 : 4>();
        if constexpr (Size == 2)
            return Matrix2<double>::FromColumns(unit, {-unit.y, unit.x});
        else
            return Quaternion<double>{unit.x, unit.y, unit.z, unit.w}.ToMatrix();
    }

    /// A rigid motion, and a scale from 1e-3 to 1e3.
    template <std::size_t Size>
    Similarity<Size> Placement()
    {
        const double scale = std::pow(10.0, Between(-3.0, 3.0));
        return {Rotation<Size>(), scale, Point<Size>(10.0 * scale)};
    }

private:
    std::uint64_t mState;
};

template <class Real, std::size_t Size>
testing::AssertionResult IsWithin(const Vector<Real, Size>& found, const Vector<Real, Size>& expected, double slack)
{
    if (Length(found - expected) <= slack)
        return testing::AssertionSuccess();
    testing::AssertionResult failure = testing::AssertionFailure();
    for (std::size_t i = 0; i < Size; ++i)
        failure << "[" << i << "] is " << found[i] << ", for " << expected[i] << "; ";
    return failure;
}
} // namespace wm::test
