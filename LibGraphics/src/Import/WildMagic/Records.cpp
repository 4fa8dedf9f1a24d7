#include "Import/WildMagic/Records.h"

#include "Import/Model/Text.h"
#include "Import/WildMagic/ClassLayouts.h"

#include <algorithm>

namespace wm::wm5
{
namespace
{
constexpr std::string_view gRootMark = "Top Level";
constexpr std::string_view gClassPrefix = "Wm5.";

/// Whether a record starts here, or would if the file were whole.
bool StartsRecord(std::string_view rest)
{
    using namespace std::string_view_literals;
    const auto fits = [](std::string_view text, std::string_view start) {
        return text.starts_with(start) || start.starts_with(text);
    };
    return fits(rest, "\x09\0\0\0Top Level"sv) || (rest.size() > 4 && fits(rest.substr(1), "\0\0\0Wm5."sv));
}

void ReadRecord(Cursor& cursor, bool isFirstVersion, Records& records)
{
    const Cursor start = cursor;
    std::string_view className = cursor.ReadText("class name");
    const bool isRoot = className == gRootMark;
    if (isRoot)
        className = cursor.ReadText("class name");
    const ClassLayout* layout =
        className.starts_with(gClassPrefix) ? FindLayout(className.substr(gClassPrefix.size())) : nullptr;
    if (layout == nullptr || layout->isAbstract)
        cursor.Fail(start.GetOffset(), Format("the class {} is not read, and nothing says how long its record is",
                                              Quote(Utf8Text(std::as_bytes(std::span(className))).Get())));

    Record& record = records.emplace_back(start, *layout, records);
    const auto id = static_cast<std::uint32_t>(records.size());
    cursor.ReadNumber("object's id", id, id);
    const std::string_view name = cursor.ReadText("object's name");
    record.name = Utf8Text(std::as_bytes(std::span(name))).Get();
    record.isRoot = isRoot;
    FieldReader(cursor, record, isFirstVersion).Read(*layout);
}

/// Calls `visit` with each field that holds links, and each id there but 0.
template <class Visit>
void VisitLinks(const Record& record, const Visit& visit)
{
    for (const Record::Field& field : record.fields)
    {
        for (std::size_t i = 0; !field.linkedClass.empty() && i < field.bytes / sizeof(std::uint32_t); ++i)
        {
            if (const std::uint32_t id = record.GetNumber(field.name, i); id != 0)
                visit(field, id);
        }
    }
}

void CheckLinks(const Record& record, const Records& records)
{
    VisitLinks(record, [&](const Record::Field& field, std::uint32_t id) {
        if (id > records.size())
            record.Fail(field.name, Format("a link of its {} is to object {}, and the file has {}: it may be cut short",
                                           field.name, id, records.size()));
        if (const Record& linked = records[id - 1]; !linked.Is(field.linkedClass))
            record.Fail(field.name, Format("a link of its {} is to a {}, where a {} is expected", field.name,
                                           linked.GetClass(), field.linkedClass));
    });
}
} // namespace

void ReadRecords(std::span<const std::byte> bytes, ImportContext& context, Records& records)
{
    Cursor cursor(bytes, "scene", context.GetName());
    cursor.Take("signature", gSceneSignature.size());
    const char version = cursor.Read<char>("version");
    if (version != '0' && version != '1')
        cursor.Fail(gSceneSignature.size(), "only the versions 5_0 and 5_1 of Wild Magic's scenes are read");

    std::size_t lastLinked = 1;
    do
    {
        // A 64-bit Wild Magic left stray memory after its last record.
        if (lastLinked <= records.size() && !StartsRecord(cursor.GetRestAsText()))
        {
            context.Warn(ImportAction::Dropped, cursor.Locate(cursor.GetOffset()),
                         Format("{} bytes after the last object are ignored", cursor.GetRest().size()));
            break;
        }
        context.SpendSpatials(1);
        ReadRecord(cursor, version == '0', records);
        VisitLinks(records.back(),
                   [&](const Record::Field&, std::size_t id) { lastLinked = std::max(lastLinked, id); });
        context.Progress(0.0f, 0.3f, cursor.GetOffset(), bytes.size());
    } while (!cursor.GetRest().empty());

    for (const Record& record : records)
        CheckLinks(record, records);
}
} // namespace wm::wm5
