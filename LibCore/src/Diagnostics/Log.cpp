#include <Wildmere/Core/Diagnostics/Log.h>

#include <cstdio>
#include <mutex>
#include <utility>

namespace wm
{
namespace
{
struct LogState
{
    std::recursive_mutex mutex; ///< A handler may itself log.
    LogHandler handler;
};

/// Never destroyed, so that destructors of static objects can log.
LogState& GetLogState()
{
    static auto* const state = new LogState;
    return *state;
}
} // namespace

LogHandler SetLogHandler(LogHandler handler)
{
    LogState& state = GetLogState();
    const std::scoped_lock lock(state.mutex);
    return std::exchange(state.handler, std::move(handler));
}

void detail::WriteLog(LogLevel level, std::string_view message)
{
    LogState& state = GetLogState();
    const std::scoped_lock lock(state.mutex);
    if (state.handler)
    {
        state.handler(level, message);
        return;
    }
    constexpr std::array prefixes{"", "warning: ", "error: "};
    std::fputs(Format("{}{}\n", prefixes[static_cast<std::size_t>(level)], message).c_str(), stderr);
}
} // namespace wm
