#include <Wildmere/Imagics/BinaryOperations/Components.h>

#include "BinaryOperations/RunLabeller.h"

namespace wm
{
template <std::size_t N>
void LabelComponents(const BinaryImage<N>& image, Connectivity<N> connectivity, ConnectedComponents<N>& components)
{
    detail::CheckConnectivity<N>(connectivity);
    if (image.IsEmpty())
    {
        components = {Image<std::uint32_t, N>(image.GetSize())};
        return;
    }
    const std::uint8_t* const pixels = image.GetPixels().data();
    const imagics::RunLabeller runs(imagics::Grid(image.GetSize()), pixels, static_cast<std::size_t>(connectivity));
    if (components.labels.GetSize() != image.GetSize())
        components.labels = Image<std::uint32_t, N>::ForOverwrite(image.GetSize());
    components.count = runs.CountComponents();
    runs.Paint(pixels, components.labels.GetPixels().data());
}

template <std::size_t N>
ConnectedComponents<N> LabelComponents(const BinaryImage<N>& image, Connectivity<N> connectivity)
{
    ConnectedComponents<N> components;
    LabelComponents(image, connectivity, components);
    return components;
}

template ConnectedComponents<2> LabelComponents(const BinaryImage2&, Connectivity2);
template ConnectedComponents<3> LabelComponents(const BinaryImage3&, Connectivity3);
template void LabelComponents(const BinaryImage2&, Connectivity2, ConnectedComponents<2>&);
template void LabelComponents(const BinaryImage3&, Connectivity3, ConnectedComponents<3>&);
} // namespace wm
