#pragma once

#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/Memory/Make.h>

namespace wm
{
/// One contiguous block, in 1 to 4 dimensions, from the engine's heap: `Array2<float> heights(rows, columns)`, and then
/// `heights(row, column)`. The last index runs fastest. As a range, it is all the elements. They start as `T()`.
template <class T, std::size_t Rank>
    requires(Rank >= 1 && Rank <= 4)
class Array
{
public:
    using Extents = std::array<std::size_t, Rank>;

    Array() noexcept = default;

    /// These throw OutOfMemory.
    explicit Array(std::size_t a, std::source_location where = std::source_location::current())
        requires(Rank == 1)
    {
        Create({a}, where);
    }
    Array(std::size_t a, std::size_t b, std::source_location where = std::source_location::current())
        requires(Rank == 2)
    {
        Create({a, b}, where);
    }
    Array(std::size_t a, std::size_t b, std::size_t c, std::source_location where = std::source_location::current())
        requires(Rank == 3)
    {
        Create({a, b, c}, where);
    }
    Array(std::size_t a, std::size_t b, std::size_t c, std::size_t d,
          std::source_location where = std::source_location::current())
        requires(Rank == 4)
    {
        Create({a, b, c, d}, where);
    }
    Array(const Array& other, std::source_location where = std::source_location::current())
    {
        Create(other.mExtents, where, [&](T* block) { std::uninitialized_copy_n(other.mData, other.mSize, block); });
    }

    Array(Array&& other) noexcept { swap(other); }
    Array& operator=(Array other) noexcept
    {
        swap(other);
        return *this;
    }
    ~Array()
    {
        std::destroy_n(mData, mSize);
        if (mData != nullptr)
            detail::Free(mData, mSize * sizeof(T), alignof(T));
    }

    void swap(Array& other) noexcept
    {
        std::swap(mData, other.mData);
        std::swap(mSize, other.mSize);
        std::swap(mExtents, other.mExtents);
    }

    template <std::integral... Indices>
    [[nodiscard]] T& operator()(Indices... indices)
    {
        return mData[Locate(indices...)];
    }
    template <std::integral... Indices>
    [[nodiscard]] const T& operator()(Indices... indices) const
    {
        return mData[Locate(indices...)];
    }

    [[nodiscard]] const Extents& GetExtents() const noexcept { return mExtents; }

    [[nodiscard]] std::size_t size() const noexcept { return mSize; }
    [[nodiscard]] T* data() noexcept { return mData; }
    [[nodiscard]] T* begin() noexcept { return mData; }
    [[nodiscard]] T* end() noexcept { return mData + mSize; }
    [[nodiscard]] const T* data() const noexcept { return mData; }
    [[nodiscard]] const T* begin() const noexcept { return mData; }
    [[nodiscard]] const T* end() const noexcept { return mData + mSize; }

    void Serialize(auto& archive)
    {
        const std::size_t count = archive.Count(mSize);
        Extents extents = mExtents;
        for (std::size_t& extent : extents)
        {
            std::uint64_t wide = extent;
            archive(wide);
            extent = static_cast<std::size_t>(wide);
        }
        if (archive.IsLoading())
        {
            if (CountElements(extents) != count)
                throw Error("an array's extents do not make its {} elements", count);
            Array loaded;
            loaded.Create(extents, std::source_location::current());
            swap(loaded);
        }
        archive.Elements(std::span(mData, mSize));
    }

private:
    static constexpr std::size_t msMostElements = PTRDIFF_MAX / sizeof(T);

    /// More than msMostElements if it is, whether or not it overflows.
    static std::size_t CountElements(const Extents& extents) noexcept
    {
        std::size_t count = 1;
        for (const std::size_t extent : extents)
            count = extent != 0 && count > msMostElements / extent ? msMostElements + 1 : count * extent;
        return count;
    }

    void Create(const Extents& extents, const std::source_location& where)
    {
        Create(extents, where, [&](T* block) { std::uninitialized_value_construct_n(block, CountElements(extents)); });
    }

    void Create(const Extents& extents, const std::source_location& where, const auto& construct)
    {
        const detail::CallerScope caller(where);
        const std::size_t count = CountElements(extents);
        if (count > msMostElements)
            throw OutOfMemory("{}:{}: an array's extents make more elements than memory can hold", where.file_name(),
                              where.line());
        const auto free = [&](void* block) { detail::Free(block, count * sizeof(T), alignof(T)); };
        try
        {
            std::unique_ptr<void, decltype(free)> block(
                count > 0 ? detail::Allocate(count * sizeof(T), alignof(T)) : nullptr, free);
            construct(static_cast<T*>(block.get()));
            mData = static_cast<T*>(block.release());
        }
        catch (const std::bad_alloc&)
        {
            detail::FailAllocation(count * sizeof(T), where);
        }
        mSize = count;
        mExtents = extents;
    }

    template <class... Indices>
    [[nodiscard]] std::size_t Locate(Indices... indices) const
    {
        static_assert(sizeof...(Indices) == Rank, "give one index for each dimension");
        const Extents at{static_cast<std::size_t>(indices)...};
        std::size_t offset = 0;
        for (std::size_t axis = 0; axis < Rank; ++axis)
        {
            WM_ASSERT(at[axis] < mExtents[axis], "index {} of {}, on axis {}", at[axis], mExtents[axis], axis);
            offset = offset * mExtents[axis] + at[axis];
        }
        return offset;
    }

    T* mData = nullptr;
    std::size_t mSize = 0;
    Extents mExtents{};
};

template <class T>
using Array1 = Array<T, 1>;
template <class T>
using Array2 = Array<T, 2>;
template <class T>
using Array3 = Array<T, 3>;
template <class T>
using Array4 = Array<T, 4>;
} // namespace wm
