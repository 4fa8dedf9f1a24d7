#pragma once

// The rest of Archive.h: how each kind of value is taken apart. Containers are known by their shape, so that none of
// their headers is needed.
#include <Wildmere/Core/ObjectSystems/Archive.h> // NOLINT(misc-header-include-cycle)

#include <tuple>
#include <variant>

namespace wm
{
namespace detail
{
template <class T>
concept Keyed = requires { typename T::key_type; };
template <class T>
concept Sequence = requires(T& list) { list.emplace_back(); } && !Keyed<T>;
template <class T>
concept FileSystemPath = requires(T& path) { path.generic_u8string(); };
template <class T>
concept Duration = requires { typename T::period; } && requires(T& span) { span.count(); };

template <class T>
concept TupleLike = requires { std::tuple_size<T>::value; };

struct StandardValues
{
    /// Limits the depth of containers, as data could otherwise take a recursive type to the end of the stack.
    class Nested
    {
    public:
        explicit Nested(Archive& archive);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --mArchive.mNesting; }

    private:
        Archive& mArchive;
    };

    static void Sort(std::span<const void*> items, bool (*less)(const void*, const void*));

    template <class Letter>
    static void Transfer(Archive& archive, std::basic_string<Letter>& text)
    {
        TransferNumbers(archive, text);
    }

    template <FileSystemPath Path>
    static void Transfer(Archive& archive, Path& path)
    {
        std::u8string text = path.generic_u8string();
        archive(text);
        if (archive.IsLoading())
            path = text;
    }

    template <Duration Span>
    static void Transfer(Archive& archive, Span& span)
    {
        auto ticks = span.count();
        archive(ticks);
        if (archive.IsLoading())
            span = Span(ticks);
    }

    template <class T, std::size_t Size>
    static void Transfer(Archive& archive, T (&values)[Size]) // NOLINT(*-avoid-c-arrays)
    {
        archive.Elements(std::span(values));
    }

    template <class T, std::size_t Size>
    static void Transfer(Archive& archive, std::array<T, Size>& values)
    {
        archive.Elements(std::span(values));
    }

    template <TupleLike Values>
    static void Transfer(Archive& archive, Values& values)
    {
        std::apply(archive, values);
    }

    static void Transfer(Archive&, std::monostate&) {}

    template <class T>
    static void Transfer(Archive& archive, std::optional<T>& value)
    {
        bool present = value.has_value();
        archive(present);
        if (archive.IsLoading())
            value.reset();
        if (present)
            archive(value ? *value : value.emplace(T())); // clang misjudges emplace() for a nested struct
    }

    template <class T>
    static void Transfer(Archive& archive, std::unique_ptr<T>& pointer)
    {
        static_assert(!std::is_polymorphic_v<T>, "a polymorphic value must be a wm::Object, in a shared pointer");
        const Nested nested(archive);
        bool present = pointer != nullptr;
        archive(present);
        if (archive.IsLoading())
            pointer = present ? std::make_unique<T>() : nullptr;
        if (present)
            archive(*pointer);
    }

    template <class... Kinds>
    static void Transfer(Archive& archive, std::variant<Kinds...>& value)
    {
        const std::uint64_t index = archive.TransferCompactly(value.index());
        if (index >= sizeof...(Kinds))
            throw Error("a variant of {} kinds cannot hold kind {}", sizeof...(Kinds), index);
        const auto choose = [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            ((Index == index ? void(value.template emplace<Index>()) : void()), ...);
        };
        if (archive.IsLoading())
            choose(std::index_sequence_for<Kinds...>());
        std::visit(archive, value);
    }

    template <Sequence List>
    static void Transfer(Archive& archive, List& list)
    {
        using Element = typename List::value_type;
        static_assert(!std::is_empty_v<Element>, "a list's elements must store something");
        if constexpr (PlainNumber<Element> && requires { list.data(); })
            TransferNumbers(archive, list);
        else
        {
            const Nested nested(archive);
            const std::size_t count = archive.Count(list.size());
            if (!archive.IsLoading())
            {
                for (auto&& element : list)
                    TransferElement<Element>(archive, element);
                return;
            }
            // Growing as elements arrive keeps a false count from allocating more than the data justifies.
            list.clear();
            for (std::size_t i = 0; i < count; ++i)
            {
                auto&& element = list.emplace_back();
                TransferElement<Element>(archive, element);
            }
        }
    }

