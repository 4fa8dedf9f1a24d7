#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>
#include <Wildmere/Core/ObjectSystems/Object.h>
#include <Wildmere/Core/Streaming/LoadOptions.h>

#include <filesystem>
#include <span>

namespace wm
{
class ObjectFile;
class ResourceManager;

/// Loads what an OutStream saved. Register the classes first: the game's with RegisterStreamedClass, and the engine's
/// with RegisterGraphicsClasses. An object of any other class is reported and skipped, and references to it are null.
class InStream
{
public:
    /// `packages` supplies the resources that the files name, if any do. It is borrowed. They are loaded for its roles,
    /// and the files for those of `options` that it has too.
    explicit InStream(const LoadOptions& options = {}, ResourceManager* packages = nullptr) noexcept;

    /// Appends the objects that were inserted in the file, which ResolveFile looks for. Throws Error, naming the file
    /// and the cause, and is then as it was.
    void Load(const std::filesystem::path& file, std::source_location where = std::source_location::current());
    /// The same from memory. `name` is for messages.
    void Load(std::span<const std::byte> bytes, std::string_view name,
              std::source_location where = std::source_location::current());

    /// In order. One that was skipped is null.
    [[nodiscard]] std::span<const ObjectPtr> GetObjects() const noexcept { return mObjects; }

    /// Throws Error unless there is one there, and it is a T.
    template <class T = Object>
    [[nodiscard]] std::shared_ptr<T> GetObjectAt(std::size_t index) const
    {
        auto object = index < mObjects.size() ? std::dynamic_pointer_cast<T>(mObjects[index]) : nullptr;
        if (!object)
            FailToGet(index, T::GetClassType());
        return object;
    }

private:
    void Load(ObjectFile file);
    [[noreturn]] void FailToGet(std::size_t index, const Rtti& type) const;

    LoadOptions mOptions;
    ResourceManager* mPackages;
    std::vector<ObjectPtr> mObjects;
    std::string mNames; ///< Of the files, for messages.
};
} // namespace wm
