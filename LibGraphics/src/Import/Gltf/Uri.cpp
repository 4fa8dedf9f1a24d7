#include "Import/Gltf/Uri.h"

#include "Import/Model/Text.h"

#include <charconv>

namespace wm::gltf
{
namespace
{
constexpr std::uint8_t gNotBase64 = 0xFF;

constexpr auto gBase64Values = [] {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(gNotBase64);
    for (std::size_t i = 0; i < digits.size(); ++i)
        values[static_cast<unsigned char>(digits[i])] = static_cast<std::uint8_t>(i);
    values['-'] = values['+'];
    values['_'] = values['/'];
    return values;
}();

std::vector<std::byte> DecodeBase64(std::string_view text)
{
    std::vector<std::byte> bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    std::uint32_t bitCount = 0;
    for (const char character : text.substr(0, text.find_last_not_of('=') + 1))
    {
        if (IsBlank(character))
            continue;
        const std::uint8_t value = gBase64Values[static_cast<unsigned char>(character)];
        if (value == gNotBase64)
            throw Error("the data URI has a character that is not base64, after {} bytes", bytes.size());
        bits = (bits << 6U) | value;
        bitCount += 6;
        if (bitCount >= 8)
        {
            bitCount -= 8;
            bytes.push_back(static_cast<std::byte>(bits >> bitCount));
        }
    }
    return bytes;
}

std::vector<std::byte> DecodeDataUri(std::string_view uri)
{
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos)
        throw Error("the data URI has no comma");
    const std::string payload = DecodePercents(uri.substr(comma + 1));
    if (ToLowerAscii(uri.substr(0, comma)).ends_with(";base64"))
        return DecodeBase64(payload);
    const std::span<const std::byte> bytes = std::as_bytes(std::span(payload));
    return {bytes.begin(), bytes.end()};
}
} // namespace

bool IsDataUri(std::string_view uri)
{
    return ToLowerAscii(uri.substr(0, 5)) == "data:";
}

std::string DecodePercents(std::string_view uri)
{
    std::string decoded;
    for (std::size_t percent = 0; (percent = uri.find('%')) != std::string_view::npos;)
    {
        decoded += uri.substr(0, percent);
        uri.remove_prefix(percent + 1);
        std::uint8_t value = '%';
        const std::string_view digits = uri.substr(0, 2);
        const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
        const bool escaped = end - digits.data() == 2;
        decoded += escaped ? static_cast<char>(value) : '%';
        uri.remove_prefix(escaped ? 2 : 0);
    }
    return decoded += uri;
}

std::vector<std::byte> ReadUri(std::string_view uri, ImportContext& context)
{
    if (IsDataUri(uri))
        return DecodeDataUri(uri);
    if (uri.starts_with("file://"))
        uri.remove_prefix(7);
    else if (uri.find("://") != std::string_view::npos)
        throw Error("{} is not a local file", Quote(uri));

    const std::string decoded = DecodePercents(uri);
    try
    {
        return context.Open(context.GetFile(), Utf8Text(std::as_bytes(std::span(decoded))).Get()).bytes;
    }
    catch (const Error& asDecoded)
    {
        if (decoded == uri)
            throw;
        try
        {
            return context.Open(context.GetFile(), uri).bytes;
        }
        catch (const Error&)
        {
            throw Error(asDecoded.what());
        }
    }
}
} // namespace wm::gltf