    template <Keyed Table>
    static void Transfer(Archive& archive, Table& table)
    {
        using Key = typename Table::key_type;
        static_assert(!requires { typename Key::element_type; }, "an order by address is not the same in each run");
        const Nested nested(archive);
        const std::size_t count = archive.Count(table.size());
        if (!archive.IsLoading())
        {
            SaveInOrder(archive, table);
            return;
        }
        table.clear();
        for (std::size_t i = 0; i < count; ++i)
        {
            Key key{};
            archive(key);
            if constexpr (requires { typename Table::mapped_type; })
            {
                typename Table::mapped_type mapped{};
                archive(mapped);
                table.emplace_hint(table.end(), std::move(key), std::move(mapped));
            }
            else
                table.emplace_hint(table.end(), std::move(key));
        }
    }

private:
    template <class List>
    static void TransferNumbers(Archive& archive, List& list)
    {
        const std::size_t count = archive.Count(list.size());
        if (archive.IsLoading())
        {
            if (const std::size_t bytes = count * sizeof(typename List::value_type); bytes > archive.CountBytesLeft())
                archive.Overflow(bytes);
            list.resize(count);
        }
        archive.Elements(std::span(list));
    }

    /// A std::vector<bool> gives stand-ins for its elements.
    template <class Element, class Reference>
    static void TransferElement(Archive& archive, Reference& element)
    {
        if constexpr (std::is_same_v<Element, Reference>)
            archive(element);
        else
        {
            Element value = element;
            archive(value);
            if (archive.IsLoading())
                element = value;
        }
    }

    template <Keyed Table>
    static void SaveInOrder(Archive& archive, Table& table)
    {
        using Entry = typename Table::value_type;
        using Key = typename Table::key_type;
        static constexpr auto getKey = [](const void* entry) -> const Key& {
            if constexpr (std::is_same_v<Entry, Key>)
                return *static_cast<const Entry*>(entry);
            else
                return static_cast<const Entry*>(entry)->first;
        };
        std::vector<const void*> entries;
        entries.reserve(table.size());
        for (const Entry& entry : table)
            entries.push_back(&entry);
        if constexpr (requires { typename Table::hasher; })
        {
            static_assert(requires { typename Table::insert_return_type; }, "equal keys have no order to be saved in");
            if (archive.IsSaving())
                Sort(entries, [](const void* a, const void* b) { return getKey(a) < getKey(b); });
        }
        for (const void* entry : entries)
        {
            archive(const_cast<Key&>(getKey(entry)));
            if constexpr (!std::is_same_v<Entry, Key>)
                archive(const_cast<Entry*>(static_cast<const Entry*>(entry))->second);
        }
    }
};
} // namespace detail

template <class T>
void Archive::Transfer(T& value)
{
    static_assert(!std::is_const_v<T>, "an archive takes values that it could load");
    if constexpr (PlainNumber<T>)
        TransferBytes(std::as_writable_bytes(std::span(&value, 1)));
    else if constexpr (std::is_same_v<T, bool>)
    {
        std::uint8_t byte = !IsLoading() && value ? 1 : 0;
        Transfer(byte);
        if (IsLoading())
            value = byte != 0;
    }
    else if constexpr (requires { value.Serialize(*this); })
        value.Serialize(*this);
    else if constexpr (requires { value.Fields(*this); })
        value.Fields(*this);
    else if constexpr (requires { Serialize(*this, value); })
        Serialize(*this, value);
    else if constexpr (requires { detail::StandardValues::Transfer(*this, value); })
        detail::StandardValues::Transfer(*this, value);
    else
        static_assert(sizeof(T) == 0, "this type needs a Serialize(Archive&); a raw pointer cannot be streamed");
}
} // namespace wm
