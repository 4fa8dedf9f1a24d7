#pragma once

#include <Wildmere/Core/Diagnostics/Error.h>

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace wm
{
/// A wrong call of a program, which ends it with exit status 2.
class UsageError : public Error
{
public:
    using Error::Error;
};

namespace detail
{
// Each reads the whole of `text`, in no locale, or throws UsageError.
std::int64_t ReadInteger(std::string_view text, std::int64_t least, std::int64_t most);
double ReadReal(std::string_view text, double largest);
std::size_t ReadChoice(std::string_view text, std::span<const std::string> words);
std::vector<std::string_view> ReadList(std::string_view text, std::size_t fewest, std::size_t most);
void ReadArgument(std::string_view text, std::string& value);
void ReadArgument(std::string_view text, std::filesystem::path& value);

template <std::integral T>
void ReadArgument(std::string_view text, T& value)
{
    using Widest = std::conditional_t<(sizeof(T) < sizeof(std::int64_t)), T, std::int64_t>;
    value = static_cast<T>(ReadInteger(text, (std::numeric_limits<T>::min)(), (std::numeric_limits<Widest>::max)()));
}

template <std::floating_point T>
void ReadArgument(std::string_view text, T& value)
{
    value = static_cast<T>(ReadReal(text, (std::numeric_limits<T>::max)()));
}

template <class T>
void ReadArgument(std::string_view text, std::optional<T>& value)
{
    ReadArgument(text, value.emplace());
}

template <class T>
void ReadArgument(std::string_view text, std::vector<T>& values)
{
    ReadArgument(text, values.emplace_back());
}

template <class T>
inline constexpr bool gTakesMany = false;
template <class T>
inline constexpr bool gTakesMany<std::vector<T>> = true;
} // namespace detail

/// The arguments that a program takes. Each is tied to a variable, which must outlive Parse, and which keeps its value
/// if the argument is absent. A variable is a number, a string or a path, a std::optional of one, or a std::vector,
/// which takes every occurrence. Names are written as in the help: "--size WxH", "-o,--output FILE", "MODEL".
class CommandLine
{
public:
    /// Takes one value. May throw UsageError, to whose text the argument's name is added.
    using Reader = std::function<void(std::string_view text)>;

    /// `program` and `summary` head the help.
    CommandLine(std::string program, std::string summary);

    void SetProgram(std::string program) noexcept { mProgram = std::move(program); }
    [[nodiscard]] const std::string& GetProgram() const noexcept { return mProgram; }

    /// Sets `value` to true if the flag is given.
    void AddFlag(std::string_view name, bool& value, std::string_view help);

    template <class T>
    void AddOption(std::string_view name, T& value, std::string_view help)
    {
        AddCustomOption(name, ReaderOf(value), help);
    }

    /// An option with a syntax or a range of its own.
    void AddCustomOption(std::string_view name, Reader read, std::string_view help);

    /// One value that holds from `fewest` to `most` items between commas, as in `--eye 0,1,-2`.
    template <class T>
    void AddList(std::string_view name, std::vector<T>& values, std::size_t fewest, std::size_t most,
                 std::string_view help)
    {
        const auto read = [&values, fewest, most](std::string_view text) {
            values.clear();
            for (const std::string_view item : detail::ReadList(text, fewest, most))
                detail::ReadArgument(item, values);
        };
        AddCustomOption(name, read, help);
    }

    /// One of a few words, each of which stands for a value.
    template <class T>
    void AddChoice(std::string_view name, T& value,
                   std::initializer_list<std::pair<std::string_view, std::type_identity_t<T>>> choices,
                   std::string_view help)
    {
        std::vector<std::string> words;
        std::vector<T> meanings;
        for (const auto& [word, meaning] : choices)
        {
            words.emplace_back(word);
            meanings.push_back(meaning);
        }
        const auto read = [&value, words, meanings](std::string_view text) {
            value = meanings[detail::ReadChoice(text, words)];
        };
        AddCustomOption(name, read, help);
    }

    /// A value that is known by its position. It may be left out if its name is in brackets: "[OUT]".
    template <class T>
    void AddPositional(std::string_view name, T& value, std::string_view help)
    {
        Add(name, help, Kind::Positional, detail::gTakesMany<T>, ReaderOf(value));
    }

    /// Fills the variables from `arguments`, which lack the program's name, or throws UsageError. For --help and
    /// --version it fills nothing, and returns the text to print.
    [[nodiscard]] std::optional<std::string> Parse(std::span<const std::string> arguments) const;

private:
    enum class Kind : std::uint8_t
    {
        Flag,
        Option,
        Positional
    };

    struct Argument
    {
        std::string name;
        std::string placeholder;
        std::string help;
        Kind kind = Kind::Flag;
        bool required = false;
        bool takesMany = false;
        Reader read;
    };

    template <class T>
    static Reader ReaderOf(T& value)
    {
        return [&value](std::string_view text) { detail::ReadArgument(text, value); };
    }

    void Add(std::string_view name, std::string_view help, Kind kind, bool takesMany, Reader read);

    std::string mProgram;
    std::string mSummary;
    std::vector<Argument> mArguments;
};
} // namespace wm
