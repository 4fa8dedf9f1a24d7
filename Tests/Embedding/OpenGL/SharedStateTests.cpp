#include "../GameTest.h"

#include <SDL_opengl.h>

namespace wm::test
{
namespace
{
using GamesContext = GameTest;

template <class... Arguments>
void Call(const char* name, Arguments... arguments)
{
    reinterpret_cast<void(APIENTRY*)(Arguments...)>(SDL_GL_GetProcAddress(name))(arguments...);
}

/// Leaves the context as a careless game might.
void Meddle()
{
    for (const int feature : {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB,
                              GL_RASTERIZER_DISCARD, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SCISSOR_TEST,
                              GL_STENCIL_TEST, GL_CLIP_DISTANCE0, GL_PRIMITIVE_RESTART})
        Call("glEnable", feature);
    Call("glBlendFunc", GL_ZERO, GL_ZERO);
    Call("glLogicOp", GL_INVERT);
    Call("glCullFace", GL_FRONT_AND_BACK);
    Call("glDepthFunc", GL_NEVER);
    Call("glDepthRange", 1.0, 1.0);
    Call("glSampleCoverage", 0.0f, GLboolean{GL_FALSE});
    Call("glSampleMaski", 0U, 0U);
    Call("glScissor", 0, 0, 1, 1);
    Call("glViewport", 5, 5, 1, 1);
    Call("glStencilFunc", GL_NEVER, 0, 0U);
    Call("glPrimitiveRestartIndex", 1U);
    Call("glColorMask", GLboolean{GL_FALSE}, GLboolean{GL_FALSE}, GLboolean{GL_FALSE}, GLboolean{GL_FALSE});
    Call("glPolygonMode", GL_FRONT_AND_BACK, GL_POINT);
    Call("glPixelStorei", GL_UNPACK_SKIP_PIXELS, 7);
    Call("glUseProgram", 0U);
    Call("glBindVertexArray", 0U);
    Call("glBindFramebuffer", GL_FRAMEBUFFER, 0U);
    Call("glBindTextures", 0U, 8, static_cast<const GLuint*>(nullptr));
    Call("glBindBuffersBase", GL_UNIFORM_BUFFER, 0U, 4, static_cast<const GLuint*>(nullptr));
}

TEST_F(GamesContext, Pitfall22WhatTheGameDoesBetweenFramesDoesNotShow)
{
    for (const auto& [linear, encoded] : {std::pair(0.5f, 188), {0.2f, 124}, {0.5f, 188}})
    {
        ResizeWindow(100 + encoded, 96);
        Meddle();
        shade = linear;
        DrawFrame();
        ASSERT_TRUE(Shows(encoded));
    }
}
} // namespace
} // namespace wm::test
