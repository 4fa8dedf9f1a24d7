#include <Wildmere/Core/Diagnostics/Format.h>

#include <fmt/args.h>
#include <fmt/format.h>

namespace wm::detail
{
void FormatArgument::Own(std::u8string_view utf8)
{
    kind = Kind::OwnedText;
    ownedText.assign(utf8.begin(), utf8.end());
}

std::string FormatList(std::string_view pattern, std::span<const FormatArgument> arguments)
{
    using enum FormatArgument::Kind;
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const FormatArgument& argument : arguments)
    {
        switch (argument.kind)
        {
        case Boolean: store.push_back(argument.integer != 0); break;
        case Signed: store.push_back(static_cast<std::int64_t>(argument.integer)); break;
        case Unsigned: store.push_back(argument.integer); break;
        case Float: store.push_back(static_cast<float>(argument.real)); break;
        case Double: store.push_back(argument.real); break;
        case Text: store.push_back(argument.text); break;
        case OwnedText: store.push_back(std::string_view(argument.ownedText)); break;
        }
    }
    try
    {
        return fmt::vformat(pattern, store);
    }
    catch (const fmt::format_error& error)
    {
        // Most patterns describe a failure, which a second exception would hide.
        return std::string(pattern) + " [bad format: " + error.what() + "]";
    }
}
} // namespace wm::detail
