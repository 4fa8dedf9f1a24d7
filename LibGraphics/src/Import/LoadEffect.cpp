#include <Wildmere/Graphics/Import/LoadEffect.h>

#include <Wildmere/Core/Diagnostics/Format.h>
#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
VisualEffectPtr LoadEffect(const std::filesystem::path& file, std::source_location where)
{
    const detail::CallerScope caller(where);
    const std::filesystem::path found = ResolveFile(file);
    return LoadEffect(ReadFile(found), Format("{}", found));
}

VisualEffectPtr LoadEffect(std::span<const std::byte> bytes, std::string_view name, std::source_location where)
{
    const detail::CallerScope caller(where);
    return Make<VisualEffect>(fx::ReadEffect(bytes, name));
}
} // namespace wm
