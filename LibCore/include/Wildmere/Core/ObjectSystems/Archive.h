#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/InputOutput/Endian.h>
#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/ObjectSystems/Roles.h>

#include <cstring>
#include <optional>
#include <span>

namespace wm
{
class BulkData;

namespace detail
{
struct StandardValues;
}

/// What `Serialize` hands its members to: `archive(mCount, mName, mTexture)`.
///
/// It takes numbers (give integers a fixed width), enums, durations, strings and paths; arrays and the standard
/// containers, pairs, tuples, optionals, variants and unique pointers; shared and weak pointers to Objects; and any
/// value with a `Serialize(Archive&)`, a `Fields(visit)` that calls `visit` with its members, or a free
/// `Serialize(Archive&, T&)`. When loading, bad data throws Error.
class Archive
{
public:
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    virtual ~Archive() = default;

    /// An archive that only finds references does neither.
    [[nodiscard]] bool IsLoading() const noexcept { return mPurpose == Purpose::Load; }
    [[nodiscard]] bool IsSaving() const noexcept { return mPurpose == Purpose::Save; }

    template <class... Values>
    void operator()(Values&... values)
    {
        (Transfer(values), ...);
    }

    /// Likewise, where the shared pointers are to parts of this object, which Clone copies rather than shares.
    /// A part must not own its owner.
    template <class... Values>
    void Owned(Values&... values)
    {
        const Link outer = std::exchange(mLink, Link::Owned);
        (Transfer(values), ...);
        mLink = outer;
    }

    /// Likewise, for what only those roles need. Any other leaves the values as they are, and loads nothing that they
    /// refer to. A value may be a function to call instead.
    template <class... Values>
    void Only(Roles roles, Values&&... values)
    {
        const std::optional<Section> section = OpenSection(roles);
        if (!section)
            return;
        (TransferOrCall(values), ...);
        CloseSection(*section);
    }

    /// These two save their argument and return it, or return what is loaded. A count is of a list whose elements
    /// follow: one that the remaining data cannot hold is refused. Loaded text lasts until Serialize returns.
    [[nodiscard]] std::size_t Count(std::size_t count);
    [[nodiscard]] std::string_view Text(std::string_view text);

    /// A run of values, without their count.
    template <class T, std::size_t Extent>
    void Elements(std::span<T, Extent> values)
    {
        if constexpr (PlainNumber<T>)
            TransferBytes(std::as_writable_bytes(values));
        else
            for (T& value : values)
                Transfer(value);
    }

    /// For a reference that has just been handed over, and that this object cannot do without. If its target was
    /// skipped, so is this object, and the report says "it has no `what`". Any other null throws Error, when saving
    /// as when loading.
    template <class T>
    void Require(const std::shared_ptr<T>& pointer, std::string_view what) const
    {
        if (!pointer && (IsLoading() || IsSaving()))
            FailRequirement(what);
    }

    /// Saves these bytes, or checks that they come next.
    void Check(std::string_view magic);

    /// The version that WM_OBJECT gave T, which is this object's class or a base, when the data was saved; 0 if T was
    /// not then among them. It takes no room in the object's record, and a newer one has been refused already.
    template <detail::Described T>
    [[nodiscard]] std::uint32_t GetVersion() const noexcept
    {
        return FindVersion(T::GetClassType());
    }
    /// For a plain value, which must call it from its first version on. Saves `current` and returns it, or returns the
    /// loaded one, unless that is newer.
    [[nodiscard]] std::uint32_t Version(std::uint32_t current);

    /// Tells the load's report, or else the log, of something that was dropped or repaired.
    virtual void Warn(const std::string& text);

protected:
    // These are for the engine's own archives, and are not part of the API.
    enum class Purpose : std::uint8_t
    {
        Save,
        Load,
        Inspect,
        Release ///< Inspects, and makes null the shared pointers that TransferReference does.
    };

    enum class Link : std::uint8_t
    {
        Shared,
        Owned,
        Weak
    };

    explicit Archive(Purpose purpose, Roles roles = Roles::All) noexcept : mPurpose(purpose), mRoles(roles) {}

    /// The bytes that are read or written, and the place of the next.
    void SetWindow(std::span<std::byte> window, std::size_t position) noexcept
    {
        mWindow = window;
        mPosition = position;
    }
    [[nodiscard]] std::size_t GetPosition() const noexcept { return mPosition; }
    [[nodiscard]] std::size_t CountBytesLeft() const noexcept { return mWindow.size() - mPosition; }

