#include "Facts.h"
#include "Samples.h"
#include "Support/TestSupport.h"

#include <Wildmere/Core/InputOutput/FileHeader.h>

#include <algorithm>
#include <chrono>
#include <clocale>
#include <random>
#include <set>

namespace wm::test
{
namespace
{
/// Gives the header the checksum of what now follows it.
void Reseal(std::span<std::byte> file)
{
    using detail::FileHeader;
    const FileHeader header = FileHeader::Describe(detail::FileKind::Objects, {file.subspan(FileHeader::msBytes)});
    std::ranges::copy(header.Write(), file.begin());
}

void ReplaceText(std::span<std::byte> file, std::string_view old, std::string_view replacement)
{
    const auto found = std::ranges::search(file, std::as_bytes(std::span(old)));
    ASSERT_EQ(found.size(), replacement.size());
    std::ranges::copy(std::as_bytes(std::span(replacement)), found.begin());
    Reseal(file);
}

/// Those that no sample of that very class has changed. A part, with all of its facts, counts as one.
std::set<std::string> ListUnchangedSettings(const Rtti& type, std::span<const ObjectPtr> samples)
{
    const auto getSetting = [](const std::string& path) { return path.substr(0, path.find('/')); };
    Facts defaults = ListFacts(*type.create());
    std::set<std::string> unchanged;
    for (const auto& [path, value] : defaults)
        unchanged.insert(getSetting(path));
    for (const ObjectPtr& sample : samples)
    {
        for (const auto& [path, value] : &sample->GetType() == &type ? ListFacts(*sample) : Facts())
        {
            if (path == "class" || value != defaults[path])
                unchanged.erase(getSetting(path));
        }
    }
    return unchanged;
}

// Pitfall 34. A new class, or a new setting, goes in Samples.cpp and Facts.cpp.
TEST(RoundTrip, EveryRegisteredClassHasASampleAndEverySettingIsChangedInOne)
{
    RegisterGraphicsClasses();
    const std::vector<ObjectPtr> samples = MakeSamples();
    int classes = 0;
    for (const Rtti* type : ListRegisteredClasses())
    {
        if (type->create == nullptr || FindClass(Format("wm.{}", type->name)) != type)
            continue;
        ++classes;
        EXPECT_EQ(ListUnchangedSettings(*type, samples), std::set<std::string>()) << type->name;
    }
    EXPECT_GT(classes, 50);
}

TEST(RoundTrip, EverySampleSurvivesAFileAndAClone)
{
    for (const ObjectPtr& sample : MakeSamples())
    {
        const Facts facts = ListFacts(*sample);
        EXPECT_EQ(ListFacts(*SaveAndLoad(sample)), facts);
        EXPECT_EQ(ListFacts(*Clone(sample, CloneDepth::Everything)), facts);
    }
}

TEST(RoundTrip, AnEffectKeepsAllOfItsDescription)
{
    const VisualEffectPtr effect = LoadPainted();
    EXPECT_EQ(SaveAndLoad(effect)->GetDescription(), effect->GetDescription());
}

TEST(RoundTrip, TheBytesAreTheSameWhenMadeAgainOrLoadedAndSaved)
{
    const std::vector<ObjectPtr> first = MakeSamples();
    const std::vector<std::byte> bytes = SaveObjects(first);
    EXPECT_EQ(SaveObjects(MakeSamples()), bytes);
    EXPECT_EQ(SaveObjects(LoadObjects(bytes)), bytes);
}

TEST(RoundTrip, Pitfall6TheLocaleChangesNoByte)
{
    struct DecimalComma : std::numpunct<char>
    {
        [[nodiscard]] char do_decimal_point() const override { return ','; }
        [[nodiscard]] std::string do_grouping() const override { return "\1"; }
    };
    const auto convert = [] {
        const std::string_view obj = "v 0.5 1.25 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
        std::vector<ObjectPtr> objects = MakeSamples();
        objects.push_back(LoadScene(std::as_bytes(std::span(obj)), "A.obj"));
        return SaveObjects(objects);
    };
    const std::vector<std::byte> plain = convert();

    const std::locale before = std::locale::global(std::locale(std::locale(), new DecimalComma));
    const std::string beforeInC = std::setlocale(LC_NUMERIC, nullptr);
    std::setlocale(LC_NUMERIC, "de_DE.UTF-8"); // where it is installed
    EXPECT_EQ(convert(), plain);
    EXPECT_EQ(std::use_facet<std::numpunct<char>>(std::locale::global(before)).decimal_point(), ',');
    std::setlocale(LC_NUMERIC, beforeInC.c_str());
}

TEST(RoundTrip, WhatWasSharedStillIs)
{
    const auto light = Make<Light>();
    const auto scene = Make<Node>();
    const VisualPtr panel = MakePanel(LoadPainted(), MakeQuarters());
    panel->GetEffectInstance()->SetConstant("tint", Make<LightDiffuseConstant>(light));
    for (const SpatialPtr& child : std::vector<SpatialPtr>{panel, Clone(panel), Make<LightNode>(light)})
        scene->AttachChild(child);

    const NodePtr loaded = SaveAndLoad(scene);
    const auto& first = dynamic_cast<Visual&>(*loaded->GetChildren()[0]);
    const auto& second = dynamic_cast<Visual&>(*loaded->GetChildren()[1]);
    EXPECT_EQ(first.GetParent(), loaded.get());
    EXPECT_EQ(first.GetGeometry(), second.GetGeometry());
    EXPECT_EQ(first.GetEffectInstance(), second.GetEffectInstance());
    EXPECT_EQ(dynamic_cast<LightConstant&>(*first.GetEffectInstance()->GetConstant("tint")).GetLight(),
              dynamic_cast<LightNode&>(*loaded->GetChildren()[2]).GetLight());
}

TEST(RoundTrip, AStockEffectIsNamedUnlessItWasChanged)
{
    const VisualEffectInstancePtr instance = MetallicRoughnessEffect::CreateInstance();
    VisualEffect& stock = *instance->GetEffect();
    EXPECT_LT(SaveObjects(std::vector<ObjectPtr>{instance}).size(), 4000U);
    EXPECT_EQ(SaveAndLoad(instance)->GetEffect().get(), &stock);

    stock.GetStates().stencil.reference = 9;
    const VisualEffectPtr copy = SaveAndLoad(instance)->GetEffect();
    stock.GetStates().stencil.reference = 0;
    EXPECT_EQ(copy->GetStates().stencil.reference, 9);
}

TEST(RoundTrip, AConstantOfAnUnknownClassGivesWayToTheEffectsDefault)
{
    const VisualEffectInstancePtr instance = LoadPainted()->CreateInstance();
    instance->SetConstant("gain", Make<TimeConstant>());
    std::vector<std::byte> file = SaveObjects(std::vector<ObjectPtr>{instance});
    ReplaceText(file, "wm.TimeConstant", "Game.WindyGusts");

    std::vector<std::string> report;
    const auto loaded = std::dynamic_pointer_cast<VisualEffectInstance>(LoadObjects(file, {.report = &report}).at(0));
    EXPECT_EQ(loaded->GetConstant("gain")->Get<float>(), 1.0f);
    ASSERT_EQ(report.size(), 1U);
    EXPECT_NE(report[0].find("Game.WindyGusts"), std::string::npos) << report[0];
}

TEST(RoundTrip, AnInstanceOutlastsChangesToItsEffectAndAServerNeedsNone)
{
    RegisterGraphicsClasses();
    ResourceManager resources;
    const VisualEffectPtr effect = LoadPainted();
    resources.Add("Effects", "Painted", effect, Roles::Client | Roles::Editor);
    const VisualEffectInstancePtr instance = effect->CreateInstance();
    instance->SetTechnique("BothSides");
    instance->SetConstant("gain", 2.0f);
    OutStream out(Roles::All, &resources);
    out.Insert(instance);
    const std::vector<std::byte> saved = out.SaveToMemory();

    std::vector<std::string> report;
    InStream server({.roles = Roles::Server, .report = &report}, &resources);
    server.Load(saved, "Level.wmof");
    EXPECT_EQ(server.GetObjectAt<VisualEffectInstance>(0)->GetEffect(), nullptr);
    EXPECT_EQ(report, std::vector<std::string>());

    fx::EffectDescription changed = effect->GetDescription();
    changed.techniques.pop_back();
    changed.options[0].name = "reversed";
    resources.Add("Effects", "Painted", Make<VisualEffect>(changed));
    InStream client({.report = &report}, &resources);
    client.Load(saved, "Level.wmof");
    const auto loaded = client.GetObjectAt<VisualEffectInstance>(0);
    EXPECT_EQ(loaded->GetTechnique().name, "Front");
    EXPECT_EQ(loaded->GetConstant("gain")->Get<float>(), 2.0f);
    EXPECT_EQ(report, (std::vector<std::string>{
                          "Level.wmof: 'swapped' is dropped, as the effect 'Painted' does not declare it",
                          "Level.wmof: the effect 'Painted' has no technique 'BothSides', so its first is used"}));
}

TEST(RoundTrip, TransformsAndDurationsAreValues)
{
    HMatrix shear;
    shear(0, 1) = 0.5f;
    std::tuple saved{Transform({1.0f, 2.0f, 3.0f}, {0.5f, 0.5f, 0.5f, 0.5f}, {4.0f, 5.0f, 6.0f}), Transform(shear),
                     std::chrono::duration<std::int32_t>(7)};
    ByteWriter writer;
    writer(saved);
    EXPECT_EQ(writer.GetBytes().size(), (1 + 10 * 4) + (1 + 16 * 4) + 4U);
    decltype(saved) loaded;
    ByteReader{writer.GetBytes()}(loaded);
    const auto& [plain, general, duration] = loaded;
    EXPECT_TRUE(plain.GetMatrix() == std::get<0>(saved).GetMatrix() && !plain.IsGeneral());
    EXPECT_TRUE(general.GetMatrix() == shear && general.IsGeneral());
    EXPECT_EQ(duration.count(), 7);
}

TEST(RoundTrip, DiscardedDataIsNotSavedAsIfItWereWhole)
{
    const auto texture = MakeQuarters();
    texture->SetName("Gone");
    texture->DiscardData();
    EXPECT_TRUE(ThrowsError([&] { SaveAndLoad(texture); }, {"'Gone'", "discarded"}));
}

TEST(RoundTrip, ATreeTenThousandDeep)
{
    const auto root = Make<Node>();
    Node* last = root.get();
    for (int depth = 0; depth < 10'000; ++depth)
    {
        const auto child = Make<Node>();
        child->SetTranslate({1.0f, 0.0f, 0.0f});
        std::exchange(last, child.get())->AttachChild(child);
    }
    last->SetName("Leaf");
    const NodePtr loaded = SaveAndLoad(root);
    loaded->Update();
    EXPECT_EQ(loaded->GetObjectByName<Node>("Leaf")->GetWorldTransform().GetTranslate().x, 10'000.0f);
}

// As a faulty writer would make them: the checksum catches none of this.
TEST(RoundTrip, AChangedFileWithARightChecksumIsRefusedOrSafeToUse)
{
    std::vector<ObjectPtr> samples = MakeSamples();
    std::mt19937 random(1);
    const LogCatcher log;
    const MemoryTracker tracker;
    int refused = 0;
    int accepted = 0;
    for (int round = 0; round < 6000; ++round)
    {
        std::vector<std::byte> file = SaveObjects(std::span(samples).subspan(random() % samples.size(), 1));
        // An effect's code, which is most of the file, is not looked into.
        const std::size_t body = file.size() - detail::FileHeader::msBytes;
        const std::size_t place = random() % std::min<std::size_t>(body, 1500);
        file[random() % 2 == 0 ? detail::FileHeader::msBytes + place : file.size() - 1 - place] ^=
            static_cast<std::byte>(random() % 2 == 0 ? 1U << random() % 8 : 1 + random() % 255);
        Reseal(file);
        const auto use = [&] {
            for (const ObjectPtr& object : LoadObjects(file))
            {
                if (const auto spatial = std::dynamic_pointer_cast<Spatial>(object))
                    spatial->Update(1.0);
                if (object)
                    ListFacts(*Clone(object, CloneDepth::Everything));
            }
        };
        ++(ThrowsError(use, {}) ? refused : accepted);
    }
    EXPECT_GT(refused, 1000);
    EXPECT_GT(accepted, 1000);
    EXPECT_LT(tracker.GetUsage().peakBytes, 1U << 20U);
    EXPECT_EQ(tracker.GetUsage().bytes, 0U);
}
} // namespace
} // namespace wm::test
