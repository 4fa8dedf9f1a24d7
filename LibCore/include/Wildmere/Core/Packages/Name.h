#pragma once

#include <compare>
#include <string>
#include <string_view>

namespace wm
{
class Archive;

/// UTF-8 text that is stored once for the life of the process, so that a Name is one pointer, and copying, hashing and
/// testing for equality cost next to nothing. The case of ASCII letters is kept, and makes no difference. Thread-safe.
class Name
{
public:
    /// Empty.
    Name() noexcept = default;
    explicit(false) Name(std::string_view text);
    explicit(false) Name(const char* text) : Name(std::string_view(text)) {}
    explicit(false) Name(const std::string& text) : Name(std::string_view(text)) {}

    /// As it was spelt when this Name was made.
    [[nodiscard]] std::string_view GetText() const noexcept;
    [[nodiscard]] bool IsEmpty() const noexcept { return mEntry == nullptr; }
    [[nodiscard]] std::size_t GetHash() const noexcept;

    void Serialize(Archive& archive);

    friend bool operator==(Name a, Name b) noexcept { return a.GetLowerCase() == b.GetLowerCase(); }
    /// By the bytes of their lower-case text, so the same in every run.
    friend std::weak_ordering operator<=>(Name a, Name b) noexcept;

private:
    struct Entry
    {
        std::string_view text;
        const Entry* lowerCase = nullptr;
    };

    [[nodiscard]] const Entry* GetLowerCase() const noexcept { return mEntry != nullptr ? mEntry->lowerCase : nullptr; }

    const Entry* mEntry = nullptr;
};
} // namespace wm

template <>
struct std::hash<wm::Name>
{
    std::size_t operator()(wm::Name name) const noexcept { return name.GetHash(); }
};
