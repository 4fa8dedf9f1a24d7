#pragma once

#include <cstddef>
#include <memory>
#include <source_location>
#include <utility>

namespace wm
{
namespace detail
{
/// Thread-safe. Blocks of one size lie side by side, in the order in which they were asked for.
[[nodiscard]] void* AllocatePooled(std::size_t bytes, std::size_t alignment);
void FreePooled(void* block, std::size_t bytes, std::size_t alignment) noexcept;
[[noreturn]] void FailAllocation(std::size_t bytes, const std::source_location& where);

/// Stateless, so that it adds nothing to a shared pointer's control block.
template <class T>
struct PoolAllocator
{
    // NOLINTBEGIN(readability-identifier-naming): the standard's names
    using value_type = T;
    T* allocate(std::size_t count) { return static_cast<T*>(AllocatePooled(count * sizeof(T), alignof(T))); }
    void deallocate(T* block, std::size_t count) noexcept { FreePooled(block, count * sizeof(T), alignof(T)); }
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

/// Like std::make_shared, from the engine's pools. Exhausted memory is an Error that names the caller's line.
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
