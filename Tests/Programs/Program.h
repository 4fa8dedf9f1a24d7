#pragma once

#include "Support/Process.h"

namespace wm::test
{
/// One of the project's programs.
std::string FindProgram(std::string_view name);

/// Writes an unlit glTF square that faces +Z and reaches `half` from the origin. Its quarters are red (top left), green
/// (top right), blue (bottom left) and a grey of 188. A camera named "Side" is at twice `half` in x and z, facing -Z.
/// The clip "Sink" holds the green quarter over the grey one, and "Slide" moves the red one right by `half` in a
/// second.
std::string WriteQuarters(const ScratchFolder& folder, float half = 1.0f);
} // namespace wm::test
