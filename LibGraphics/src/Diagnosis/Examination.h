#pragma once

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Graphics/Diagnosis/Diagnose.h>
#include <Wildmere/Graphics/SceneGraph/Visual.h>

#include <optional>

namespace wm
{
/// A cause, if one was found. Its text goes on from the visual's name.
using Finding = std::optional<Diagnosis>;

template <class... Arguments>
[[nodiscard]] Finding Blame(Invisibility cause, std::string_view pattern, const Arguments&... arguments)
{
    return Diagnosis{cause, Format(pattern, arguments...)};
}

/// A visual in a view.
struct Examination
{
    const Visual& visual;
    const Spatial& scene;
    const Camera& camera;
    const CullOptions& culling;
    const VisibleSet& view;
};

/// What is wrong with the visual, or with what is above it, in any view.
[[nodiscard]] Finding FindOwnFault(const Visual& visual, const Spatial& scene);
/// For a visual that the view's cull has left out.
[[nodiscard]] Finding ExplainCull(const Examination& examination);
/// Which plane all of its vertices are beyond, if they are in system memory.
[[nodiscard]] Finding FindVerticesOutside(const Examination& examination);
/// "it", or the node's name and where it is.
[[nodiscard]] std::string NameCulprit(const Spatial& culprit, const Visual& visual);
} // namespace wm
