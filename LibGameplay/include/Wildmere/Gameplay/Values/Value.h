#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Mathematics/Algebra/APoint.h>

#include <optional>
#include <utility>
#include <variant>
#include <vector>

namespace wm
{
class Archive;

/// Names an actor within its level, in saved files too. No other ever gets the same. The default names none.
enum class ActorId : std::uint64_t
{
};

enum class ValueKind : std::uint8_t
{
    Nothing,
    Boolean,
    Integer,
    Number,
    Text,
    Vector,
    Actor,
    List,
    Record
};

namespace detail
{
struct MemberVisitor
{
    void operator()(std::string_view name, auto& member) const;
};

template <class T>
inline constexpr bool gIsOptional = false;
template <class T>
inline constexpr bool gIsOptional<std::optional<T>> = true;
} // namespace detail

/// A game's struct that names its members: `void Members(auto& visit) { visit("ammo", ammo); }`.
template <class T>
concept GameStruct = requires(T& value, detail::MemberVisitor& visit) { value.Members(visit); };

/// What a property, a fact or an argument holds. An enum is an integer, and a GameStruct a record.
class Value
{
public:
    using List = std::vector<Value>;
    using Record = std::vector<std::pair<std::string, Value>>; ///< A Value keeps it in the order of its names.

    Value() noexcept = default;
    /// Throws Error for an integer beyond std::int64_t.
    template <class T>
        requires std::is_arithmetic_v<T> || std::is_enum_v<T>
    explicit(false) Value(T value)
    {
        if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(std::int64_t))
        {
            if (!std::in_range<std::int64_t>(value))
                throw Error("{} is too large for a value's integer", value);
        }
        if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, ActorId>)
            mData.emplace<T>(value);
        else if constexpr (std::is_floating_point_v<T>)
            mData.emplace<double>(value);
        else
            mData.emplace<std::int64_t>(static_cast<std::int64_t>(value));
    }
    explicit(false) Value(std::string text) noexcept : mData(std::move(text)) {}
    explicit(false) Value(std::string_view text) : Value(std::string(text)) {}
    explicit(false) Value(const char* text) : Value(std::string(text)) {}
    explicit(false) Value(const Float3& vector) noexcept : mData(vector) {}
    explicit(false) Value(const APoint& point) noexcept : Value(point.ToFloat3()) {}
    explicit(false) Value(const AVector& vector) noexcept : Value(vector.ToFloat3()) {}
    explicit(false) Value(List list) noexcept;
    /// Throws Error if a name is there twice.
    explicit(false) Value(Record record);
    template <class T>
    explicit(false) Value(const std::vector<T>& list) : Value(List(list.begin(), list.end()))
    {
    }
    template <GameStruct T>
    explicit(false) Value(T value) : Value(TakeApart(value))
    {
    }

    [[nodiscard]] ValueKind GetKind() const noexcept { return static_cast<ValueKind>(mData.index()); }

    /// As any type that makes a Value, or a std::optional of one. Integers and numbers stand for each other where
    /// nothing is lost, and nothing stands for no actor. Throws Error for any other misfit.
    template <class T>
    [[nodiscard]] T As() const;

    /// These copy nothing. They throw Error if it is of another kind.
    [[nodiscard]] const std::string& GetText() const;
    [[nodiscard]] const List& GetList() const;
    [[nodiscard]] const Record& GetRecord() const;
    /// A record's member, or null.
    [[nodiscard]] const Value* Find(std::string_view member) const;

    /// For people: `{ammo = 3, name = "bow"}`.
    [[nodiscard]] std::string ToString() const;

    void Serialize(Archive& archive);
    bool operator==(const Value& other) const;

private:
    template <class T>
    static Record TakeApart(T& value)
    {
        Record record;
        auto visit = [&](std::string_view name, const auto& member) { record.emplace_back(name, member); };
        value.Members(visit);
        return record;
    }

    template <class T>
    [[nodiscard]] const T& Get(ValueKind kind) const
    {
        if (GetKind() != kind)
            FailKind(kind);
        return *std::get_if<T>(&mData);
    }

    template <class T>
    [[nodiscard]] T AsCompound() const;
    [[nodiscard]] std::int64_t AsInteger(std::int64_t least, std::uint64_t most) const;
    [[nodiscard]] double AsNumber() const;
    [[nodiscard]] const Value& GetMember(std::string_view member) const;
    [[noreturn]] void FailKind(ValueKind expected) const;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, Float3, ActorId, List, Record> mData;
};

/// Those of a call or an event, as in `{"bow", 3}`. A type of its own, so that a List is always one argument.
struct Arguments : Value::List
{
    Arguments() noexcept = default;
    Arguments(std::initializer_list<Value> values) : Value::List(values) {}
    /// Each element is an argument.
    explicit Arguments(Value::List values) noexcept : Value::List(std::move(values)) {}

    void Fields(auto& visit) { visit(static_cast<Value::List&>(*this)); }
};

template <class T>
T Value::As() const
{
    if constexpr (std::is_same_v<T, Value>)
        return *this;
    else if constexpr (std::is_same_v<T, bool>)
        return Get<bool>(ValueKind::Boolean);
    else if constexpr (std::is_same_v<T, ActorId>)
        return GetKind() == ValueKind::Nothing ? ActorId() : Get<ActorId>(ValueKind::Actor);
    else if constexpr (std::is_enum_v<T>)
        return static_cast<T>(As<std::underlying_type_t<T>>());
    else if constexpr (std::is_integral_v<T>)
        return static_cast<T>(AsInteger((std::numeric_limits<T>::min)(), (std::numeric_limits<T>::max)()));
    else if constexpr (std::is_floating_point_v<T>)
        return static_cast<T>(AsNumber());
    else if constexpr (std::is_same_v<T, std::string> || std::is_same_v<T, std::string_view>)
        return GetText();
    else if constexpr (std::is_same_v<T, Float3> || std::is_same_v<T, APoint> || std::is_same_v<T, AVector>)
        return T(Get<Float3>(ValueKind::Vector));
    else
        return AsCompound<T>();
}

template <class T>
T Value::AsCompound() const
{
    T result{};
    if constexpr (detail::gIsOptional<T>)
    {
        if (GetKind() != ValueKind::Nothing)
            result = As<typename T::value_type>();
    }
    else if constexpr (std::is_same_v<T, Record>)
        result = GetRecord();
    else if constexpr (GameStruct<T>)
    {
        auto visit = [this]<class Member>(std::string_view name, Member& member) {
            member = GetMember(name).As<Member>();
        };
        result.Members(visit);
    }
    else
    {
        for (const Value& element : GetList())
            result.push_back(element.As<typename T::value_type>());
    }
    return result;
}
} // namespace wm
