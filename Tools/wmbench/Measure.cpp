#include "Measure.h"

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Core/Time/Time.h>

#include <algorithm>
#include <ctime>
#include <fstream>
#include <vector>

#if defined(__GLIBC__)
#include <malloc.h>
#include <unistd.h>
#elif defined(_WIN32)
#include <windows.h>

#include <bit>
#endif

namespace bench
{
namespace
{
/// Of all the process's threads.
double GetCpuSeconds()
{
#if defined(_WIN32) // whose std::clock is the wall's
    FILETIME unused{};
    FILETIME kernel{};
    FILETIME user{};
    GetProcessTimes(GetCurrentProcess(), &unused, &unused, &kernel, &user);
    return 1e-7 * static_cast<double>(std::bit_cast<std::uint64_t>(kernel) + std::bit_cast<std::uint64_t>(user));
#else
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}
} // namespace

Result Measure(const std::function<void(int)>& frame, const std::function<Result()>& check,
               const std::function<void()>& prepare)
{
    int number = 1;
    std::vector<double> seconds;
    double cpuSeconds = 0.0;
    const auto run = [&] {
        if (prepare)
            prepare();
        const double cpuStart = GetCpuSeconds();
        const double start = wm::GetTimeInSeconds();
        frame(number++);
        const double elapsed = wm::GetTimeInSeconds() - start;
        cpuSeconds += GetCpuSeconds() - cpuStart;
        return elapsed;
    };
    while (number <= gCheckFrame)
        run();
    Result result = check();

    cpuSeconds = 0.0;
    double total = 0.0;
    while (seconds.size() < 5 || total < 2.0)
        total += seconds.emplace_back(run());
    std::ranges::sort(seconds);
    result.milliseconds = 1000.0 * seconds[seconds.size() / 2];
    result.worstMilliseconds = 1000.0 * seconds.back();
    result.cpuMilliseconds = 1000.0 * cpuSeconds / static_cast<double>(seconds.size());
    return result;
}

std::optional<double> MeasureResidentBytes()
{
#if defined(__GLIBC__)
    malloc_trim(0);
    double pages = 0.0;
    double residentPages = 0.0;
    if (std::ifstream("/proc/self/statm") >> pages >> residentPages)
        return residentPages * static_cast<double>(sysconf(_SC_PAGESIZE));
#endif
    return std::nullopt;
}

std::string ToJson(std::string_view engine, std::string_view workload, const Result& result)
{
    const auto member = [](std::string_view name, const std::optional<double>& value, int decimals) {
        return value ? wm::Format(R"("{}":{:.{}f},)", name, *value, decimals) : "";
    };
    return wm::Format(R"({{"engine":"{}","workload":"{}",{}{}{}{}{}"check":{:.9g}}})", engine, workload,
                      member("ms", result.milliseconds, 4), member("worst_ms", result.worstMilliseconds, 4),
                      member("cpu_ms", result.cpuMilliseconds, 4), member("bytes", result.bytes, 0),
                      member("shade", result.shade, 2), result.check);
}
} // namespace bench
