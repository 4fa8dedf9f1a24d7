#pragma once

#include <Wildmere/Fx/Description/VertexSemantic.h>

#include <initializer_list>
#include <span>
#include <vector>

namespace wm
{
class Archive;

/// Shaders read Float, Unorm (0 to 1) and Snorm (-1 to 1) types as floats, and the others as integers.
enum class AttributeType : std::uint8_t
{
    Float32,
    Float32x2,
    Float32x3,
    Float32x4,
    Float16x2,
    Float16x4,
    Unorm8x4,
    Snorm8x4,
    Unorm16x2,
    Unorm16x4,
    Snorm16x2,
    Snorm16x4,
    UInt8x4,
    UInt16x2,
    UInt16x4,
    UInt32,
    UInt32x2,
    UInt32x3,
    UInt32x4,
    Int32,
    Int32x2,
    Int32x3,
    Int32x4
};

/// What one component of an attribute is stored as.
enum class ComponentType : std::uint8_t
{
    Float32,
    Float16,
    UInt8,
    Int8,
    UInt16,
    Int16,
    UInt32,
    Int32
};

struct AttributeTypeInfo
{
    ComponentType component;
    std::uint8_t components;
    std::uint8_t bytes;
    bool normalized;
};

[[nodiscard]] AttributeTypeInfo GetInfo(AttributeType type) noexcept;

struct VertexAttribute
{
    static constexpr std::uint32_t msAfterPrevious = UINT32_MAX;

    VertexSemantic semantic = VertexSemantic::Position;
    AttributeType type = AttributeType::Float32x3;
    std::uint32_t offset = msAfterPrevious; ///< Bytes; a multiple of 4.

    void Fields(auto& visit) { visit(semantic, type, offset); }
    bool operator==(const VertexAttribute&) const = default;
};

/// The layout of one vertex: `VertexFormat{{VertexSemantic::Position, AttributeType::Float32x3}, ...}`.
class VertexFormat
{
public:
    VertexFormat() = default;
    VertexFormat(std::initializer_list<VertexAttribute> attributes);
    /// A `stride` of 0 ends the vertex at its last attribute. Throws Error if a semantic is repeated, or an offset or
    /// the stride is not a multiple of 4, is too small, or is beyond 2,048 bytes (the least that devices allow).
    explicit VertexFormat(std::span<const VertexAttribute> attributes, std::uint32_t stride = 0);

    [[nodiscard]] std::span<const VertexAttribute> GetAttributes() const noexcept { return mAttributes; }
    /// Null if there is none.
    [[nodiscard]] const VertexAttribute* Find(VertexSemantic semantic) const noexcept;
    [[nodiscard]] std::uint32_t GetStride() const noexcept { return mStride; }

    void Serialize(Archive& archive);
    bool operator==(const VertexFormat&) const = default;

private:
    std::vector<VertexAttribute> mAttributes;
    std::uint32_t mStride = 0;
};
} // namespace wm
