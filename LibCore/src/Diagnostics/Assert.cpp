#include <Wildmere/Core/Diagnostics/Assert.h>

#include <Wildmere/Core/Diagnostics/Log.h>

#include <atomic>
#include <cstdlib>

namespace wm
{
namespace
{
constinit std::atomic<AssertionHandler> gAssertionHandler{nullptr};
}

AssertionHandler SetAssertionHandler(AssertionHandler handler) noexcept
{
    return gAssertionHandler.exchange(handler);
}

void detail::ReportAssertion(const AssertionFailure& failure)
{
    if (const AssertionHandler handler = gAssertionHandler.load())
        handler(failure);
    Log(LogLevel::Error, "{}:{}: {} (assertion failed: {})", failure.where.file_name(), failure.where.line(),
        failure.message, failure.condition);
    std::abort();
}
} // namespace wm
