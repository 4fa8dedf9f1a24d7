#include <Wildmere/Core/Packages/Name.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <unordered_map>

namespace wm
{
Name::Name(std::string_view text)
{
    struct Table
    {
        const Entry* Intern(std::string_view spelling)
        {
            if (const auto found = entries.find(spelling); found != entries.end())
                return &found->second;
            std::string lower(spelling);
            std::ranges::transform(lower, lower.begin(), [](char letter) {
                return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
            });
            const Entry* const lowerCase = lower != spelling ? Intern(lower) : nullptr;
            const std::string_view kept = texts.emplace_back(spelling);
            Entry& entry = entries[kept];
            entry = {kept, lowerCase != nullptr ? lowerCase : &entry};
            return &entry;
        }

        std::mutex mutex;
        std::deque<std::string> texts;
        std::unordered_map<std::string_view, Entry> entries;
    };
    static auto* const table = new Table; // never destroyed, as static Names point into it

    const std::scoped_lock lock(table->mutex);
    mEntry = text.empty() ? nullptr : table->Intern(text);
}

std::string_view Name::GetText() const noexcept
{
    return mEntry != nullptr ? mEntry->text : "";
}

std::size_t Name::GetHash() const noexcept
{
    return std::hash<const Entry*>()(GetLowerCase());
}

void Name::Serialize(Archive& archive)
{
    const std::string_view text = archive.Text(GetText());
    if (archive.IsLoading())
        *this = text;
}

std::weak_ordering operator<=>(Name a, Name b) noexcept
{
    const auto lower = [](Name name) { return name.IsEmpty() ? "" : name.GetLowerCase()->text; };
    return lower(a) <=> lower(b);
}
} // namespace wm
