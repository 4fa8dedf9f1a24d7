#include <Wildmere/Applications/CommandLine.h>

#include <Wildmere/Core/InputOutput/File.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>

namespace wm
{
namespace
{
template <class T>
std::optional<T> ReadNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    T value{};
    const char* const end = std::to_address(text.end());
    const auto [stop, problem] = std::from_chars(std::to_address(text.begin()), end, value);
    if (problem != std::errc() || stop != end)
        return std::nullopt;
    return value;
}
} // namespace

std::int64_t detail::ReadInteger(std::string_view text, std::int64_t least, std::int64_t most)
{
    const std::optional value = ReadNumber<std::int64_t>(text);
    if (!value || *value < least || *value > most)
        throw UsageError("'{}' is not a whole number from {} to {}", text, least, most);
    return *value;
}

double detail::ReadReal(std::string_view text, double largest)
{
    const std::optional value = ReadNumber<double>(text);
    if (!value || std::isnan(*value) || std::abs(*value) > largest)
        throw UsageError("'{}' is not a finite number", text);
    return *value;
}

std::size_t detail::ReadChoice(std::string_view text, std::span<const std::string> words)
{
    if (const auto found = std::ranges::find(words, text); found != words.end())
        return static_cast<std::size_t>(found - words.begin());
    std::string list;
    for (const std::string& word : words)
        list += (list.empty() ? "" : ", ") + word;
    throw UsageError("'{}' is not one of {}", text, list);
}

std::vector<std::string_view> detail::ReadList(std::string_view text, std::size_t fewest, std::size_t most)
{
    std::vector<std::string_view> items;
    for (std::size_t start = 0; start <= text.size();)
    {
        const std::size_t end = std::min(text.find(',', start), text.size());
        items.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    if (items.size() < fewest || items.size() > most)
    {
        const std::string expected = fewest == most ? Format("{}", most) : Format("{} to {}", fewest, most);
        throw UsageError("expected {} values between commas, but '{}' has {}", expected, text, items.size());
    }
    return items;
}

void detail::ReadArgument(std::string_view text, std::string& value)
{
    value = text;
}

void detail::ReadArgument(std::string_view text, std::filesystem::path& value)
{
    if (text.empty())
        throw UsageError("the path is empty");
    value = PathFromUtf8(text);
}

CommandLine::CommandLine(std::string program, std::string summary)
    : mProgram(std::move(program)), mSummary(std::move(summary))
{
}

void CommandLine::AddFlag(std::string_view name, bool& value, std::string_view help)
{
    Add(name, help, Kind::Flag, false, [&value](std::string_view) { value = true; });
}

void CommandLine::AddCustomOption(std::string_view name, Reader read, std::string_view help)
{
    Add(name, help, Kind::Option, false, std::move(read));
}

void CommandLine::Add(std::string_view name, std::string_view help, Kind kind, bool takesMany, Reader read)
{
    Argument argument{.help = std::string(help), .kind = kind, .takesMany = takesMany, .read = std::move(read)};
    if (kind == Kind::Positional)
    {
        argument.required = !name.starts_with('[');
        argument.name = argument.required ? name : name.substr(1, name.size() - 2);
    }
    else
    {
        const std::size_t space = name.find(' ');
        argument.name = name.substr(0, space);
        argument.placeholder = space == std::string_view::npos ? "VALUE" : name.substr(space + 1);
    }
    mArguments.push_back(std::move(argument));
}
} // namespace wm
