// Warcraft models that leave as glTF and come back.
#include "core/random.hpp"
#include "image/blp1.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

class ThroughGltf : public Workshop {
protected:
    void leave(const std::string& blocks, const ConvertOptions& options = {}) {
        scratch.write("m.mdl", model(blocks));
        must(attempt("m.mdl", "m.gltf", options));
    }

    Json json() const { return Json::parse(scratch.read("m.gltf")); }
    mdx::Model come_back() { return converted("m.gltf", "back/m.mdx"); }

    void expect_same_poses() {
        for (const char* sequence : {"Stand", "Death"}) {
            for (const Time time : {0ms, 130ms, 499ms, 501ms, 870ms}) {
                SCOPED_TRACE(fmt::format("{} at {}", sequence, time.count()));
                expect_alike(corners("back/m.mdx", sequence, time),
                             corners("m.mdl", sequence, time));
            }
        }
    }
};

Json& named(Json& list, const std::string& name) {
    return *std::ranges::find_if(list,
                                 [&](const Json& one) { return one.value("name", "") == name; });
}

void strip_extras(Json& json) {
    if (json.is_object()) {
        json.erase("extras");
    }
    if (json.is_structured()) {
        std::ranges::for_each(json, strip_extras);
    }
}

/// Each kind of interpolation, a global sequence, a node that inherits no rotation, a mirror and a
/// geoset that hides.
std::string acrobat() {
    return "GlobalSequences 1 { Duration 300, }" + quad(0, 0, 10, bound_to("1")) +
           quad(0, 5, 10, bound_to("2, 3, 3")) + quad(0, 9, 10, bound_to("0, 1, 2, 3, 4")) +
           "GeosetAnim { GeosetId 1, " + track("Alpha", "DontInterp, 0: 1, 500: 0, 2000: 0") + R"(}
        Bone "a" { Scaling 2 { Linear, 0: { 1, 1, 1 }, 1000: { 2, 0.5, -1 }, }
                   Translation 2 { Hermite, 0: { 0, 0, 0 }, InTan { 0, 0, 0 }, OutTan { 0, 90, 0 },
                                   1000: { 0, 0, 9 }, InTan { 40, 0, 0 }, OutTan { 0, 0, 0 }, } }
        Bone "b" { Parent 0, Rotation 2 { Linear, 0: { 0, 0, 0, 1 }, 1000: { 0.5, 0.5, 0.5, 0.5 }, }
                   Translation 2 { DontInterp, 2000: { 1, 0, 0 }, 2500: { 0, 7, 0 }, } }
        Bone "c" { Parent 1, Translation 2 { Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 300: { 9, 0, 30 }, } }
        Bone "d" { Parent 4, DontInherit { Rotation }, }
        Bone "e" { Rotation 2 { Bezier, 0: { 0, 0, 0, 1 }, InTan { 0, 0, 0, 1 }, OutTan { 0.6, 0, 0, 0.8 },
                                1000: { 0, 0, 0.6, 0.8 }, InTan { 0, 0.6, 0, 0.8 }, OutTan { 0, 0, 0, 1 }, } }
        PivotPoints 5 { { 1, 2, 3 }, { 0, 9, 0 }, { 0, 0, 20 }, { 5, 5, 5 }, { -7, 0, 0 }, })";
}

TEST_F(ThroughGltf, PosesAreKeptWithEitherSkeletonAndWithNoExtras) {
    for (const bool editable : {false, true}) {
        leave(acrobat(), {.editable = editable});
        EXPECT_EQ(json()["skins"][0]["joints"].size() == 5, editable);
        const mdx::Model back = come_back();
        EXPECT_EQ(back.bones.size(), 5);
        EXPECT_THAT(back.helpers, IsEmpty());
        EXPECT_THAT(back.global_sequences_ms, ElementsAre(300));
        expect_same_poses();
    }
    leave(acrobat());
    edit("m.gltf", strip_extras);
    come_back();
    // The two geosets that never hide have become one.
    std::vector<LooseVertex> expected = corners("m.mdl", "Stand", 130ms);
    std::rotate(expected.begin() + 6, expected.begin() + 12, expected.end());
    expect_alike(corners("back/m.mdx", "Stand", 130ms), expected);
}

