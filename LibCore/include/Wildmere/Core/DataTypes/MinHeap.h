#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>

#include <utility>
#include <vector>

namespace wm
{
/// A priority queue whose entries can be given new keys, or removed, in logarithmic time. Keys are compared with `<`.
/// Of equal keys, the one inserted first comes out first.
template <class Key, class Value>
class MinHeap
{
public:
    struct Entry
    {
        Key key;
        Value value;
    };

    /// Finds an entry for as long as it is in the heap, and no other afterwards. The default finds none.
    struct Handle
    {
        std::size_t slot = 0;
        std::uint64_t serial = 0;

        bool operator==(const Handle&) const = default;
    };

    [[nodiscard]] bool IsEmpty() const noexcept { return mNodes.empty(); }
    [[nodiscard]] std::size_t GetSize() const noexcept { return mNodes.size(); }

    [[nodiscard]] bool Contains(Handle handle) const noexcept
    {
        return handle.slot < mPlaces.size() && mPlaces[handle.slot] < mNodes.size() &&
               mNodes[mPlaces[handle.slot]].handle == handle;
    }

    [[nodiscard]] const Entry& Get(Handle handle) const { return mNodes[Locate(handle)].entry; }
    [[nodiscard]] const Entry& GetMinimum() const { return Get(GetTop()); }

    Handle Insert(Key key, Value value)
    {
        if (mFreeSlots.empty())
        {
            mPlaces.push_back(SIZE_MAX);
            mFreeSlots.push_back(mPlaces.size() - 1);
        }
        const Handle handle{mFreeSlots.back(), ++mSerial};
        mNodes.push_back({{std::move(key), std::move(value)}, handle});
        mFreeSlots.pop_back();
        Settle(mNodes.size() - 1);
        return handle;
    }

    /// The key may rise or fall.
    void Update(Handle handle, Key key)
    {
        const std::size_t place = Locate(handle);
        mNodes[place].entry.key = std::move(key);
        Settle(place);
    }

    Entry Remove(Handle handle)
    {
        const std::size_t place = Locate(handle);
        mFreeSlots.push_back(handle.slot);
        Entry removed = std::move(mNodes[place].entry);
        if (place + 1 < mNodes.size())
            mNodes[place] = std::move(mNodes.back());
        mNodes.pop_back();
        if (place < mNodes.size())
            Settle(place);
        return removed;
    }

    Entry RemoveMinimum() { return Remove(GetTop()); }

    void Clear() noexcept
    {
        mNodes.clear();
        mPlaces.clear();
        mFreeSlots.clear();
    }

private:
    struct Node
    {
        Entry entry;
        Handle handle;

        [[nodiscard]] bool Precedes(const Node& other) const
        {
            return entry.key < other.entry.key ||
                   (!(other.entry.key < entry.key) && handle.serial < other.handle.serial);
        }
    };

    [[nodiscard]] Handle GetTop() const
    {
        WM_ASSERT(!IsEmpty(), "the heap is empty");
        return mNodes.front().handle;
    }

    [[nodiscard]] std::size_t Locate(Handle handle) const
    {
        WM_ASSERT(Contains(handle), "the entry is not in the heap");
        return mPlaces[handle.slot];
    }

    /// Moves the node at `place` up or down to where it belongs.
    void Settle(std::size_t place)
    {
        Node moving = std::move(mNodes[place]);
        const auto fillFrom = [&](std::size_t other) {
            mPlaces[mNodes[other].handle.slot] = place;
            mNodes[std::exchange(place, other)] = std::move(mNodes[other]);
        };
        while (place > 0 && moving.Precedes(mNodes[(place - 1) / 2]))
            fillFrom((place - 1) / 2);
        for (std::size_t child = 2 * place + 1; child < mNodes.size(); child = 2 * place + 1)
        {
            if (child + 1 < mNodes.size() && mNodes[child + 1].Precedes(mNodes[child]))
                ++child;
            if (!mNodes[child].Precedes(moving))
                break;
            fillFrom(child);
        }
        mPlaces[moving.handle.slot] = place;
        mNodes[place] = std::move(moving);
    }

    std::vector<Node> mNodes;
    std::vector<std::size_t> mPlaces; ///< Into mNodes, by slot.
    std::vector<std::size_t> mFreeSlots;
    std::uint64_t mSerial = 0;
};
} // namespace wm
