#pragma once

#include <Wildmere/Core/Diagnostics/Format.h>

#include <functional>

namespace wm
{
enum class LogLevel : std::uint8_t
{
    Info,
    Warning,
    Error
};

/// Called on the thread that logs, for one message at a time.
using LogHandler = std::function<void(LogLevel level, std::string_view message)>;

/// Returns the handler that it replaces. With an empty one, messages go to stderr.
LogHandler SetLogHandler(LogHandler handler);

namespace detail
{
void WriteLog(LogLevel level, std::string_view message);
}

/// Lone text is logged as it is, braces and all.
inline void Log(LogLevel level, std::string_view text)
{
    detail::WriteLog(level, text);
}

template <class... Arguments>
void Log(LogLevel level, std::string_view pattern, const Arguments&... arguments)
{
    detail::WriteLog(level, Format(pattern, arguments...));
}
} // namespace wm
