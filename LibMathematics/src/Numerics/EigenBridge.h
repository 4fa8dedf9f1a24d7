#pragma once

#include <Wildmere/Mathematics/Numerics/GMatrix.h>

// In a namespace of its own, so that it cannot clash with a game's copy, which may be built for other instructions.
#define Eigen WildmereEigen // NOLINT(readability-identifier-naming)
#define EIGEN_MPL2_ONLY
#define EIGEN_NO_IO
#include <Eigen/Core>

namespace wm::numerics
{
inline Eigen::Index ToIndex(std::size_t count) noexcept
{
    return static_cast<Eigen::Index>(count);
}

/// A copy: each further type of expression would be compiled anew.
inline Eigen::MatrixXd ToEigen(const GMatrix& a)
{
    Eigen::MatrixXd copy(ToIndex(a.GetRowCount()), ToIndex(a.GetColumnCount()));
    std::copy_n(a.GetValues().data(), copy.size(), copy.data());
    return copy;
}

inline GMatrix FromEigen(const Eigen::MatrixXd& a)
{
    GMatrix copy(static_cast<std::size_t>(a.rows()), static_cast<std::size_t>(a.cols()));
    std::copy_n(a.data(), a.size(), copy.GetValues().data());
    return copy;
}

inline GVector ToGVector(const Eigen::VectorXd& a)
{
    return GVector(std::span(a.data(), static_cast<std::size_t>(a.size())));
}
} // namespace wm::numerics
