#include <Wildmere/Graphics/Effects/ShaderFloat.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void ShaderFloat::Update(const Visual*, const Camera*) {}

void ShaderFloat::UpdateView(const ViewState&) {}

void ShaderFloat::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mWords, mElementWords, mScalar, mFrequency, mAllowUpdater);
    if (mElementWords == 0 || mWords.size() % mElementWords != 0 || (mScalar && mWords.size() != 1))
        throw Error("the ShaderFloat '{}' cannot have {} words", GetName(), mWords.size());
}
} // namespace wm
