#include <Wildmere/Graphics/Effects/ShaderFloat.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
constinit std::atomic<std::uint64_t> ShaderFloat::msWatchedEdits = 1;

void ShaderFloat::Update(const Visual*, const Camera*) {}

void ShaderFloat::UpdateView(const ViewState&) {}

void ShaderFloat::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    if (archive.IsLoading())
        NoteEdit(Watch::Updater);
    archive(mFrequency, mAllowUpdater);
    if (archive.IsLoading() && mFrequency > Frequency::PerView)
        throw Error("a ShaderFloat has the unknown frequency {}", mFrequency);
    SerializeValue(archive);
}

void ShaderFloat::SerializeValue(Archive& archive)
{
    archive(mWords, mElementWords, mScalar);
    if (!archive.IsLoading())
        return;
    if (mElementWords == 0 || mWords.size() % mElementWords != 0 || (mScalar && mWords.size() != 1))
        throw Error("the ShaderFloat '{}' cannot have {} words", GetName(), mWords.size());
    if (mScalar > fx::Scalar::Boolean)
        throw Error("the ShaderFloat '{}' has the unknown type {}", GetName(), *mScalar);
}

void ShaderFloat::SetUpdater(bool allowed, Frequency frequency) noexcept
{
    if (allowed != mAllowUpdater || frequency != mFrequency)
        NoteEdit(Watch::Updater);
    mAllowUpdater = allowed;
    mFrequency = frequency;
}
} // namespace wm
