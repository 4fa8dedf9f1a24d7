#pragma once

#include "Import/Model/ImportContext.h"
#include "Import/WildMagic/Record.h"

namespace wm::wm5
{
/// A digit follows it.
inline constexpr std::string_view gSceneSignature = "WM_VERSION_5_";

/// Splits a .wmof into `records`, whose links all then lead to records of the right class. They borrow `bytes`.
void ReadRecords(std::span<const std::byte> bytes, ImportContext& context, Records& records);

inline void Warn(ImportContext& context, ImportAction action, const Record& record, const std::string& cause)
{
    context.Warn(action, record.Describe(), cause);
}
} // namespace wm::wm5
