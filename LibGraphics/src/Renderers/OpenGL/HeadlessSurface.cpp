#include "Renderers/OpenGL/HeadlessSurface.h"

#include <Wildmere/Core/Diagnostics/Error.h>

#if defined(__unix__)

#include <vector>

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

namespace wm::gpu
{
namespace
{
[[noreturn]] void FailHeadless(std::string_view cause)
{
    throw Error("cannot draw without a window: {}. It needs EGL 1.5 and a driver for OpenGL 4.5: the GPU's own, or "
                "Mesa's (on Debian: libegl1, libegl-mesa0 and libgl1-mesa-dri)",
                cause);
}

/// EGL, loaded when first needed so that a program can start, and say what is missing, without it.
class Egl
{
public:
    static const Egl& Get()
    {
        static const Egl egl;
        return egl;
    }

    template <class Pointer>
    [[nodiscard]] Pointer Find(const char* name) const
    {
        return reinterpret_cast<Pointer>(getProcAddress(name));
    }

    /// Each GPU, and then Mesa's default. They are shared by the whole process, so none is ever terminated.
    [[nodiscard]] std::vector<EGLDisplay> ListDisplays() const
    {
        const char* listed = Find<PFNEGLQUERYSTRINGPROC>("eglQueryString")(EGL_NO_DISPLAY, EGL_EXTENSIONS);
        const std::string_view extensions = listed != nullptr ? listed : "";
        const auto getDisplay = Find<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
        std::vector<EGLDisplay> displays;
        if (getDisplay != nullptr && extensions.find("EGL_EXT_platform_device") != std::string_view::npos)
        {
            std::array<EGLDeviceEXT, 16> devices{};
            EGLint count = 0;
            Find<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(devices.size(), devices.data(), &count);
            for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count)))
            {
                const char* traits =
                    Find<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, EGL_EXTENSIONS);
                if (traits != nullptr &&
                    std::string_view(traits).find("EGL_MESA_device_software") == std::string_view::npos)
                    displays.push_back(getDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
            }
        }
        if (getDisplay != nullptr && extensions.find("EGL_MESA_platform_surfaceless") != std::string_view::npos)
            displays.push_back(getDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
        return displays;
    }

    PFNEGLGETPROCADDRESSPROC getProcAddress = nullptr;

private:
    Egl()
    {
        void* library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
        if (library != nullptr)
            getProcAddress = reinterpret_cast<PFNEGLGETPROCADDRESSPROC>(dlsym(library, "eglGetProcAddress"));
        if (getProcAddress == nullptr || getProcAddress("eglQueryString") == nullptr)
            FailHeadless("libEGL.so.1 cannot be loaded");
    }
};

/// Null if the device cannot have one.
EGLContext CreateContext(const Egl& egl, EGLDisplay display, ContextKind kind)
{
    egl.Find<PFNEGLBINDAPIPROC>("eglBindAPI")(EGL_OPENGL_API);
    for (const EGLint onReset : {EGL_LOSE_CONTEXT_ON_RESET, EGL_NO_RESET_NOTIFICATION})
    {
        const std::array<std::array<EGLint, 2>, 6> wanted{{
            {EGL_CONTEXT_MAJOR_VERSION, 4},
            {EGL_CONTEXT_MINOR_VERSION, 5},
            {EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT},
            {EGL_CONTEXT_OPENGL_DEBUG, kind == ContextKind::Debug ? EGL_TRUE : EGL_FALSE},
            {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, onReset},
            {EGL_NONE},
        }};
        if (EGLContext context =
                egl.Find<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, nullptr, nullptr, wanted.front().data()))
            return context;
    }
    return nullptr;
}

class HeadlessSurface final : public WindowSurface
{
public:
    /// Takes over `context`.
    HeadlessSurface(EGLDisplay display, EGLContext context) : mDisplay(display), mContext(context) {}
    ~HeadlessSurface() override { mEgl.Find<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(mDisplay, mContext); }

    void MakeCurrent() override
    {
        if (mGetCurrent() == mContext)
            return;
        mBindApi(EGL_OPENGL_API);
        if (mMakeCurrent(mDisplay, nullptr, nullptr, mContext) == EGL_FALSE)
            throw Error("the renderer's OpenGL context cannot be made current (EGL error {:#x}); if another thread has "
                        "used the renderer, it must call ReleaseThread",
                        mEgl.Find<PFNEGLGETERRORPROC>("eglGetError")());
    }

    void ReleaseCurrent() override { mMakeCurrent(mDisplay, nullptr, nullptr, nullptr); }
    Function FindFunction(const char* name) override { return mEgl.getProcAddress(name); }
    void SetVsync(bool) override {}
    void Present() override {}

private:
    const Egl& mEgl = Egl::Get();
    PFNEGLBINDAPIPROC mBindApi = mEgl.Find<PFNEGLBINDAPIPROC>("eglBindAPI");
    PFNEGLMAKECURRENTPROC mMakeCurrent = mEgl.Find<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
    PFNEGLGETCURRENTCONTEXTPROC mGetCurrent = mEgl.Find<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext");
    EGLDisplay mDisplay;
    EGLContext mContext;
};
} // namespace

std::unique_ptr<WindowSurface> CreateHeadlessSurface(ContextKind kind, std::size_t device)
{
    const Egl& egl = Egl::Get();
    bool anyDriver = false;
    std::size_t usable = 0;
    for (EGLDisplay display : egl.ListDisplays())
    {
        if (egl.Find<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) == EGL_FALSE)
            continue;
        anyDriver = true;
        if (EGLContext context = CreateContext(egl, display, kind))
        {
            if (auto surface = std::make_unique<HeadlessSurface>(display, context); usable++ == device)
                return surface;
        }
    }
    if (usable == 0)
        FailHeadless(anyDriver ? "no device has OpenGL 4.5" : "EGL finds no device with a driver");
    return nullptr;
}
} // namespace wm::gpu

#else

std::unique_ptr<wm::WindowSurface> wm::gpu::CreateHeadlessSurface(ContextKind, std::size_t)
{
    throw Error("on this system OpenGL cannot draw without a window: give the renderer a WindowSurface, which may be "
                "that of a hidden window");
}

#endif
