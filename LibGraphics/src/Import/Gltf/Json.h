#pragma once

#include "Import/Model/ImportContext.h"

#include <nlohmann/json_fwd.hpp>

namespace wm::gltf
{
/// A value in a JSON file, or the lack of one, which knows its place ("nodes[3].scale"). Whatever is asked of it is
/// checked, and a failure throws an Error that names the file and the place. The root must outlive the rest.
class Json
{
public:
    Json() = default;
    [[nodiscard]] static Json Parse(std::string_view text, ImportContext& context);

    /// Whether the file has it.
    explicit operator bool() const noexcept { return mValue != nullptr; }

    /// What is absent counts as an empty object or array.
    [[nodiscard]] Json operator[](std::string_view key) const;
    [[nodiscard]] Json GetExtension(std::string_view name) const { return (*this)["extensions"][name]; }
    [[nodiscard]] std::vector<std::string_view> GetKeys() const;
    [[nodiscard]] std::size_t GetSize() const;
    [[nodiscard]] Json At(std::size_t index) const;
    [[nodiscard]] std::vector<Json> GetElements() const;
    /// An array of strings in `extras`. That may hold anything, so nothing here is an error.
    [[nodiscard]] std::vector<std::string> FindExtraTexts(std::string_view key) const;

    /// Without a fallback, a value that is absent is an error.
    [[nodiscard]] std::string_view AsText(std::optional<std::string_view> fallback = {}) const;
    [[nodiscard]] bool AsBool(bool fallback) const;
    /// Finite.
    [[nodiscard]] float AsFloat(std::optional<float> fallback = {}) const;
    /// Below 2^32, so that the product of two fits in 64 bits.
    [[nodiscard]] std::size_t AsSize(std::optional<std::size_t> fallback = {}) const;
    [[nodiscard]] std::size_t AsIndex(const Json& array) const;
    /// The element of `array` whose index this is.
    [[nodiscard]] Json LookUpIn(const Json& array) const { return array.At(AsIndex(array)); }

    template <std::size_t Size>
    [[nodiscard]] Vector<float, Size> AsVector(Vector<float, Size> fallback) const
    {
        if (*this)
        {
            RequireSize(Size);
            for (std::size_t i = 0; i < Size; ++i)
                fallback[i] = At(i).AsFloat();
        }
        return fallback;
    }
    void RequireSize(std::size_t size) const;

    /// With the file's name.
    [[nodiscard]] std::string GetPlace() const;
    [[noreturn]] void Fail(const std::string& cause) const;
    void Warn(ImportAction action, const std::string& cause) const;

private:
    [[nodiscard]] Json MakeChild(const nlohmann::json* value, std::string path) const;
    [[noreturn]] void FailType(std::string_view wanted) const;

    std::shared_ptr<const nlohmann::json> mTree; ///< Only the root has it.
    const nlohmann::json* mValue = nullptr;
    ImportContext* mContext = nullptr;
    std::string mPath;
};
} // namespace wm::gltf
