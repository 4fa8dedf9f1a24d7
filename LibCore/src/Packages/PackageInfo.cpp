#include <Wildmere/Core/Packages/PackageInfo.h>

#include "Packages/Catalogue.h"
#include <Wildmere/Core/InputOutput/SearchPaths.h>

namespace wm
{
PackageInfo VerifyPackage(const std::filesystem::path& file)
{
    const ObjectFile read(detail::FileKind::Package, ResolveFile(file), {});
    for (const StoredBlock& block : read.GetIndex().blocks)
        read.GetSource()->Verify(block);
    return Catalogue::Describe(read);
}
} // namespace wm
