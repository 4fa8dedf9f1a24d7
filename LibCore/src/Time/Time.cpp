#include <Wildmere/Core/Time/Time.h>

#include <chrono>

namespace wm
{
double GetTimeInSeconds() noexcept
{
    using Clock = std::chrono::steady_clock;
    static const Clock::time_point start = Clock::now();
    return std::chrono::duration<double>(Clock::now() - start).count();
}
} // namespace wm
