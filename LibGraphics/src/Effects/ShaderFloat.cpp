#include <Wildmere/Graphics/Effects/ShaderFloat.h>

#include <Wildmere/Core/ObjectSystems/Archive.h>

namespace wm
{
void ShaderFloat::Update(const Visual*, const Camera*) {}

void ShaderFloat::UpdateView(const ViewState&) {}

void ShaderFloat::Serialize(Archive& archive)
{
    Object::Serialize(archive);
    archive(mWords, mScalar, mFrequency, mAllowUpdater);
    if (mScalar && mWords.size() != 1)
        throw Error("the ShaderFloat '{}' is a lone number, and has {} words", GetName(), mWords.size());
}
} // namespace wm
