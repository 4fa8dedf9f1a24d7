#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace wm::gpu
{
/// A back end's objects of one kind, by handle. Handle 0 is a value that stays default.
template <class Handle, class Value>
class HandlePool
{
public:
    Handle Add(Value value)
    {
        if (mFree.empty())
        {
            mValues.emplace_back();
            mFree.push_back(static_cast<Handle>(mValues.size() - 1));
        }
        const Handle handle = mFree.back();
        mFree.pop_back();
        (*this)[handle] = std::move(value);
        return handle;
    }

    Value Remove(Handle handle)
    {
        mFree.push_back(handle);
        return std::exchange((*this)[handle], Value());
    }

    Value& operator[](Handle handle) noexcept { return mValues[static_cast<std::size_t>(handle)]; }

    /// Those that have been removed are default values.
    [[nodiscard]] const std::vector<Value>& GetAll() const noexcept { return mValues; }

private:
    std::vector<Value> mValues = std::vector<Value>(1);
    std::vector<Handle> mFree;
};
} // namespace wm::gpu
