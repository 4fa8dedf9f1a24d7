#include <Wildmere/Core/ObjectSystems/BulkData.h>

#include "Streaming/BulkBlock.h"
#include <Wildmere/Core/Memory/Bytes.h>
#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>

namespace wm
{
BulkData::BulkData(std::size_t size, std::source_location where)
    : mBlock(size > 0 ? Make<BulkBlock>(size, where) : nullptr)
{
    std::ranges::fill(Edit(), std::byte{0});
}

BulkData::BulkData(std::span<const std::byte> bytes, std::source_location where)
    : mBlock(bytes.empty() ? nullptr : Make<BulkBlock>(bytes.size(), where))
{
    detail::CopyBytes(bytes, Edit().data());
}

BulkData::BulkData(const BulkData& other, std::source_location where)
{
    if (other.IsInPackage())
        mBlock = Make<BulkBlock>(other.mBlock->GetOrigin(), where);
    else
        *this = BulkData(other.Get(), where);
}

BulkData& BulkData::operator=(BulkData other) noexcept
{
    mBlock = std::move(other.mBlock);
    return *this;
}

std::size_t BulkData::GetSize() const noexcept
{
    return mBlock ? mBlock->GetSize() : 0;
}

bool BulkData::IsResident() const noexcept
{
    return !mBlock || mBlock->IsResident();
}

bool BulkData::IsInPackage() const noexcept
{
    return mBlock && mBlock->IsInPackage();
}

std::span<const std::byte> BulkData::Get() const
{
    return mBlock ? mBlock->Fetch() : std::span<const std::byte>();
}

std::span<std::byte> BulkData::Edit()
{
    return mBlock ? mBlock->Edit() : std::span<std::byte>();
}

std::size_t BulkData::Evict() noexcept
{
    return mBlock ? mBlock->Evict() : 0;
}

void BulkData::Serialize(Archive& archive)
{
    archive.TransferBulk(*this);
}
} // namespace wm
