// The one file that includes CLI11, which is slow to compile.
#include <Wildmere/Applications/CommandLine.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace wm
{
std::optional<std::string> CommandLine::Parse(std::span<const std::string> arguments) const
{
    const std::string version = mProgram + " (Wildmere) " WILDMERE_VERSION;
    CLI::App parser(mSummary, mProgram);
    parser.allow_windows_style_options(false);
    parser.set_help_flag("-h,--help", "Print this help");
    parser.set_version_flag("--version", version, "Print the version");

    std::vector<const CLI::Option*> options;
    for (const Argument& argument : mArguments)
    {
        CLI::Option* option = nullptr;
        if (argument.kind == Kind::Flag)
            option = parser.add_flag(argument.name)->disable_flag_override();
        else if (argument.kind == Kind::Option)
            option = parser.add_option(argument.name)->type_name(argument.placeholder)->take_all();
        else if (argument.takesMany)
            option = parser.add_option(argument.name)->expected(1, -1)->allow_extra_args();
        else
            option = parser.add_option(argument.name);
        options.push_back(option->description(argument.help)->required(argument.required));
    }

    try
    {
        parser.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    }
    catch (const CLI::CallForHelp&)
    {
        return parser.help();
    }
    catch (const CLI::CallForVersion&)
    {
        return version + '\n';
    }
    catch (const CLI::ParseError& error)
    {
        throw UsageError(error.what());
    }

    for (std::size_t i = 0; i < options.size(); ++i)
    {
        try
        {
            for (const std::string& text : options[i]->results())
                mArguments[i].read(text);
        }
        catch (const UsageError& error)
        {
            throw UsageError("{}: {}", options[i]->get_name(), error.what());
        }
    }
    return std::nullopt;
}
} // namespace wm