TEST_F(ThroughGltf, ANewClipHidesWhatStandHides) {
    leave(quad(0, 0, 10) + quad(0, 5, 10) + "GeosetAnim { GeosetId 1, " +
              track("Alpha", "DontInterp, 0: 0, 2000: 1") + "}",
          {.editable = true});
    edit("m.gltf", [](Json& file) {
        file["animations"].push_back(Json(file["animations"][0]));
        file["animations"].back()["name"] = "Spell";
    });
    come_back();
    EXPECT_EQ(corners("back/m.mdx", "Spell", 10ms).size(), 6);
}

TEST_F(ThroughGltf, AnArrayIsAListAndAGapInTheTexturesIsAnError) {
    leave(emitter(""));
    const auto set = [&](const std::string& kind, const std::string& key, const Json& value) {
        edit("m.gltf", [&](Json& file) {
            for (Json& node : file["nodes"]) {
                if (node.contains("extras") && node["extras"].value("mdx", "") == kind) {
                    node["extras"][key] = value;
                }
            }
        });
    };
    set("ParticleEmitter2", "mdx.Alpha", {1, 2, 3});
    set("ParticleEmitter2", "mdx.speed", 9);
    EXPECT_THAT(come_back().particle_emitters.at(0).alphas, ElementsAre(1, 2, 3));
    EXPECT_THAT(said, HasSubstr("mdx.speed"));
    set("Model", "mdx.Bitmap 2", R"({ Image "b.blp", })");
    EXPECT_THAT(attempt("m.gltf", "gap/m.mdx").error().message, HasSubstr("no mdx.Bitmap 1"));
}

TEST_F(ThroughGltf, KeysStayKeys) {
    leave(acrobat());
    const Json file = json();
    std::multiset<std::pair<std::string, int>> samplers;
    for (const Json& animation : file["animations"]) {
        for (const Json& one : animation["samplers"]) {
            samplers.emplace(one["interpolation"],
                             file["accessors"][one["input"].get<int>()]["count"]);
        }
    }
    EXPECT_EQ(samplers.count({"CUBICSPLINE", 2}), 1);
    EXPECT_GE(samplers.count({"LINEAR", 2}), 4); // The two lengths, the scale and the rotation.
    EXPECT_GE(samplers.count({"STEP", 3}), 1);
    EXPECT_THAT(said, HasSubstr("sampled, within"));
    const mdx::Model back = come_back();
    const auto b =
        std::ranges::find(back.bones, "b", [](auto& bone) { return bone.node.name.value; });
    EXPECT_EQ(b->node.tracks.rotation->values.size(), 2);
    EXPECT_EQ(b->node.tracks.translation->interpolation, mdx::Interpolation::step);
}

TEST_F(ThroughGltf, RandomSkeletonsKeepTheirPoses) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        core::Random random = core::Random{}.keyed(seed);
        const auto vector = [&](float size) {
            return fmt::format("{}, {}, {}", size * random.signed_unit(),
                               size * random.signed_unit(), size * random.signed_unit());
        };
        std::string blocks = quad(0, 0, 10, bound_to("3")) + quad(0, 4, 10, bound_to("1, 2"));
        for (int bone = 0; bone < 4; ++bone) {
            const auto turn = [&] {
                const glm::vec4 q = glm::normalize(
                    glm::vec4{random.signed_unit(), random.signed_unit(), random.signed_unit(), 1});
                return fmt::format("{{ {}, {}, {}, {} }}", q.x, q.y, q.z, q.w);
            };
            blocks +=
                fmt::format(R"(Bone "b{}" {{ Parent {}, )", bone, bone - 1) +
                track("Translation", fmt::format("Linear, 0: {{ {} }}, {}: {{ {} }}", vector(9),
                                                 100 + random.next() % 800, vector(9))) +
                track("Rotation", fmt::format("Linear, 0: {}, 700: {}, 2000: {}, 3000: {}", turn(),
                                              turn(), turn(), turn())) +
                "}";
        }
        leave(blocks + fmt::format("PivotPoints 4 {{ {{ {} }}, {{ {} }}, {{ {} }}, {{ {} }} }}",
                                   vector(20), vector(20), vector(20), vector(20)));
        come_back();
        expect_same_poses();
    }
}

