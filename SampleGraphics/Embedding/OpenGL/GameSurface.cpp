// As Qt does, this game has the picture put in a framebuffer of its own, which it replaces when the window's size
// changes, and copies to the window itself. A game that needs none leaves out GetFramebuffer, and Present only swaps.
#include "GameWindow.h"

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Graphics/Renderers/OpenGL/WindowSurface.h>

#include <SDL_opengl.h>

namespace game
{
namespace
{
template <class Function>
Function Find(const char* name)
{
    return reinterpret_cast<Function>(SDL_GL_GetProcAddress(name));
}

class GameSurface : public wm::WindowSurface
{
public:
    explicit GameSurface(SDL_Window* window) : mWindow(window) { CreateContext(); }

    void MakeCurrent() override { SDL_GL_MakeCurrent(mWindow, mContext.get()); }
    void ReleaseCurrent() override { SDL_GL_MakeCurrent(mWindow, nullptr); }
    [[nodiscard]] Function FindFunction(const char* name) override { return Find<Function>(name); }
    void SetVsync(bool vsync) override { SDL_GL_SetSwapInterval(vsync ? 1 : 0); }
    void ReplaceContext() override { CreateContext(); }

    [[nodiscard]] std::uint32_t GetFramebuffer() override
    {
        Canvas wanted;
        SDL_GetWindowSizeInPixels(mWindow, &wanted.width, &wanted.height);
        if (wanted.width == mCanvas.width && wanted.height == mCanvas.height)
            return mCanvas.framebuffer;

        Find<PFNGLCREATERENDERBUFFERSPROC>("glCreateRenderbuffers")(1, &wanted.color);
        Find<PFNGLNAMEDRENDERBUFFERSTORAGEPROC>("glNamedRenderbufferStorage")(wanted.color, GL_RGBA8, wanted.width,
                                                                              wanted.height);
        Find<PFNGLCREATEFRAMEBUFFERSPROC>("glCreateFramebuffers")(1, &wanted.framebuffer);
        Find<PFNGLNAMEDFRAMEBUFFERRENDERBUFFERPROC>("glNamedFramebufferRenderbuffer")(
            wanted.framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, wanted.color);
        Find<PFNGLDELETEFRAMEBUFFERSPROC>("glDeleteFramebuffers")(1, &mCanvas.framebuffer);
        Find<PFNGLDELETERENDERBUFFERSPROC>("glDeleteRenderbuffers")(1, &mCanvas.color);
        mCanvas = wanted;
        return mCanvas.framebuffer;
    }

    void Present() override
    {
        Find<PFNGLBINDFRAMEBUFFERPROC>("glBindFramebuffer")(GL_FRAMEBUFFER, 0);
        Find<PFNGLBLITNAMEDFRAMEBUFFERPROC>("glBlitNamedFramebuffer")(mCanvas.framebuffer, 0, 0, 0, mCanvas.width,
                                                                      mCanvas.height, 0, 0, mCanvas.width,
                                                                      mCanvas.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
        SDL_GL_SwapWindow(mWindow);
    }

private:
    struct Canvas
    {
        GLuint framebuffer = 0;
        GLuint color = 0;
        int width = 0;
        int height = 0;
    };

    void CreateContext()
    {
        mContext.reset();
        mCanvas = {};
        // Only a context that was asked to can report its loss, and not every driver offers that.
        for (const int notification : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION})
        {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, notification);
            if (mContext.reset(SDL_GL_CreateContext(mWindow)); mContext)
                return;
        }
        throw wm::Error("the display needs a driver with OpenGL 4.5: {}", SDL_GetError());
    }

    SDL_Window* mWindow;
    std::unique_ptr<void, void (*)(SDL_GLContext)> mContext{nullptr, SDL_GL_DeleteContext};
    Canvas mCanvas;
};
} // namespace

Uint32 PrepareForWindow()
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0); // the renderer has its own back buffer
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    return SDL_WINDOW_OPENGL;
}

std::shared_ptr<wm::WindowSurface> MakeSurface(SDL_Window* window)
{
    return std::make_shared<GameSurface>(window);
}
} // namespace game
