#pragma once

#include "Import/Gltf/Document.h"

namespace wm::gltf
{
/// The values are glTF's.
enum class Component : std::uint16_t
{
    Int8 = 5120,
    UInt8 = 5121,
    Int16 = 5122,
    UInt16 = 5123,
    UInt32 = 5125,
    Float32 = 5126
};

[[nodiscard]] std::size_t GetByteCount(Component component) noexcept;

/// Tightly packed elements that come from a decompressor, in place of an accessor's buffer view.
struct DecodedElements
{
    Component component = Component::Float32;
    std::size_t components = 0;
    std::size_t count = 0;
    std::vector<std::byte> bytes;
};

/// A typed array in a buffer: dense, sparse or all zeros. No read passes the end of a buffer view.
class Accessor
{
public:
    /// The accessor whose index is `reference`. It borrows `decoded`, if there is one.
    Accessor(Document& document, const Json& reference, const DecodedElements* decoded = nullptr);

    [[nodiscard]] std::size_t GetCount() const noexcept { return mCount; }
    /// Throws Error unless there are that many elements, one for each `what`.
    Accessor& RequireCount(std::size_t count, std::string_view what);

    /// T is made of as many floats as an element has components, or of up to `spare` more, which keep their values
    /// in `fill`. Quantised numbers are converted, and what is not finite becomes zero.
    template <class T>
    [[nodiscard]] std::vector<T> Read(std::size_t spare = 0, const T& fill = {}) const
    {
        constexpr std::size_t width = sizeof(T) / sizeof(Word);
        PrepareRead(width - spare, width);
        std::vector<T> values(mCount, fill);
        ReadWords(std::as_writable_bytes(std::span(values)), width, Output::Floats);
        return values;
    }
    [[nodiscard]] std::vector<std::uint32_t> ReadIndices() const;

private:
    using Word = std::uint32_t;

    enum class Output : std::uint8_t
    {
        Floats,
        Integers
    };

    void PrepareRead(std::size_t leastComponents, std::size_t mostComponents) const;
    void ReadWords(std::span<std::byte> words, std::size_t width, Output output) const;
    void ApplySparse(const Json& sparse, std::span<std::byte> words, std::size_t width, Output output) const;
    void Convert(BufferView from, std::span<std::byte> words, std::size_t width, Output output) const;

    Document* mDocument;
    Json mDefinition;
    Json mReference;
    BufferView mView; ///< From the first element, with its true stride. Empty if all are zero.
    Component mComponent = Component::Float32;
    std::size_t mComponents = 0;
    std::size_t mCount = 0;
    bool mNormalized = false;
};
} // namespace wm::gltf
