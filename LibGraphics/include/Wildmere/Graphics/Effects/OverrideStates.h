#pragma once

#include <Wildmere/Fx/Description/RenderStates.h>

#include <optional>

namespace wm
{
/// Each one that is set takes the place of that state in every pass.
struct OverrideStates
{
    std::optional<AlphaState> alpha{};
    std::optional<CullState> cull{};
    std::optional<DepthState> depth{};
    std::optional<OffsetState> offset{};
    std::optional<StencilState> stencil{};
    std::optional<WireState> wire{};

    /// These, and `under` where they are not set.
    [[nodiscard]] OverrideStates Over(const OverrideStates& under) const noexcept
    {
        return {alpha ? alpha : under.alpha,    cull ? cull : under.cull,          depth ? depth : under.depth,
                offset ? offset : under.offset, stencil ? stencil : under.stencil, wire ? wire : under.wire};
    }
    [[nodiscard]] RenderStates ApplyTo(const RenderStates& states) const noexcept
    {
        return {alpha.value_or(states.alpha),   cull.value_or(states.cull),       depth.value_or(states.depth),
                offset.value_or(states.offset), stencil.value_or(states.stencil), wire.value_or(states.wire)};
    }

    void Fields(auto& visit) { visit(alpha, cull, depth, offset, stencil, wire); }
    bool operator==(const OverrideStates&) const = default;
};
} // namespace wm
