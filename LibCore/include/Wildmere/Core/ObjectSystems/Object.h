#pragma once

#include <Wildmere/Core/Memory/Make.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <typeinfo>
#include <vector>

namespace wm
{
class Archive;
class Object;
using ObjectPtr = std::shared_ptr<Object>;

/// What is known at run time of a class that says WM_OBJECT.
struct Rtti
{
    std::string_view name;
    const Rtti& (*base)(); ///< Null for Object.
    ObjectPtr (*create)(); ///< Null if the class is abstract or has no default constructor.
    const std::type_info* info;
    std::uint32_t version = 1; ///< Of what its own Serialize stores.

    /// A class counts as derived from itself.
    [[nodiscard]] bool IsDerived(const Rtti& ancestor) const noexcept;
};

namespace detail
{
/// Throws Error: `owner` has no `sought`, of that name if one is given.
[[noreturn]] void FailLookUp(const Object& owner, const Rtti& sought, std::string_view name = {});
} // namespace detail

/// The base of whatever is named, shared, cloned or streamed.
class Object
{
public:
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object();

    using DescribedClass = Object;
    static const Rtti& GetClassType() noexcept;
    /// The type of the most derived class that says WM_OBJECT.
    [[nodiscard]] virtual const Rtti& GetType() const noexcept { return GetClassType(); }

    /// UTF-8. Names need not be unique.
    void SetName(std::string_view name);
    [[nodiscard]] const std::string& GetName() const noexcept;

    /// The first T of that name, depth first, among all that this object refers to, directly or not; or null.
    /// The object itself is never found.
    template <class T = Object>
    [[nodiscard]] std::shared_ptr<T> FindObjectByName(std::string_view name) const
    {
        auto found = FindByName(name, &IsA<T>, 1);
        return found.empty() ? nullptr : std::static_pointer_cast<T>(found.front());
    }

    /// The same, but throws Error if there is none.
    template <class T = Object>
    [[nodiscard]] std::shared_ptr<T> GetObjectByName(std::string_view name) const
    {
        if (auto found = FindObjectByName<T>(name))
            return found;
        detail::FailLookUp(*this, T::GetClassType(), name);
    }

    /// Every such T, once each.
    template <class T = Object>
    [[nodiscard]] std::vector<std::shared_ptr<T>> ListObjectsByName(std::string_view name) const
    {
        std::vector<std::shared_ptr<T>> all;
        for (const ObjectPtr& found : FindByName(name, &IsA<T>, SIZE_MAX))
            all.push_back(std::static_pointer_cast<T>(found));
        return all;
    }

    /// Hands every member to `archive`, the base class's first. This one function saves, loads, clones and finds
    /// references. It checks and changes the object only when the archive is loading. What it refers to is loaded by
    /// then, unless that leads back to it. Each shared pointer is handed over once, as a purge counts them.
    virtual void Serialize(Archive& archive);
    /// Called once every object of a load or a Clone is whole; cycles aside, after those that it refers to. It may
    /// throw Error.
    virtual void PostLoad();

protected:
    Object() noexcept = default;

private:
    template <class T>
    static bool IsA(const Object* object)
    {
        return dynamic_cast<const T*>(object) != nullptr;
    }
    std::vector<ObjectPtr> FindByName(std::string_view name, bool (*accept)(const Object*), std::size_t most) const;

    std::unique_ptr<std::string> mName; ///< Out of line, as most objects have none.
};

enum class CloneDepth : std::uint8_t
{
    Owned, ///< Copies the object and its parts (a node's children), and shares the rest (buffers, effect instances).
    Everything ///< Shares nothing with the original.
};

namespace detail
{
ObjectPtr CloneObject(const Object& original, CloneDepth depth, const std::source_location& where);

/// A class that says WM_OBJECT itself.
template <class T>
concept Described = std::is_same_v<typename T::DescribedClass, std::remove_const_t<T>>;

template <class T>
constexpr auto GetFactory() -> ObjectPtr (*)()
{
    if constexpr (std::is_default_constructible_v<T>)
        return []() -> ObjectPtr { return Make<T>(); };
    else
        return nullptr;
}
} // namespace detail

/// References among the copied objects point at the copies. Throws Error if one's class lacks WM_OBJECT or a default
/// constructor.
template <class T>
[[nodiscard]] std::shared_ptr<T> Clone(const std::shared_ptr<T>& original, CloneDepth depth = CloneDepth::Owned,
                                       std::source_location where = std::source_location::current())
{
    return original ? std::static_pointer_cast<T>(detail::CloneObject(*original, depth, where)) : nullptr;
}
} // namespace wm

/// Opens a class derived from Object, giving it a run-time type so that it can be cloned and streamed. What follows is
/// public. A third argument is the class's version, for Archive::GetVersion; by default it is 1.
#define WM_OBJECT(Class, Base, ...)                                                                                    \
public:                                                                                                                \
    using DescribedClass [[maybe_unused]] = Class;                                                                     \
    static const ::wm::Rtti& GetClassType() noexcept                                                                   \
    {                                                                                                                  \
        static constexpr ::wm::Rtti type{#Class, &Base::GetClassType, ::wm::detail::GetFactory<Class>(),               \
                                         &typeid(Class), __VA_ARGS__};                                                 \
        return type;                                                                                                   \
    }                                                                                                                  \
    [[nodiscard]] const ::wm::Rtti& GetType() const noexcept override                                                  \
    {                                                                                                                  \
        return GetClassType();                                                                                         \
    }
