#pragma once

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>

/// Small steps for reading what glslang writes.
namespace wm::fx
{
inline std::string_view TrimBlanks(std::string_view text)
{
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

inline std::string_view TakeLine(std::string_view& text)
{
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
}

/// Takes the blanks after it too.
inline bool TakePrefix(std::string_view& text, std::string_view prefix)
{
    if (!text.starts_with(prefix))
        return false;
    text = TrimBlanks(text.substr(prefix.size()));
    return true;
}

/// Leaves `number` as it is unless `text` starts with one.
inline void ReadLeadingNumber(std::string_view text, std::uint32_t& number)
{
    std::from_chars(text.data(), text.data() + text.size(), number);
}
} // namespace wm::fx
