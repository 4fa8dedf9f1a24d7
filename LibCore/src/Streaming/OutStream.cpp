#include <Wildmere/Core/Streaming/OutStream.h>

#include "Packages/Catalogue.h"
#include "Streaming/GraphWriter.h"
#include <Wildmere/Core/Diagnostics/Assert.h>
#include <Wildmere/Core/InputOutput/BufferIO.h>

namespace wm
{
OutStream::OutStream(Roles roles, const ResourceManager* packages) noexcept : mRoles(roles), mPackages(packages) {}

void OutStream::Insert(std::shared_ptr<const Object> object)
{
    WM_ASSERT(object, "a null object was inserted in an OutStream");
    mObjects.push_back(std::move(object));
}

void OutStream::Save(const std::filesystem::path& file) const
{
    GraphWriter writer(detail::FileKind::Objects, mRoles);
    try
    {
        Run(writer);
    }
    catch (...)
    {
        detail::RethrowAt(Format("{}", file));
    }
    writer.WriteTo(file);
}

std::vector<std::byte> OutStream::SaveToMemory() const
{
    GraphWriter writer(detail::FileKind::Objects, mRoles);
    Run(writer);
    BufferIO buffer;
    writer.WriteTo(buffer);
    return buffer.TakeBytes();
}

void OutStream::Run(GraphWriter& writer) const
{
    if (mPackages != nullptr)
        Catalogue::Of(*mPackages).OfferImports(writer);
    for (const std::shared_ptr<const Object>& object : mObjects)
        writer.AddEntry({}, object);
    writer.Run();
}
} // namespace wm
