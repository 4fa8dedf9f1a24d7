#include <Wildmere/Core/Diagnostics/Log.h>

#include <cstdio>
#include <memory>
#include <mutex>
#include <utility>

namespace wm
{
namespace
{
struct LogState
{
    std::recursive_mutex mutex;          ///< A handler may itself log.
    std::shared_ptr<LogHandler> handler; ///< Shared with a call in progress, which may replace it.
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
    const auto old = std::exchange(state.handler, handler ? std::make_shared<LogHandler>(std::move(handler)) : nullptr);
    return old ? *old : LogHandler();
}

void detail::WriteLog(LogLevel level, std::string_view message)
{
    LogState& state = GetLogState();
    const std::scoped_lock lock(state.mutex);
    if (const std::shared_ptr<LogHandler> handler = state.handler)
    {
        (*handler)(level, message);
        return;
    }
    constexpr std::array prefixes{"", "warning: ", "error: "};
    std::fputs(Format("{}{}\n", prefixes[static_cast<std::size_t>(level)], message).c_str(), stderr);
    std::fflush(stderr); // Windows buffers it when it is redirected
}
} // namespace wm
