#pragma once

#include <Wildmere/Fx/Description/EffectDescription.h>
#include <Wildmere/Fx/Description/ShaderInterface.h>
#include <Wildmere/Graphics/Effects/ShaderFloat.h>
#include <Wildmere/Graphics/Resources/IndexBuffer.h>
#include <Wildmere/Graphics/Resources/RenderTarget.h>
#include <Wildmere/Graphics/Resources/VertexFormat.h>

#include <utility>

/// The plain values that pass between the renderer's front end and a Device.
namespace wm::gpu
{
// A handle of 0 is null.
// clang-format off
enum class Buffer : std::uint32_t {};
enum class Image : std::uint32_t {};
enum class Sampler : std::uint32_t {};
enum class Program : std::uint32_t {};
enum class Pipeline : std::uint32_t {};
enum class Query : std::uint32_t {};
enum class Download : std::uint32_t {};
// clang-format on

struct DeviceInfo
{
    std::string name;
    std::uint32_t blockAlignment = 256; ///< Bytes, for uniform blocks and the data buffer; a power of two, 16 or more.
    std::uint32_t maxSide = 0;          ///< Of 1D and 2D images and cube faces.
    std::uint32_t maxSide3D = 0;
    std::uint32_t maxLayers = 0;
    std::uint32_t maxAnisotropy = 1;
    std::uint64_t maxDataBytes = 0; ///< Of the data buffer's range.
};

enum class BufferKind : std::uint8_t
{
    Vertices,
    Indices,
    Upload ///< Always mapped, and readable by the device in every way that a DrawCall names.
};

struct ImageDescription
{
    TextureType type = TextureType::Texture2D;
    TextureFormat format = TextureFormat::RGBA8; ///< Never one with three bytes.
    std::uint32_t width = 1, height = 1, depth = 1, layers = 1, levels = 1;
    std::uint32_t samples = 1; ///< With more than one, it is only drawn to and resolved.
    bool renderable = false;   ///< If so, it starts as zeros, and is neither 1D nor 3D.
    bool sampled = true;       ///< Whether a shader may read it.
};

/// For messages: the name, and then the size and the format.
[[nodiscard]] std::string Describe(const ImageDescription& image, const std::string& name);
[[nodiscard]] std::string Describe(std::size_t bufferBytes, const std::string& name);

/// Whole rows of one slice of one image, in texels. Of a depth image, all of them.
struct ImageRows
{
    TextureImage image;
    std::uint32_t slice = 0;
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

struct ImageView
{
    Image image{};
    TextureImage part;

    bool operator==(const ImageView&) const = default;
};

/// What a pass draws to. Unused places are null.
struct Attachments
{
    std::array<ImageView, gMaxColorAttachments> colors{};
    ImageView depth;

    bool operator==(const Attachments&) const = default;
};

struct AttachmentFormats
{
    std::uint32_t colorCount = 0;
    std::array<TextureFormat, gMaxColorAttachments> colors{};
    std::optional<TextureFormat> depth;
    std::uint32_t samples = 1;

    bool operator==(const AttachmentFormats&) const = default;
};

struct ClearValues
{
    std::optional<Float4> color{}; ///< For every colour attachment.
    std::optional<float> depth{};
    std::optional<std::uint8_t> stencil{};
};

/// Specialization constant i is element i of a list of these.
struct Specialization
{
    fx::Scalar scalar = fx::Scalar::UInt;
    std::uint32_t bits = 0;
};

/// The lines that set them in GLSL and in HLSL.
[[nodiscard]] std::string WriteDefines(std::span<const Specialization> constants);

/// Triangle fans reach the device as lists, as Direct3D 12 and Metal have none.
enum class Topology : std::uint8_t
{
    Triangles,
    TriangleStrip,
    Lines,
    LineStrip,
    Points
};

/// Attribute i is at location i.
struct AttributeSource
{
    std::uint32_t stream = 0;
    std::uint32_t offset = 0;
    AttributeType type = AttributeType::Float32x4;

    bool operator==(const AttributeSource&) const = default;
};

struct VertexLayout
{
    std::vector<AttributeSource> attributes;
    std::vector<std::uint32_t> strides; ///< Stream 0 is per instance, and the others per vertex.

    bool operator==(const VertexLayout&) const = default;
};

struct PipelineDescription
{
    Program program{};
    VertexLayout layout;
    Topology topology = Topology::Triangles;
    RenderStates states;    ///< But for the stencil reference and the blend constant, which come with each draw.
    bool clockwise = false; ///< Whether front faces are, as seen in the picture.
    AttachmentFormats formats;
    std::uint32_t colorOutputs = 1; ///< Attachments beyond these are left as they are.
};

/// For a back end's own shaders: a triangle with no vertex data that replaces one attachment, of colour or of depth.
[[nodiscard]] PipelineDescription DescribeCovering(TextureFormat target);

struct BufferPlace
{
    Buffer buffer{};
    std::uint64_t offset = 0;

    bool operator==(const BufferPlace&) const = default;
};

struct SampledImage
{
    Image image{};
    Sampler sampler{};

    bool operator==(const SampledImage&) const = default;
};

/// The record that all three APIs read for an indirect draw. Without indices they read only four words, of which the
/// last is the first instance; it is then in `baseVertex` too.
struct DrawCommand
{
    std::uint32_t count = 0;
    std::uint32_t instances = 0;
    std::uint32_t first = 0;
    std::uint32_t baseVertex = 0;
    std::uint32_t firstInstance = 0;
};

/// All that one draw needs. The device skips what has not changed since the last.
struct DrawCall
{
    Pipeline pipeline{};
    std::uint8_t stencilReference = 0;
    std::array<float, 4> blendConstant{};

    Buffer upload{};                   ///< Holds `bindings` and the commands.
    std::array<ByteRange, 4> bindings; ///< By the numbers of ShaderInterface.h. None is empty.
    std::span<const SampledImage> images;

    std::span<const BufferPlace> streams;
    Buffer indices{}; ///< May be null.
    IndexType indexType = IndexType::UInt16;

    std::span<const DrawCommand> commands;
    std::uint64_t commandOffset = 0; ///< Where `upload` has a copy of them.
};

/// For skipping what is bound already: stores `wanted`, and says whether that was a change.
template <class T>
bool Change(T& bound, const T& wanted) noexcept
{
    return !(std::exchange(bound, wanted) == wanted);
}
} // namespace wm::gpu
