#include "FxSupport.h"

#include <Wildmere/Core/InputOutput/File.h>
#include <Wildmere/Core/InputOutput/SearchPaths.h>

#include <cstdlib>

namespace wm::embedded
{
std::span<const std::byte> Tinted();
}

namespace wm::test
{
namespace
{
using Bytes = std::vector<std::byte>;

fx::EffectDescription MakeSmallEffect()
{
    const fx::Field vector{.rows = 4};
    return {.name = "Small",
            .constants = {{.name = "a", .fields = {vector}, .defaultValue = {1, 2, 3, 4}},
                          {.name = "b", .group = fx::ConstantGroup::Object, .fields = {vector}, .elementSlots = 1},
                          {.name = "c", .group = fx::ConstantGroup::Object, .fields = {{}}, .defaultValue = {0}}},
            .materialSlots = 1,
            .options = {{"o"}},
            .samplers = {{"s"}},
            .programs = {{.inputs = {{"p"}},
                          .samplers = {0},
                          .blockConstants = {0},
                          .objectConstants = {{1, 12}, {2, 20, 1}},
                          .attributeSlots = {fx::Scalar::Float, fx::Scalar::Float, fx::Scalar::Float, fx::Scalar::UInt},
                          .recordSlots = 4,
                          .fullRecordSlots = 6}},
            .techniques = {{"T", {{}}}}};
}

testing::AssertionResult IsRefused(std::span<const std::byte> bytes, std::string_view cause)
{
    return ThrowsError([&] { (void)fx::ReadEffect(bytes, "A.wmfx"); }, {"A.wmfx: ", cause});
}

TEST(FxFile, RoundTrip)
{
    for (const auto& effect : {MakeSmallEffect(), CompileParts({.pass = "blend = additive; offsetSlope = 2;"})})
        EXPECT_EQ(fx::ReadEffect(fx::WriteEffect(effect), "A.wmfx"), effect);
}

TEST(FxFile, EveryCutAndEveryFlippedBitIsRefused)
{
    Bytes bytes = fx::WriteEffect(MakeSmallEffect());
    for (std::size_t size = 0; size < bytes.size(); ++size)
        ASSERT_TRUE(IsRefused(std::span(bytes).first(size), "cut short")) << size;
    for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit)
    {
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
        ASSERT_TRUE(IsRefused(bytes, bit / 8 < 28 ? "" : "damaged")) << bit;
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
    }
    bytes.emplace_back();
    EXPECT_TRUE(IsRefused(bytes, "damaged"));
}

// Pitfall 34.
TEST(FxFile, OtherFilesAreToldApart)
{
    Bytes newer = fx::WriteEffect(MakeSmallEffect());
    newer[8] = std::byte{7};
    EXPECT_TRUE(IsRefused(newer, "format version 7, which is newer than version 1"));

    using namespace std::string_view_literals;
    const auto bytesOf = [](std::string_view text) { return std::as_bytes(std::span(text)); };
    EXPECT_TRUE(IsRefused(bytesOf(WriteSource({"\xEF\xBB\xBF"})), "source text"));
    EXPECT_TRUE(IsRefused(bytesOf("\1\0\0\0\1\0\0\0\4\0\0\0v_Ab\1\0\0\0"sv), "Wild Magic"));
    EXPECT_TRUE(IsRefused(bytesOf("\x89PNG\r\n\x1A\n"), "not a compiled effect"));
}

TEST(FxFile, WhatIsOutOfRangeIsRefused)
{
    using Effect = fx::EffectDescription;
    const std::initializer_list<void (*)(Effect&)> damages{
        [](Effect& e) { e.materialSlots = 1025; },
        [](Effect& e) { e.constants[0].offset = 1; },
        [](Effect& e) { e.constants[0].offset = 0xFFFFFFFF; },
        [](Effect& e) { e.constants[0].group = fx::ConstantGroup::View; },
        [](Effect& e) { e.constants[0].fields[0].columns = 0; },
        [](Effect& e) { e.constants[0].defaultValue.pop_back(); },
        [](Effect& e) { e.constants[1].fields.clear(); },
        [](Effect& e) { e.constants[1].fields[0].offset = 1; },
        [](Effect& e) { e.constants[1].defaultValue = {1}; },
        [](Effect& e) { e.options[0].scalar = fx::Scalar{4}; },
        [](Effect& e) { e.samplers[0].state.wrap[2] = Wrap{4}; },
        [](Effect& e) { e.samplers[0].state.anisotropy = 0; },
        [](Effect& e) { e.programs[0].inputs[0].semantic = VertexSemantic{23}; },
        [](Effect& e) { e.programs[0].inputs.resize(12); },
        [](Effect& e) { e.programs[0].samplers = {1}; },
        [](Effect& e) { e.programs[0].blockConstants = {1}; },
        [](Effect& e) { e.programs[0].objectConstants[0].constant = 3; },
        [](Effect& e) { e.programs[0].objectConstants[0].offset = 11; },
        [](Effect& e) { e.programs[0].objectConstants[0].offset = 15; },
        [](Effect& e) { e.programs[0].objectConstants[1].offset = 16; },
        [](Effect& e) { e.programs[0].objectConstants[1].offset = 24; },
        [](Effect& e) { e.programs[0].objectConstants[1].replacedBit = 3; },
        [](Effect& e) { e.programs[0].recordSlots = 3; },
        [](Effect& e) { e.programs[0].fullRecordSlots = 1U << 30U; },
        [](Effect& e) { e.programs[0].colorOutputs = 9; },
        [](Effect& e) { e.techniques[0].passes[0].program = 9; },
        [](Effect& e) { e.techniques[0].passes[0].weightedProgram = 9; },
        [](Effect& e) { e.techniques[0].depthProgram = 9; },
        [](Effect& e) { e.programs[0].options = {1}; },
        [](Effect& e) { e.techniques[0].passes[0].states.alpha.alpha.target = BlendFactor{13}; },
        [](Effect& e) { e.techniques[0].passes[0].states.stencil.back.onPass = StencilOperation{8}; },
        [](Effect& e) { e.techniques[0].passes.clear(); },
        [](Effect& e) { e.techniques.clear(); },
    };
    for (int index = 0; const auto damage : damages)
    {
        Effect effect = MakeSmallEffect();
        damage(effect);
        EXPECT_TRUE(IsRefused(fx::WriteEffect(effect), "'Small' is not valid")) << index;
        ++index;
    }
}

TEST(FxBuild, EffectsAreBesideTheProgramOrEmbedded)
{
    EXPECT_EQ(fx::ReadEffect(ReadFile(ResolveFile("Tinted.wmfx")), "file").constants.at(0).defaultValue,
              FloatBits({2, 2, 2, 2}));
    EXPECT_EQ(fx::ReadEffect(embedded::Tinted(), "embedded").constants.at(0).defaultValue, FloatBits({3, 3, 3, 3}));
}

#if !defined(_WIN32)
class FxTool : public testing::Test
{
protected:
    /// Runs wmfxcompiler in the folder, with its streams in the files "out" and "err". Returns its exit status.
    [[nodiscard]] int RunTool(std::string_view arguments) const
    {
        const std::string command =
            Format("cd '{}' && '{}' {} >out 2>err", folder.GetPath(), WILDMERE_FXCOMPILER, arguments);
        const int status = std::system(command.c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    [[nodiscard]] std::string Read(const char* name) const
    {
        const Bytes bytes = ReadFile(folder.GetPath() / name);
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    ScratchFolder folder;
};

TEST_F(FxTool, CompilesAndMigrates)
{
    const std::filesystem::path source = folder.Write("2 Tone.fx", WriteSource({"#include \"A.glsl\""}));
    const std::filesystem::path included = folder.Write("In #1/A.glsl", "material ivec2 size = ivec2(W, H);");
    ASSERT_EQ(RunTool("-D W=3 -I 'In #1' -DH=-4 '2 Tone.fx' --depfile=deps"), 0) << Read("err");
    EXPECT_EQ(Read("out") + Read("err"), "");
    EXPECT_TRUE(Contains(Read("deps"), "/2\\ Tone.wmfx: ") && Contains(Read("deps"), "/In\\ \\#1/A.glsl"));

    std::filesystem::remove(source);
    std::filesystem::remove(included);
    ASSERT_EQ(RunTool("'2 Tone.wmfx' -o New.wmfx --embed New.cpp --reflect"), 0) << Read("err");
    EXPECT_EQ(Read("New.wmfx"), Read("2 Tone.wmfx"));
    EXPECT_TRUE(Contains(Read("New.cpp"), "std::span<const std::byte> _2_Tone()"));
    std::string json = Read("out");
    std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_TRUE(Contains(json, R"({"name":"size","group":"material","type":"ivec2")") && Contains(json, "[3,-4]"))
        << json;
}

// Pitfall 25.
TEST_F(FxTool, PrintsWhatTheLibraryThrowsAndKeepsTheOldOutput)
{
    const std::filesystem::path source = folder.Write("A.fx", WriteSource({.pixel = PixelOf("glos")}));
    folder.Write("A.wmfx", "kept");
    EXPECT_EQ(RunTool(Format("'{}'", source)), 1);
    EXPECT_EQ(Read("err"), Format("{}:3: error: 'glos' : undeclared identifier\n", source));
    EXPECT_TRUE(ThrowsError([&] { (void)fx::CompileFile(source); }, {Read("err").substr(0, Read("err").size() - 1)}));
    EXPECT_EQ(Read("A.wmfx"), "kept");
}

TEST_F(FxTool, WrongCalls)
{
    folder.Write("A.fx", WriteSource({}));
    for (const char* arguments : {"", "A.fx B.fx", "A.fx --fast", "A.wmfx -D A=1", "A.fx --reflect --depfile d"})
        EXPECT_EQ(RunTool(arguments), 2) << arguments;
    for (const char* arguments : {"B.fx", "A.fx -o Nowhere/A.wmfx", "A.fx -o ./A.fx", "A.fx --embed A.fx"})
        EXPECT_EQ(RunTool(arguments), 1) << arguments;
    EXPECT_EQ(Read("A.fx"), WriteSource({}));
}
#endif
} // namespace
} // namespace wm::test
