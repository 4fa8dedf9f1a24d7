#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/ObjectSystems/Object.h>

#include <array>
#include <bit>
#include <optional>
#include <span>

namespace wm
{
/// What `Serialize` hands its members to: `archive(mCount, mName, mTexture)`.
///
/// It takes numbers, enums, strings, vectors, arrays, optionals, shared pointers to Objects, and any value with a
/// `Serialize(Archive&)` or a `Fields(visit)` that calls `visit` with its members. Give integers a fixed width.
class Archive
{
public:
    enum class Purpose : std::uint8_t
    {
        Save,
        Load,
        FindReferences
    };

    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    [[nodiscard]] bool IsLoading() const noexcept { return mPurpose == Purpose::Load; }

    template <class... Values>
    void operator()(Values&... values)
    {
        (Transfer(values), ...);
    }

    /// A reference to a part of this object, which Clone copies rather than shares.
    template <class T>
    void Owned(std::shared_ptr<T>& part)
    {
        TransferPointer(part, Ownership::Owned);
    }

    /// Saves or loads the length of a list. When loading, throws Error unless that many bytes remain.
    [[nodiscard]] std::size_t Count(std::size_t count);

protected:
    enum class Ownership : std::uint8_t
    {
        Shared,
        Owned
    };

    explicit Archive(Purpose purpose) noexcept : mPurpose(purpose) {}

    virtual void TransferBytes(std::span<std::byte> bytes) = 0;
    /// Throws Error, unless overridden: the archive holds plain values only.
    virtual void TransferReference(ObjectPtr& object, Ownership ownership);
    /// When loading, throws Error unless that much is left to read.
    virtual void Expect([[maybe_unused]] std::uint64_t count, [[maybe_unused]] std::size_t bytesEach) {}

private:
    static_assert(std::endian::native == std::endian::little, "archives are little-endian, and no bytes are swapped");

    template <class T>
    static constexpr bool msIsRaw = (std::is_arithmetic_v<T> || std::is_enum_v<T>) && !std::is_same_v<T, bool>;

    void Transfer(bool& value);
    void Transfer(std::string& text) { TransferList(text); }

    template <class T>
    void Transfer(T& value)
    {
        if constexpr (msIsRaw<T>)
            TransferBytes(std::as_writable_bytes(std::span(&value, 1)));
        else if constexpr (requires { value.Serialize(*this); })
            value.Serialize(*this);
        else
            value.Fields(*this);
    }

    template <class T>
    void Transfer(std::vector<T>& values)
    {
        TransferList(values);
    }

    template <class T, std::size_t Size>
    void Transfer(std::array<T, Size>& values)
    {
        for (T& value : values)
            Transfer(value);
    }

    template <class T>
    void Transfer(std::optional<T>& value)
    {
        bool present = value.has_value();
        Transfer(present);
        if (IsLoading())
            value = present ? std::optional<T>(std::in_place) : std::nullopt;
        if (value)
            Transfer(*value);
    }

    template <class T>
    void Transfer(std::shared_ptr<T>& pointer)
    {
        TransferPointer(pointer, Ownership::Shared);
    }

    template <class List>
    void TransferList(List& list)
    {
        using Element = typename List::value_type;
        const std::size_t count = Count(list.size());
        if constexpr (msIsRaw<Element>)
        {
            Expect(count, sizeof(Element));
            list.resize(count);
            TransferBytes(std::as_writable_bytes(std::span(list)));
        }
        else
        {
            // Growing as elements arrive keeps a false count from allocating more than the data justifies.
            if (IsLoading())
                list.clear();
            for (std::size_t i = 0; i < count; ++i)
                Transfer(IsLoading() ? list.emplace_back() : list[i]);
        }
    }

    template <class T>
    void TransferPointer(std::shared_ptr<T>& pointer, Ownership ownership)
    {
        ObjectPtr object = std::const_pointer_cast<std::remove_const_t<T>>(pointer);
        TransferReference(object, ownership);
        if (!IsLoading())
            return;
        std::shared_ptr<T> loaded = std::dynamic_pointer_cast<T>(object);
        if (object && !loaded)
            throw Error("found a {} where a {} belongs", object->GetType().name, T::GetClassType().name);
        pointer = std::move(loaded);
    }

    Purpose mPurpose;
};

/// Saves plain values as little-endian bytes.
class ByteWriter : public Archive
{
public:
    ByteWriter() noexcept : Archive(Purpose::Save) {}

    [[nodiscard]] std::span<const std::byte> GetBytes() const noexcept { return mBytes; }

protected:
    void TransferBytes(std::span<std::byte> bytes) override;

private:
    std::vector<std::byte> mBytes;
};

/// Loads what a ByteWriter saved, from borrowed bytes. Reading past their end throws Error.
class ByteReader : public Archive
{
public:
    explicit ByteReader(std::span<const std::byte> bytes) noexcept : Archive(Purpose::Load), mBytes(bytes) {}

    [[nodiscard]] std::size_t GetRemaining() const noexcept { return mBytes.size() - mOffset; }

protected:
    void TransferBytes(std::span<std::byte> bytes) override;
    void Expect(std::uint64_t count, std::size_t bytesEach) override;

private:
    std::span<const std::byte> mBytes;
    std::size_t mOffset = 0;
};
} // namespace wm