TEST_F(ThroughGltf, EffectsAndEventsPlayAsBeforeEvenWhenTheClipsAreShuffled) {
    for (const auto& [path, bytes] : busy_files()) {
        scratch.write(path, bytes);
    }
    leave(busy_blocks());
    edit("m.gltf", [](Json& json) { std::swap(json["animations"][0], json["animations"][1]); });
    const mdx::Model back = come_back();
    EXPECT_THAT(names_of(back.sequences), ElementsAre("Stand", "Death"));
    EXPECT_EQ(back.sequences[1].flags, mdx::Sequence::plays_once);
    EXPECT_EQ(back.blend_time_ms, 150);
    EXPECT_EQ(back.model_emitters.at(0).path.value, "boom.mdl");
    EXPECT_EQ(back.ribbon_emitters.at(0).rate, 23);
    EXPECT_EQ(back.particle_emitters.at(0).parts, mdx::ParticleParts::both);
    for (const char* sequence : {"Stand", "Death"}) {
        Playing before = play("m.mdl");
        Playing after = play("back/m.mdx");
        EXPECT_EQ(after.play(sequence).at(700ms).fired(), before.play(sequence).at(700ms).fired());
        EXPECT_EQ(after.sprites().size(), before.sprites().size());
    }
}

TEST_F(ThroughGltf, LightsCamerasAndAnimatedMaterialsUseTheExtensions) {
    leave("TextureAnims 1 { TVertexAnim { " +
          track("Translation", "Linear, 0: { 0, 0, 0 }, 1000: { 1, 0, 0 }") + "} }" +
          materials({layer("Blend", 0,
                           "TVertexAnimId 0, " + track("Alpha", "Linear, 0: 1, 1000: 0.25"))}) +
          quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { Billboarded, }
          Light "lamp" { Omnidirectional, static Color { 0, 0, 1 }, static AttenuationEnd 200, )" +
          track("Intensity", "Linear, 0: 2, 1000: 4") + R"(}
          Camera "eye" { Position { 90, 0, 5 }, FieldOfView 0.8, FarClip 900, NearClip 8, Target { Position { 0, 0, 5 }, } })");
    EXPECT_EQ(said, "");
    EXPECT_THAT(json()["extensionsUsed"],
                testing::IsSupersetOf(
                    {"KHR_animation_pointer", "KHR_lights_punctual", "KHR_texture_transform"}));
    EXPECT_FALSE(json()["animations"][0]["channels"].back()["target"].contains("node"));
    for (const bool is_bare : {false, true}) {
        if (is_bare) {
            edit("m.gltf", strip_extras);
        }
        const mdx::Model back = converted("m.gltf", is_bare ? "bare/m.mdx" : "back/m.mdx");
        const mdx::Layer& layer = back.materials.at(0).layers.at(0);
        EXPECT_NEAR(layer.alpha.track->values.at(1), 0.25F, 0.01F);
        EXPECT_NEAR(back.texture_animations.at(layer.texture_animation).translation->values.at(1).x,
                    1, 0.01F);
        ASSERT_EQ(back.lights.size(), 1);
        EXPECT_NEAR(back.lights[0].intensity.track->values.at(1), 4, 0.01F);
        EXPECT_TRUE(near(core::plain(back.lights[0].color.value), {1, 0, 0}));
        ASSERT_EQ(back.cameras.size(), 1);
        EXPECT_TRUE(near(core::plain(back.cameras[0].eye), {90, 0, 5}));
        EXPECT_NEAR(back.cameras[0].field_of_view, 0.8F, 0.01F);
        EXPECT_EQ((back.bones.at(0).node.flags & mdx::Node::billboard) == 0, is_bare);
    }
}

