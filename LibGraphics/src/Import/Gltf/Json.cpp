#include "Import/Gltf/Json.h"

#include <nlohmann/json.hpp>

namespace wm::gltf
{
Json Json::Parse(std::string_view text, ImportContext& context)
{
    Json root;
    try
    {
        root.mTree = std::make_shared<nlohmann::json>(nlohmann::json::parse(text));
    }
    catch (const nlohmann::json::exception& error)
    {
        // The library's text is "[its own code] cause; last read: 'a token of any length'".
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find(' ') + 1);
        throw Error("{}: malformed JSON: {}", context.GetName(), cause.substr(0, cause.find("; last read")));
    }
    root.mValue = root.mTree.get();
    root.mContext = &context;
    return root;
}

Json Json::MakeChild(const nlohmann::json* value, std::string path) const
{
    Json child;
    child.mValue = value != nullptr && !value->is_null() ? value : nullptr;
    child.mContext = mContext;
    child.mPath = std::move(path);
    return child;
}

Json Json::operator[](std::string_view key) const
{
    const nlohmann::json* member = nullptr;
    if (mValue != nullptr)
    {
        if (!mValue->is_object())
            FailType("an object");
        if (const auto found = mValue->find(std::string(key)); found != mValue->end())
            member = &*found;
    }
    return MakeChild(member, mPath.empty() ? std::string(key) : (mPath + '.').append(key));
}

std::vector<std::string_view> Json::GetKeys() const
{
    std::vector<std::string_view> keys;
    if (mValue == nullptr)
        return keys;
    if (!mValue->is_object())
        FailType("an object");
    for (const auto& member : mValue->get_ref<const nlohmann::json::object_t&>())
        keys.emplace_back(member.first);
    return keys;
}

std::size_t Json::GetSize() const
{
    if (mValue == nullptr)
        return 0;
    if (!mValue->is_array())
        FailType("an array");
    return mValue->size();
}

Json Json::At(std::size_t index) const
{
    return MakeChild(index < GetSize() ? &(*mValue)[index] : nullptr, mPath + '[' + std::to_string(index) + ']');
}

std::vector<Json> Json::GetElements() const
{
    std::vector<Json> elements(GetSize());
    for (std::size_t i = 0; i < elements.size(); ++i)
        elements[i] = At(i);
    return elements;
}

std::vector<std::string> Json::FindExtraTexts(std::string_view key) const
{
    std::vector<std::string> texts;
    const Json extras = (*this)["extras"];
    const Json list = extras && extras.mValue->is_object() ? extras[key] : Json();
    if (list && list.mValue->is_array())
        for (const nlohmann::json& element : *list.mValue)
            texts.push_back(element.is_string() ? element.get<std::string>() : "");
    return texts;
}

std::string_view Json::AsText(std::optional<std::string_view> fallback) const
{
    if (mValue == nullptr && fallback)
        return *fallback;
    if (mValue == nullptr || !mValue->is_string())
        FailType("a string");
    return mValue->get_ref<const std::string&>();
}

bool Json::AsBool(bool fallback) const
{
    if (mValue == nullptr)
        return fallback;
    if (!mValue->is_boolean())
        FailType("true or false");
    return mValue->get<bool>();
}

float Json::AsFloat(std::optional<float> fallback) const
{
    if (mValue == nullptr && fallback)
        return *fallback;
    if (mValue == nullptr || !mValue->is_number())
        FailType("a number");
    constexpr double largest = std::numeric_limits<float>::max();
    const auto number = mValue->get<double>();
    // Exporters write the largest float in decimal, which may round up.
    if (std::abs(number) > largest * 1.00001)
        Fail(Format("{} is too large", number));
    return static_cast<float>(std::clamp(number, -largest, largest));
}

std::size_t Json::AsSize(std::optional<std::size_t> fallback) const
{
    if (mValue == nullptr && fallback)
        return *fallback;
    if (mValue == nullptr || !mValue->is_number())
        FailType("a whole number");
    const auto number = mValue->get<double>();
    if (number < 0.0 || number > UINT32_MAX || number != std::floor(number))
        Fail(Format("expected a whole number from 0 to {}, found {}", UINT32_MAX, number));
    return static_cast<std::size_t>(number);
}

std::size_t Json::AsIndex(const Json& array) const
{
    const std::size_t index = AsSize();
    if (index >= array.GetSize())
        Fail(Format("index {} is out of range: {} has {}", index, array.mPath, array.GetSize()));
    return index;
}

void Json::RequireSize(std::size_t size) const
{
    if (GetSize() != size)
        Fail(Format("expected {} values, found {}", size, GetSize()));
}

std::string Json::GetPlace() const
{
    return mPath.empty() ? mContext->GetName() : mContext->GetName() + ": " + mPath;
}

void Json::Fail(const std::string& cause) const
{
    throw Error("{}: {}", GetPlace(), cause);
}

void Json::FailType(std::string_view wanted) const
{
    if (mValue == nullptr)
        Fail(Format("it is missing; expected {}", wanted));
    Fail(Format("expected {}, found a value of type {}", wanted, mValue->type_name()));
}

void Json::Warn(ImportAction action, const std::string& cause) const
{
    mContext->Warn(action, GetPlace(), cause);
}
} // namespace wm::gltf
