#pragma once

#include <Wildmere/Core/Memory/Allocate.h>

#include <memory>
#include <utility>

namespace wm
{
namespace detail
{
/// Stateless, so that it adds nothing to a shared pointer's control block.
template <class T>
struct PoolAllocator
{
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using value_type = T;
    T* allocate(std::size_t count) { return static_cast<T*>(Allocate(count * sizeof(T), alignof(T))); }
    void deallocate(T* block, std::size_t count) noexcept { Free(block, count * sizeof(T), alignof(T)); }
    // NOLINTEND(readability-identifier-naming)

    PoolAllocator() = default;
    template <class U>
    explicit(false) PoolAllocator(const PoolAllocator<U>&) noexcept
    {
    }
    friend bool operator==(const PoolAllocator&, const PoolAllocator&) = default;
};

template <class T, class... Arguments>
std::shared_ptr<T> MakeAt(const std::source_location& where, Arguments&&... arguments)
{
    const CallerScope caller(where);
    try
    {
        return std::allocate_shared<T>(PoolAllocator<T>(), std::forward<Arguments>(arguments)...);
    }
    catch (const std::bad_alloc&)
    {
        FailAllocation(sizeof(T), where);
    }
}
} // namespace detail

/// Like std::make_shared, from the engine's pools. Throws OutOfMemory, which names the caller's line.
/// There is one overload for each argument count because a variadic function cannot see its caller.
template <class T>
[[nodiscard]] std::shared_ptr<T> Make(std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where);
}

template <class T, class A>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a));
}

template <class T, class A, class B>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, B&& b, std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a), std::forward<B>(b));
}

template <class T, class A, class B, class C>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, B&& b, C&& c, std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a), std::forward<B>(b), std::forward<C>(c));
}

template <class T, class A, class B, class C, class D>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, B&& b, C&& c, D&& d,
                                      std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a), std::forward<B>(b), std::forward<C>(c), std::forward<D>(d));
}

template <class T, class A, class B, class C, class D, class E>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, B&& b, C&& c, D&& d, E&& e,
                                      std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a), std::forward<B>(b), std::forward<C>(c), std::forward<D>(d),
                             std::forward<E>(e));
}

template <class T, class A, class B, class C, class D, class E, class F>
[[nodiscard]] std::shared_ptr<T> Make(A&& a, B&& b, C&& c, D&& d, E&& e, F&& f,
                                      std::source_location where = std::source_location::current())
{
    return detail::MakeAt<T>(where, std::forward<A>(a), std::forward<B>(b), std::forward<C>(c), std::forward<D>(d),
                             std::forward<E>(e), std::forward<F>(f));
}
} // namespace wm
