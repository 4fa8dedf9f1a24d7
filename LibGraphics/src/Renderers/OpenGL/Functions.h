#pragma once

// glad's only two symbols, renamed so that a game may have a glad of its own.
// NOLINTBEGIN(readability-identifier-naming)
#define gladLoadGLContext wmLoadGLContext
#define gladLoadGLContextUserPtr wmLoadGLContextUserPtr
// NOLINTEND(readability-identifier-naming)
#include <glad/gl.h>

namespace wm::gpu
{
/// One context's entry points: `gl.Clear(...)` is glClear.
using Functions = GladGLContext;
} // namespace wm::gpu
