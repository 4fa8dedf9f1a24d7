#pragma once

#include <cstddef>
#include <memory>
#include <source_location>
#include <span>

namespace wm
{
class Archive;
class BulkBlock;

/// Many bytes, such as vertices, texels or a sound. Those that come from a package stay in its file until they are
/// wanted, and can be evicted again. Several threads may read one at once.
class BulkData
{
public:
    BulkData() noexcept = default;
    /// That many zeros.
    explicit BulkData(std::size_t size, std::source_location where = std::source_location::current());
    explicit BulkData(std::span<const std::byte> bytes, std::source_location where = std::source_location::current());
    /// A copy of what is in a package reads nothing.
    BulkData(const BulkData& other, std::source_location where = std::source_location::current());
    BulkData(BulkData&&) noexcept = default;
    BulkData& operator=(BulkData other) noexcept;
    ~BulkData() = default;

    [[nodiscard]] std::size_t GetSize() const noexcept;
    /// Whether Get would return without reading a file.
    [[nodiscard]] bool IsResident() const noexcept;
    /// Whether a package has these very bytes, so that they can be evicted.
    [[nodiscard]] bool IsInPackage() const noexcept;

    /// Reads the bytes if need be, and throws Error if the file is damaged. They last until they are evicted.
    [[nodiscard]] std::span<const std::byte> Get() const;
    /// The same, to change them. From then on they are never evicted.
    [[nodiscard]] std::span<std::byte> Edit();
    /// Frees the bytes if they are in a package. Returns the number freed.
    std::size_t Evict() noexcept;

    void Serialize(Archive& archive);

private:
    friend class BulkBlock;

    std::shared_ptr<BulkBlock> mBlock; ///< Null if it is empty. Only a save or a preload shares it.
};
} // namespace wm
