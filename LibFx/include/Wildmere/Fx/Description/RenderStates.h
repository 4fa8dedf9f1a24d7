#pragma once

#include <array>
#include <cstdint>

namespace wm
{
enum class BlendFactor : std::uint8_t
{
    Zero,
    One,
    SourceColor,
    OneMinusSourceColor,
    TargetColor,
    OneMinusTargetColor,
    SourceAlpha,
    OneMinusSourceAlpha,
    TargetAlpha,
    OneMinusTargetAlpha,
    SourceAlphaSaturate,
    Constant,
    OneMinusConstant
};

enum class BlendOperation : std::uint8_t
{
    Add,
    Subtract,        ///< Source minus target.
    ReverseSubtract, ///< Target minus source.
    Minimum,
    Maximum
};

/// `operation(source * pixel, target * stored)`.
struct BlendEquation
{
    BlendFactor source = BlendFactor::One;
    BlendFactor target = BlendFactor::Zero;
    BlendOperation operation = BlendOperation::Add;

    void Fields(auto& visit) { visit(source, target, operation); }
    bool operator==(const BlendEquation&) const = default;
};

/// How a pixel shader's colour reaches the target. Enabling it with the defaults gives ordinary transparency.
struct AlphaState
{
    bool blend = false;
    BlendEquation color{BlendFactor::SourceAlpha, BlendFactor::OneMinusSourceAlpha};
    BlendEquation alpha{BlendFactor::One, BlendFactor::OneMinusSourceAlpha};
    std::array<float, 4> constant{};
    std::array<bool, 4> write{true, true, true, true}; ///< Red, green, blue, alpha.
    bool alphaToCoverage = false;

    void Fields(auto& visit) { visit(blend, color, alpha, constant, write, alphaToCoverage); }
    bool operator==(const AlphaState&) const = default;
};

enum class CullFace : std::uint8_t
{
    Neither,
    Back,
    Front
};

/// Front faces are counter-clockwise in model space; the renderer allows for mirroring transforms and cameras.
struct CullState
{
    CullFace face = CullFace::Back;

    void Fields(auto& visit) { visit(face); }
    bool operator==(const CullState&) const = default;
};

/// When a new depth passes against the stored one.
enum class DepthTest : std::uint8_t
{
    Fail,
    Nearer,
    NearerOrEqual,
    Equal,
    NotEqual,
    FartherOrEqual,
    Farther,
    Pass
};

struct DepthState
{
    DepthTest test = DepthTest::NearerOrEqual;
    bool write = true;

    void Fields(auto& visit) { visit(test, write); }
    bool operator==(const DepthState&) const = default;
};

/// Moves the depth of triangles. Positive values push them farther.
struct OffsetState
{
    float slope = 0.0f;    ///< Times the triangle's greatest change of depth across a pixel.
    std::int32_t bias = 0; ///< In the smallest steps that the depth buffer resolves.

    void Fields(auto& visit) { visit(slope, bias); }
    bool operator==(const OffsetState&) const = default;
};

/// When the reference, on the left, passes against the stored value.
enum class StencilTest : std::uint8_t
{
    Fail,
    Less,
    LessOrEqual,
    Equal,
    NotEqual,
    GreaterOrEqual,
    Greater,
    Pass
};

enum class StencilOperation : std::uint8_t
{
    Keep,
    Zero,
    Replace,
    Increment,
    Decrement,
    IncrementWrap,
    DecrementWrap,
    Invert
};

struct StencilFace
{
    StencilTest test = StencilTest::Pass;
    StencilOperation onFail = StencilOperation::Keep;
    StencilOperation onDepthFail = StencilOperation::Keep;
    StencilOperation onPass = StencilOperation::Keep;

    void Fields(auto& visit) { visit(test, onFail, onDepthFail, onPass); }
    bool operator==(const StencilFace&) const = default;
};

struct StencilState
{
    bool enabled = false;
    std::uint8_t reference = 0;
    std::uint8_t readMask = 0xFF;
    std::uint8_t writeMask = 0xFF;
    StencilFace front{}; ///< Also for points and lines.
    StencilFace back{};

    void Fields(auto& visit) { visit(enabled, reference, readMask, writeMask, front, back); }
    bool operator==(const StencilState&) const = default;
};

struct WireState
{
    bool enabled = false;

    void Fields(auto& visit) { visit(enabled); }
    bool operator==(const WireState&) const = default;
};

/// The six states of a pass.
struct RenderStates
{
    AlphaState alpha{};
    CullState cull{};
    DepthState depth{};
    OffsetState offset{};
    StencilState stencil{};
    WireState wire{};

    void Fields(auto& visit) { visit(alpha, cull, depth, offset, stencil, wire); }
    bool operator==(const RenderStates&) const = default;
};

/// Queues are drawn in this order.
enum class RenderQueue : std::uint8_t
{
    Opaque,     ///< Sorted by state.
    Refractive, ///< Far to near.
    Blended,    ///< Far to near.
    Overlay     ///< In scene order.
};
} // namespace wm
