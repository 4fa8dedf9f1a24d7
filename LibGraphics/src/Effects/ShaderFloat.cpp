#include <Wildmere/Graphics/Effects/ShaderFloat.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void ShaderFloat::Update(const Visual*, const Camera*) {}

void ShaderFloat::UpdateView(const ViewState&) {}

void ShaderFloat::Serialize(Archive& archive)
{
    Object::Serialize(archive);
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
} // namespace wm
