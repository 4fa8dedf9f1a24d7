#include "Driver/Spy.h"

#include <dlfcn.h>

WM_WRAP(dlsym, FindSymbol);

namespace wm::test
{
namespace
{
using Function = void (*)();

/// What `Replacement` stands in for.
template <auto Replacement>
decltype(Replacement) gOriginal = nullptr;

template <auto Replacement>
void Replace(Function& function)
{
    gOriginal<Replacement> = reinterpret_cast<decltype(Replacement)>(function);
    function = reinterpret_cast<Function>(Replacement);
}

unsigned Initialize(void* display, int* major, int* minor)
{
    if (gSpy.absences == 0)
        return gOriginal<Initialize>(display, major, minor);
    --gSpy.absences;
    return 0;
}

void* CreateContext(void* display, void* config, void* shared, const int* wanted)
{
    return gSpy.oldVersion ? nullptr : gOriginal<CreateContext>(display, config, shared, wanted);
}

void GetInternalFormat(unsigned target, unsigned format, unsigned question, int count, int* answers)
{
    constexpr unsigned bc1 = 0x83F1;
    gOriginal<GetInternalFormat>(target, format, question, count, answers);
    if (gSpy.noCompressedFormats && format == bc1)
        *answers = 0;
}

void ObjectLabel(unsigned kind, unsigned object, int length, const char* name)
{
    gSpy.names.emplace(name, static_cast<std::size_t>(length));
    gOriginal<ObjectLabel>(kind, object, length, name);
}

void PushDebugGroup(unsigned source, unsigned id, int length, const char* name)
{
    gSpy.markers.emplace_back(name, static_cast<std::size_t>(length));
    ++gSpy.openMarkers;
    gOriginal<PushDebugGroup>(source, id, length, name);
}

void PopDebugGroup()
{
    --gSpy.openMarkers;
    gOriginal<PopDebugGroup>();
}

Function GetProcAddress(const char* wanted)
{
    Function function = gOriginal<GetProcAddress>(wanted);
    if (const std::string_view name = wanted; name == "eglInitialize")
        Replace<Initialize>(function);
    else if (name == "eglCreateContext")
        Replace<CreateContext>(function);
    else if (name == "glGetInternalformativ")
        Replace<GetInternalFormat>(function);
    else if (name == "glObjectLabel")
        Replace<ObjectLabel>(function);
    else if (name == "glPushDebugGroup")
        Replace<PushDebugGroup>(function);
    else if (name == "glPopDebugGroup")
        Replace<PopDebugGroup>(function);
    return function;
}
} // namespace

std::string_view GetNeededVersion()
{
    return "no device has OpenGL 4.5";
}
} // namespace wm::test

void* SpiedFindSymbol(void* library, const char* name) noexcept
{
    using namespace wm::test;
    auto function = reinterpret_cast<Function>(RealFindSymbol(library, name));
    if (std::string_view(name) == "eglGetProcAddress")
        Replace<GetProcAddress>(function);
    return reinterpret_cast<void*>(function);
}