TEST_F(ThroughGltf, APropertyCanBeEditedAndAWrongOneIsNamed) {
    leave(emitter("static Speed 50, static EmissionRate 3,"));
    const auto set = [this](const char* key, const Json& value) {
        edit("m.gltf", [&](Json& json) { json["nodes"][1]["extras"][key] = value; });
    };
    EXPECT_EQ(json()["nodes"][1]["extras"]["mdx.Speed"], 50);
    set("mdx.Speed", 75.5);
    set("mdx.Visibility", "{ DontInterp, 0: 1, 2000: 0 }");
    const mdx::ParticleEmitter back = come_back().particle_emitters.at(0);
    EXPECT_EQ(back.speed.value, 75.5F);
    EXPECT_THAT(back.visibility->values, ElementsAre(1, 0));
    set("mdx.Sped", 1);
    come_back();
    EXPECT_THAT(said, HasSubstr("the property mdx.Sped of"));
    set("mdx.Rows", "many");
    EXPECT_THAT(failure(attempt("m.gltf", "back/m.mdx")).message,
                HasSubstr("the property mdx.Rows of"));
}

TEST_F(ThroughGltf, TeamColourComesBackUnderItsOwnSkinUnlessThatWasRepainted) {
    const Image skin{8, 8, core::Bytes(std::size_t{8} * 8 * 4, 100)};
    scratch.write("Units/\xB1\xDF%20.blp", must(image::encode_blp1(skin, "")));
    leave(
        "Textures 2 { Bitmap { ReplaceableId 1, } Bitmap { Image \"Units\\\xB1\xDF%20.blp\", } }" +
        materials({layer("None", 0) + layer("Blend", 1)}) + quad(0));
    const mdx::Model back = come_back();
    EXPECT_EQ(back.textures.at(0).replaceable_id, 1);
    EXPECT_EQ(back.textures.at(1).path.value, "Units\\\xB1\xDF%20.blp");
    EXPECT_TRUE(near(pixel(must(image::decode(scratch.read(written.at(1)), "")), 3, 3),
                     {100, 100, 100, 100}));

    scratch.write("new.png", png(1, {green}));
    edit("m.gltf", [](Json& json) { json["images"][0] = {{"uri", "new.png"}}; });
    const mdx::Model repainted = come_back();
    const mdx::Layer& upper = repainted.materials.at(0).layers.at(1);
    EXPECT_TRUE(near(
        pixel(picture_at("back/" + repainted.textures.at(upper.textures[0].id.value).path.value), 0,
              0),
        {0, 255, 0, 100}));
}

TEST_F(ThroughGltf, SequencesOfOneNameStayApartAndOneWithNoClipIsListed) {
    leave(
        R"(Sequences 3 { Anim "Stand" { Interval { 0, 10 }, } Anim "Stand" { Interval { 20, 50 }, Rarity 3, }
                           Anim "Walk" { Interval { 60, 90 }, MoveSpeed 270, } })" +
        quad(0));
    mdx::Model back = come_back();
    EXPECT_THAT(names_of(back.sequences), ElementsAre("Stand", "Stand", "Walk"));
    EXPECT_EQ(back.sequences[1].rarity, 3);
    EXPECT_EQ(back.sequences[2].move_speed, 270);
    edit("m.gltf", [](Json& json) { named(json["animations"], "Walk")["name"] = "Attack"; });
    EXPECT_THAT(names_of(come_back().sequences), ElementsAre("Stand", "Stand", "Attack"));
    EXPECT_THAT(said, HasSubstr("the sequence \"Walk\""));
}

TEST_F(ThroughGltf, AShortLoopInEndlessClipsIsRefused) {
    std::string blocks = quad(0) + "GlobalSequences 1 { Duration 2, } Sequences 30 {";
    for (int i = 0; i < 30; ++i) {
        blocks += R"(Anim "Stand" { Interval { 0, 1000000000 }, })";
    }
    scratch.write(
        "m.mdl",
        model(blocks + R"(} Bone "b" { )" +
              track("Translation", "Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 2: { 1, 0, 0 }") + "}"));
    EXPECT_EQ(failure(attempt("m.mdl", "m.glb")).code, "too-large");
}

} // namespace
} // namespace diorama::test
