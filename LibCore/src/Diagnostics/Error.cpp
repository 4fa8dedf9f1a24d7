#include <Wildmere/Core/Diagnostics/Error.h>

#include <new>

namespace wm
{
void detail::RethrowAt(std::string_view place)
{
    try
    {
        throw;
    }
    catch (const OutOfMemory& error)
    {
        throw OutOfMemory("{}: {}", place, error.what());
    }
    catch (const Error& error)
    {
        throw Error("{}: {}", place, error.what());
    }
    catch (const std::bad_alloc&)
    {
        throw OutOfMemory("{}: there is not enough memory", place);
    }
}
} // namespace wm
