#include "Support/Drawing.h"

namespace wm::test
{
namespace
{
class LiveEffects : public DrawingTest
{
protected:
    std::filesystem::path Save(std::string_view declarations, std::string_view color)
    {
        return folder.Write("Live.fx", Format(R"({}
            vertex Place {{ in vec4 position : POSITION; void main() {{ gl_Position = position; }} }}
            pixel Fill {{ out vec4 color; void main() {{ color = {}; }} }}
            technique First {{ pass {{ vertex = Place; pixel = Fill; colorWrite = none; }} }}
            technique Second {{ pass {{ vertex = Place; pixel = Fill; }} }})",
                                              declarations, color));
    }

    VisualPtr Load(const std::filesystem::path& file)
    {
        VisualPtr pane = MakePane(watcher.Load(file)->CreateInstance());
        pane->GetEffectInstance()->SetTechnique("Second");
        return pane;
    }

    ScratchFolder folder;
    EffectWatcher watcher;
    LogCatcher log;
};

TEST_F(LiveEffects, WhatTheProgramSetIsKeptAndTheRestFollowsTheFile)
{
    const VisualPtr pane = Load(Save("material float a = 1.0, b = 2.0, c = 3.0; option int n = 4; sampler2D map;",
                                     "vec4(a, b, c, n) * texture(map, vec2(0))"));
    const auto half = Make<Texture2D>(TextureFormat::RGBA16F, 1U, 1U);
    half->SetTexel({0.5f, 0.5f, 0.5f, 0.5f}, 0);
    VisualEffectInstance& instance = *pane->GetEffectInstance();
    instance.SetConstant("a", 10.0f);
    instance.SetConstant("c", 30.0f);
    instance.SetOption("n", 40);
    instance.SetTexture("map", half);
    EXPECT_TRUE(IsNear(Probe(*pane), {5, 1, 15, 20}));
    EXPECT_FALSE(watcher.Poll());

    Save("sampler2D other; option float n = 0.0; object float b = 6.0; material vec2 c = vec2(8.0); view float a; "
         "sampler2D map;",
         "vec4(a, b, c.y, n) * texture(map, vec2(0))");
    EXPECT_TRUE(watcher.Poll());
    EXPECT_TRUE(IsNear(Probe(*pane), {5, 3, 4, 20}));
    EXPECT_EQ(instance.GetTechnique().name, "Second");
}

TEST_F(LiveEffects, ValuesAndPointersOutlastEditsThatAreUndone)
{
    const VisualPtr pane = Load(Save("material float a = 1.0, b = 2.0;", "vec4(a, b, 0, 0)"));
    VisualEffectInstance& instance = *pane->GetEffectInstance();
    instance.SetConstant("a", 10.0f);
    const ShaderFloatPtr held = instance.GetConstant("b");
    Save("material float a = 1.0, b = 3.0;", "vec4(a, b, 0, 0)");
    watcher.Poll();
    EXPECT_TRUE(IsNear(Probe(*pane), {10, 3, 0, 0}));
    held->Set(4.0f);
    Save("", "vec4(7.0)");
    watcher.Poll();
    EXPECT_EQ(Probe(*pane).x, 7);

    watcher.Poll();
    EXPECT_TRUE(watcher.Reject("a mesh has no tangents"));
    EXPECT_TRUE(IsNear(Probe(*pane), {10, 4, 0, 0}));
    EXPECT_NE(watcher.GetErrors().find("Live.fx: error: a mesh has no tangents"), std::string::npos);
    EXPECT_TRUE(watcher.Reject("again"));
    EXPECT_FALSE(watcher.Reject("and again"));
}

TEST_F(LiveEffects, Pitfall26IncludesAreWatchedEvenWhileTheyAreMissingOrWrong)
{
    folder.Write("Level.glsl", "const float level = 1.0;");
    const VisualPtr pane = Load(Save("#include \"Level.glsl\"", "vec4(level)"));
    const auto shows = [&](float level, std::string_view error) {
        watcher.Poll();
        EXPECT_EQ(Probe(*pane).x, level);
        EXPECT_EQ(watcher.GetErrors().empty(), error.empty()) << watcher.GetErrors();
        EXPECT_NE(watcher.GetErrors().find(error), std::string::npos) << watcher.GetErrors();
    };
    folder.Write("Level.glsl", "const float level = 2.0;");
    shows(2, "");
    folder.Write("Level.glsl", "const float level = ;");
    shows(2, "Level.glsl:1: error");
    EXPECT_EQ(log.Count("Level.glsl:1"), 1);
    shows(2, "Level.glsl:1: error");
    EXPECT_EQ(log.Count("Level.glsl:1"), 1);
    Save("#include \"New.glsl\"", "vec4(level)");
    shows(2, "cannot find");
    folder.Write("New.glsl", "view float level : Unheard;");
    shows(2, "Unheard");
    std::filesystem::rename(folder.Write("New.glsl~", "const float level = 3.0;"), folder.GetPath() / "New.glsl");
    shows(3, "");
    std::filesystem::remove(folder.GetPath() / "Live.fx");
    shows(3, "Live.fx");
    Save("", "vec4(4.0)");
    shows(4, "");
}
} // namespace
} // namespace wm::test
