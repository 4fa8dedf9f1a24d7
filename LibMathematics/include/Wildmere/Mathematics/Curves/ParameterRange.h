#pragma once

namespace wm
{
/// The values that one parameter of a curve, a surface or a volume takes.
struct ParameterRange
{
    double lower = 0.0;
    double upper = 1.0;
    bool periodic = false; ///< Whether `upper` leads on to `lower`.

    [[nodiscard]] double GetWidth() const noexcept { return upper - lower; }
    /// From `lower` at 0 to `upper` at 1.
    [[nodiscard]] double GetParameter(double share) const noexcept;
    /// Brings `t` into the range: by whole periods, or else to the nearer end. NaN gives `lower`.
    [[nodiscard]] double Confine(double t) const noexcept;

    bool operator==(const ParameterRange&) const = default;
};
} // namespace wm
