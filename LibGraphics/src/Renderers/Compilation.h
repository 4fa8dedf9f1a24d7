#pragma once

#include <Wildmere/Graphics/Renderers/RendererOptions.h>

#include <functional>
#include <future>

namespace wm::gpu
{
/// A value that takes long to make: on this thread if it is needed now, and otherwise on one of its own, for which the
/// destructor waits.
template <class Value>
class Compilation
{
public:
    Compilation() = default;
    explicit Compilation(std::function<Value()> compile) noexcept : mCompile(std::move(compile)) {}

    /// Whether the value is there. It throws what compiling did, at each call.
    bool Complete(Waiting waiting)
    {
        if (!mCompile)
            return true;
        if (mFailure)
            std::rethrow_exception(mFailure);
        if (!mRunning.valid())
            mRunning = std::async(waiting == Waiting::Block ? std::launch::deferred : std::launch::async, mCompile);
        if (waiting == Waiting::Poll && mRunning.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return false;
        try
        {
            mValue = mRunning.get();
        }
        catch (...)
        {
            mFailure = std::current_exception();
            throw;
        }
        mCompile = nullptr;
        return true;
    }

    /// Once it is complete.
    [[nodiscard]] const Value& operator*() const noexcept { return mValue; }
    [[nodiscard]] const Value* operator->() const noexcept { return &mValue; }

private:
    std::function<Value()> mCompile;
    std::future<Value> mRunning;
    std::exception_ptr mFailure;
    Value mValue{};
};
} // namespace wm::gpu
