#pragma once

#include "Support/RenderTest.h"

#include <Wildmere/Core.h>
#include <Wildmere/Graphics.h>

#include <vector>

namespace wm::test
{
/// At least one object of each of the engine's classes, with every setting changed from its default.
std::vector<ObjectPtr> MakeSamples();

/// Painted.fx, newly loaded.
VisualEffectPtr LoadPainted();
/// Two texels by two: red, green, and below them blue and white.
Texture2DPtr MakeQuarters();
/// A square that fills a RenderTest's view with `paint`.
VisualPtr MakePanel(const VisualEffectPtr& painted, const TexturePtr& paint);
/// Holds if the corners have the colours of MakeQuarters.
testing::AssertionResult ShowsQuarters(const Texture& picture);

std::vector<std::byte> SaveObjects(std::span<const ObjectPtr> objects);
/// As "Saved.wmof".
std::vector<ObjectPtr> LoadObjects(std::span<const std::byte> bytes, const LoadOptions& options = {});

template <class T>
std::shared_ptr<T> SaveAndLoad(const std::shared_ptr<T>& object)
{
    return std::dynamic_pointer_cast<T>(LoadObjects(SaveObjects(std::vector<ObjectPtr>{object})).at(0));
}
} // namespace wm::test
