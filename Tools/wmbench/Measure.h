#pragma once

#include <functional>
#include <optional>
#include <string>

namespace bench
{
/// The frame after which a workload's check is taken.
inline constexpr int gCheckFrame = 3;

struct Result
{
    double check = 0.0; ///< Equal for every engine that did the same work.
    std::optional<double> milliseconds{};
    std::optional<double> worstMilliseconds{};
    std::optional<double> cpuMilliseconds{};
    std::optional<double> bytes{};
    std::optional<double> shade{};
};

/// Runs frames 1 to 3 and takes `check`; then times frames until there are 5 and they add up to 2 seconds.
/// Adds their median and worst wall times, and the mean CPU time of all threads.
/// `prepare`, if given, runs before each frame and is not timed.
[[nodiscard]] Result Measure(const std::function<void(int frame)>& frame, const std::function<Result()>& check,
                             const std::function<void()>& prepare = {});

/// The process's resident set, once the heap has given back what it can. Nothing where that is not known.
[[nodiscard]] std::optional<double> MeasureResidentBytes();

/// One line of JSON.
[[nodiscard]] std::string ToJson(std::string_view engine, std::string_view workload, const Result& result);
} // namespace bench
