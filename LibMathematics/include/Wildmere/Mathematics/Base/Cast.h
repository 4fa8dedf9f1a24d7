#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace wm
{
template <class Real, std::size_t Size>
struct Vector;

namespace detail
{
template <class Real, class T>
struct Rebind
{
    using Type = std::conditional_t<std::is_floating_point_v<T>, Real, T>;
};

template <class Real, template <class> class Shape, class Old>
struct Rebind<Real, Shape<Old>>
{
    using Type = Shape<typename Rebind<Real, Old>::Type>;
};

template <class Real, template <class, std::size_t> class Shape, class Old, std::size_t Size>
struct Rebind<Real, Shape<Old, Size>>
{
    using Type = Shape<typename Rebind<Real, Old>::Type, Size>;
};

template <class Real, class Old, std::size_t Size>
struct Rebind<Real, Vector<Old, Size>>
{
    using Type = Vector<std::conditional_t<std::is_arithmetic_v<Old>, Real, Old>, Size>;
};

template <class Real, class Old>
struct Rebind<Real, std::vector<Old>>
{
    using Type = std::vector<typename Rebind<Real, Old>::Type>;
};

template <class Real, class Old>
struct Rebind<Real, std::span<Old>> : Rebind<Real, std::vector<std::remove_const_t<Old>>>
{
};

struct AnyVisitor
{
    void operator()(auto&...) const {}
};

/// Only reads `from`, which is not const because Fields is not.
template <class To, class From>
void CastInto(To& to, From& from)
{
    if constexpr (std::is_same_v<To, From> || std::is_arithmetic_v<To>)
        to = static_cast<To>(from);
    else if constexpr (requires { from.has_value(); })
    {
        to.reset();
        if (from)
            CastInto(to.emplace(), *from);
    }
    else if constexpr (requires(AnyVisitor visit) { from.Fields(visit); })
    {
        auto withTargets = [&](auto&... targets) {
            auto withSources = [&](auto&... sources) { (CastInto(targets, sources), ...); };
            from.Fields(withSources);
        };
        to.Fields(withTargets);
    }
    else
    {
        if constexpr (requires { to.resize(0); })
            to.resize(from.size());
        for (std::size_t i = 0; i < from.size(); ++i)
        {
            auto element = from[i];
            CastInto(to[i], element);
        }
    }
}
} // namespace detail

/// T, with floats or doubles for its numbers.
template <class Real, class T>
using WithReal = typename detail::Rebind<Real, T>::Type;

/// A vector, a shape or a result in the other precision, or an Int2 or Int3 in either. It also takes an optional, an
/// array, a std::vector or a span of them; a span gives a std::vector.
template <class Real, class T>
[[nodiscard]] WithReal<Real, T> Cast(T value)
{
    if constexpr (std::is_same_v<WithReal<Real, T>, T>)
        return value;
    else
    {
        WithReal<Real, T> cast{};
        detail::CastInto(cast, value);
        return cast;
    }
}
} // namespace wm
