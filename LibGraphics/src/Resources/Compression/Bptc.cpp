#include "Resources/Compression/Bptc.h"

namespace wm::bc
{
namespace
{
/// A letter for each texel's subset. Anchors are capitals.
using PartitionPictures = std::array<std::string_view, 64>;

constexpr std::array<Partition, 64> ReadPartitions(std::size_t subsetCount, const PartitionPictures& pictures)
{
    std::array<Partition, 64> partitions{};
    for (std::size_t number = 0; number < partitions.size(); ++number)
    {
        Partition& partition = partitions[number];
        partition.subsetCount = subsetCount;
        for (std::uint8_t texel = 0; texel < 16; ++texel)
        {
            const char letter = pictures[number][texel];
            partition.subsets[texel] = static_cast<std::uint8_t>(letter - (letter < 'a' ? 'A' : 'a'));
            if (letter < 'a')
                partition.anchors[partition.subsets[texel]] = texel;
        }
    }
    return partitions;
}

constexpr Partition gWholeBlock;

constexpr PartitionPictures gTwoSubsetPictures{
    "AabbaabbaabbaabB", "AaabaaabaaabaaaB", "AbbbabbbabbbabbB", "AaabaabbaabbabbB", "AaaaaaabaaabaabB",
    "AabbabbbabbbbbbB", "AaabaabbabbbbbbB", "AaaaaaabaabbabbB", "AaaaaaaaaaabaabB", "AabbabbbbbbbbbbB",
    "AaaaaaababbbbbbB", "AaaaaaaaaaababbB", "AaababbbbbbbbbbB", "AaaaaaaabbbbbbbB", "AaaabbbbbbbbbbbB",
    "AaaaaaaaaaaabbbB", "AaaabaaabbbabbbB", "AbBbaaabaaaaaaaa", "AaaaaaaaBaaabbba", "AbBbaabbaaabaaaa",
    "AaBbaaabaaaaaaaa", "AaaabaaaBbaabbba", "AaaaaaaaBaaabbaa", "AbbbaabbaabbaaaB", "AaBbaaabaaabaaaa",
    "AaaabaaaBaaabbaa", "AbBaabbaabbaabba", "AaBbabbaabbabbaa", "AaababbbBbbabaaa", "AaaabbbbBbbbaaaa",
    "AbBbaaabbaaabbba", "AaBbbaabbaabbbaa", "AbababababababaB", "AaaabbbbaaaabbbB", "AbabbaBaababbaba",
    "AabbaabbBbaabbaa", "AaBbbbaaaabbbbaa", "AbabababBabababa", "AbbabaababbabaaB", "AbabbabababaabaB",
    "AbBbaabbbbaabbba", "AaabaabbBbaabaaa", "AaBbaabaabaabbaa", "AaBbbabbbbabbbaa", "AbBabaabbaababba",
    "AabbbbaabbaaaabB", "AbbaabbabaabbaaB", "AaaaabBaabbaaaaa", "AbaabbBaabaaaaaa", "AaBaabbbaabaaaaa",
    "AaaaaaBaabbbaaba", "AaaaabaaBbbaabaa", "AbbabbaabaabaabB", "AabbabbabbaabaaB", "AbBaaabbbaabbbaa",
    "AaBbbaabbbaaabba", "AbbabbaabbaabaaB", "AbbaaabbaabbbaaB", "AbbbbbbabaaaaaaB", "AaabbaaabbbaabbB",
    "AaaabbbbaabbaabB", "AaBbaabbbbbbaaaa", "AaBaaababbbabbba", "AbaaabaaabbbabbB"};

constexpr PartitionPictures gThreeSubsetPictures{
    "AabBaabbaccbcccC", "AaaBaabbCcbbcccb", "AaaacaabCcbbccbB", "AccCaaccaabbabbB", "AaaaaaaaBbccbbcC",
    "AabBaabbaaccaacC", "AacCaaccbbbbbbbB", "AabbaabbCcbbccbB", "AaaaaaaaBbbbcccC", "AaaabbbbBbbbcccC",
    "AaaabbBbcccccccC", "AabcaaBcaabcaabC", "AbbcabBcabbcabbC", "AbccaBccabccabcC", "AabBabbcbbccbccC",
    "AabBcaabCcaaccca", "AaaBaabbabbcbbcC", "AbbBaabbCaabccaa", "AaaabbccBbccbbcC", "AacCaaccaaccbbbB",
    "AbbBabbbacccaccC", "AaaBaaabCccbcccb", "AaaaaaBbabccabcC", "AaaabbaaCcBaccba", "AbcCaBccaabbaaaa",
    "AabcaabcBbcccccC", "AbbabcCbBccbabba", "AaaaabBabcCbbccb", "AaccbbacBbacaacC", "AbbaaBbacaaccccC",
    "AabbabccabCcaabB", "AaaacaaaCcbbcccB", "AaaaaaacBbccbccC", "AccCaaccaabcaabB", "AabBaabcaaccaccC",
    "AbcaaBcaabCaabca", "AaaabbBbccCcaaaa", "AbcabcabCaBcabca", "AbcacabcBCababca", "AabbccaabbCcaabB",
    "AabbbbCcccaaaabB", "AbaBababcccccccC", "AaaaaaaaCbcbcbcB", "AaccbBccaaccbbcC", "AacCaabbaaccaabB",
    "AccabcCbaccabccB", "AbabccCcccccabaB", "AaaacbcbCbcbcbcB", "AbaBababababcccC", "AccCabbbacccabbB",
    "AaacbBbcaaacbbbC", "AaaacBbccbbccbbC", "AcccaBbbabbbaccC", "AaacbbbcBbbcaaaC", "AbbaaBbaabbacccC",
    "AaaaaaaacbBccbbC", "AbbaaBbacccccccC", "AaccaabbaaBbaacC", "AaccbbccBbccaacC", "AaaaaaaaaaaacBbC",
    "AaaCaaabaaacaaaB", "AcccbcccacccBccC", "AbaBcccccccccccC", "AbbBcabbCcabccca"};

constexpr std::array gDividedBlocks{ReadPartitions(2, gTwoSubsetPictures), ReadPartitions(3, gThreeSubsetPictures)};

std::uint32_t CountIndexBits(const Partition& partition, std::size_t texel, std::uint32_t bits) noexcept
{
    return partition.anchors[partition.subsets[texel]] == texel ? bits - 1 : bits;
}
} // namespace

const Partition& GetPartition(std::size_t subsetCount, std::size_t number) noexcept
{
    return subsetCount == 1 ? gWholeBlock : gDividedBlocks[subsetCount - 2][number];
}

std::span<const std::uint8_t> GetWeights(std::uint32_t indexBits) noexcept
{
    static constexpr std::array<std::array<std::uint8_t, 16>, 3> weights{{
        {0, 21, 43, 64},
        {0, 9, 18, 27, 37, 46, 55, 64},
        {0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64},
    }};
    return std::span(weights[indexBits - 2]).first(std::size_t{1} << indexBits);
}

Tile<std::uint8_t> BlockBits::ReadIndices(const Partition& partition, std::uint32_t bits) noexcept
{
    Tile<std::uint8_t> indices{};
    for (std::size_t texel = 0; texel < indices.size(); ++texel)
        indices[texel] = static_cast<std::uint8_t>(Read(CountIndexBits(partition, texel, bits)));
    return indices;
}

void BlockBits::WriteIndices(const Tile<std::uint8_t>& indices, const Partition& partition, std::uint32_t bits) noexcept
{
    for (std::size_t texel = 0; texel < indices.size(); ++texel)
        Write(indices[texel], CountIndexBits(partition, texel, bits));
}
} // namespace wm::bc