    /// Before each Serialize. References are not among the bytes: when loading, there are that many.
    void BeginObject(std::size_t references = 0) noexcept
    {
        mLink = Link::Shared;
        mSectionRoles = Roles::All;
        mNesting = 0;
        mReference = 0;
        mReferences = references;
    }
    /// Within the object, of the next one.
    [[nodiscard]] std::size_t GetReferenceIndex() const noexcept { return mReference; }
    [[nodiscard]] Roles GetRoles() const noexcept { return mRoles; }
    void SetRoles(Roles roles) noexcept { mRoles = roles; }
    /// Those whom the value in hand is for.
    [[nodiscard]] Roles GetSectionRoles() const noexcept { return mSectionRoles; }

    /// The window lacks room for that many bytes. Unless it is overridden, it throws Error.
    virtual void Overflow(std::size_t bytes);
    /// Throws Error, unless overridden: the archive holds plain values only.
    virtual void TransferReference(ObjectPtr& object, Link link);
    /// Unless it is overridden, the data lies among the bytes.
    virtual void TransferBulk(BulkData& data);
    [[nodiscard]] virtual std::uint32_t FindVersion(const Rtti& type) const noexcept { return type.version; }

private:
    friend class BulkData;
    friend struct detail::StandardValues;

    static_assert(Endian::native == Endian::little, "archives are little-endian, and no bytes are swapped");

    struct Section
    {
        Roles outerRoles;
        std::size_t byte = 0; ///< Of its start when saving, and of its end when loading; so too the reference.
        std::size_t reference = 0;
    };

    void TransferBytes(std::span<std::byte> bytes)
    {
        if (mPurpose > Purpose::Load || bytes.empty())
            return;
        if (bytes.size() > CountBytesLeft()) [[unlikely]]
            Overflow(bytes.size());
        std::byte* const stored = mWindow.data() + mPosition;
        mPosition += bytes.size();
        if (IsLoading())
            std::memcpy(bytes.data(), stored, bytes.size());
        else
            std::memcpy(stored, bytes.data(), bytes.size());
    }

    /// In as few bytes as it needs.
    [[nodiscard]] std::uint64_t TransferCompactly(std::uint64_t number);
    [[nodiscard]] std::optional<Section> OpenSection(Roles roles);
    void CloseSection(const Section& section);
    [[noreturn]] static void FailRequirement(std::string_view what);
    [[noreturn]] static void FailType(const Object& found, const Rtti& expected);

    template <class T>
    void Transfer(T& value);

    template <class T>
    void TransferOrCall(T& value)
    {
        if constexpr (std::is_invocable_v<T&>)
            value();
        else
            Transfer(value);
    }

    template <class T>
    void Transfer(std::shared_ptr<T>& pointer)
    {
        TransferPointer(pointer, mLink);
    }

    template <class T>
    void Transfer(std::weak_ptr<T>& pointer)
    {
        std::shared_ptr<T> locked = pointer.lock();
        TransferPointer(locked, Link::Weak);
        if (IsLoading())
            pointer = locked;
    }

    template <class T>
    void TransferPointer(std::shared_ptr<T>& pointer, Link link)
    {
        static_assert(std::is_base_of_v<Object, T>, "what is shared must derive from wm::Object");
        ObjectPtr object = IsLoading() ? nullptr : std::const_pointer_cast<std::remove_const_t<T>>(pointer);
        TransferReference(object, link);
        ++mReference;
        if (IsLoading())
        {
            const bool surelyFits = detail::Described<T> && object && object->GetType().IsDerived(T::GetClassType());
            if (!surelyFits && object && dynamic_cast<T*>(object.get()) == nullptr)
                FailType(*object, T::GetClassType());
            pointer = std::static_pointer_cast<T>(std::move(object));
        }
        else if (mPurpose == Purpose::Release && !object)
            pointer = nullptr;
    }

    std::span<std::byte> mWindow;
    std::size_t mPosition = 0;
    std::size_t mReference = 0;
    std::size_t mReferences = 0;
    std::uint32_t mNesting = 0; ///< Of containers.
    Purpose mPurpose;
    Roles mRoles;
    Roles mSectionRoles = Roles::All;
    Link mLink = Link::Shared;
};
} // namespace wm

#include <Wildmere/Core/ObjectSystems/ArchiveValues.h>
