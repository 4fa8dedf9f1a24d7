#pragma once

#include "ImportSupport.h"
#include <Wildmere/Core/InputOutput/File.h>

#include <nlohmann/json.hpp>

namespace wm::test::legacy
{
inline std::filesystem::path Locate(std::string_view name)
{
    return GetSharedFolder() / "wildmagic/data" / name;
}

inline std::string ReadData(std::string_view name)
{
    const std::vector<std::byte> bytes = ReadFile(Locate(name));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// What Wild Magic itself made of each file.
inline const nlohmann::json& GetFacts()
{
    static const nlohmann::json facts = nlohmann::json::parse(ReadData("expected.json"));
    return facts;
}

inline Float3 ToPoint(const nlohmann::json& numbers)
{
    return {numbers.at(0).get<float>(), numbers.at(1).get<float>(), numbers.at(2).get<float>()};
}

template <class T>
std::string Pack(std::initializer_list<T> numbers)
{
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(T)};
}

inline std::string Ints(std::initializer_list<std::int32_t> numbers)
{
    return Pack(numbers);
}

inline std::string Floats(std::initializer_list<float> numbers)
{
    return Pack(numbers);
}

inline std::string Patched(std::string file, std::size_t offset, std::string_view bytes)
{
    return file.replace(offset, bytes.size(), bytes);
}
} // namespace wm::test::legacy
