#include "preview/planning.hpp"

#include "support/check.hpp"
#include "support/models.hpp"
#include "support/scratch.hpp"

#include <fmt/core.h>

namespace diorama::preview {
namespace {

using namespace std::chrono_literals;
using namespace test;

const std::string white_material = textures({"white.png"}) + materials({layer("None", 0)});

std::string sparks(std::string_view fields = {}) {
    return fmt::format(
        R"(ParticleEmitter2 "sparks" {{ ObjectId 0, static EmissionRate 50, static Speed 100, LifeSpan 1.5,
        Additive, Head, Time 0.5, Alpha {{ 255, 255, 255 }}, ParticleScaling {{ 5, 5, 5 }}, TextureID 0,
        SegmentColor {{ Color {{ 1, 1, 1 }}, Color {{ 1, 1, 1 }}, Color {{ 1, 1, 1 }}, }} {} }})",
        fields);
}

class Director : public testing::Test {
protected:
    Shot plan(const std::string& blocks, Purpose purpose = Purpose::picture) {
        scratch.write("white.png", png(1, {{255, 255, 255, 255}}));
        scratch.write("black.png", png(1, {{0, 0, 0, 255}}));
        request.input.file = core::text_of(scratch.write(name, mdl(blocks)));
        preview = must(Preview::open(request));
        return must(plan_shot(*preview, purpose));
    }

    /// The height of what the camera sees, at its target.
    static float span_of(const Camera& camera) {
        return 2 * glm::distance(core::to_glm(camera.eye), core::to_glm(camera.target)) *
               std::tan(camera.fov_degrees * core::radians_per_degree / 2);
    }

    Scratch scratch;
    std::string name = "m.mdl";
    Request request;
    std::optional<Preview> preview;
};

TEST_F(Director, FramesTheMeshAndNotItsAuthoredExtent) {
    const Shot made = plan(
        R"(Model "m" { MinimumExtent { 900, 900, 900 }, MaximumExtent { 9000, 9000, 9000 }, })" +
        white_material + quad(0, 300));
    EXPECT_NEAR(made.camera.target.x, 300, 3);
    EXPECT_NEAR(span_of(made.camera), 26, 4);
}

TEST_F(Director, LeavesOutWhatIsHiddenOrAddsNothing) {
    const Shot made =
        plan(textures({"white.png", "black.png"}) +
             materials({layer("None", 0), layer("Additive", 1)}) + quad(0) + quad(1, 0, 2000) +
             quad(0, 0, 3000) + "GeosetAnim { GeosetId 2, static Alpha 0, }");
    EXPECT_NEAR(span_of(made.camera), 26, 4);
}

TEST_F(Director, LeavesOutASpeckThatIsParkedFarAway) {
    EXPECT_NEAR(span_of(plan(white_material + quad(0) + quad(0, -5000, 0.5F)).camera), 26, 4);
}

TEST_F(Director, FramesEffectsToo) {
    const Shot made = plan(white_material + quad(0) + sparks());
    EXPECT_NEAR(made.camera.target.z, 75, 15);
    EXPECT_NEAR(span_of(made.camera), 200, 30);
}

TEST_F(Director, LeavesOutSparksThatFlyFarFromAFigure) {
    const Shot made = plan(white_material + quad(0, 0, 20) +
                           sparks("static Speed 400, ParticleScaling { 0.6, 0.6, 0.6 },"));
    EXPECT_LT(span_of(made.camera), 80);
}

TEST_F(Director, LeavesOutTheGlowUnderAFigureButNotOneAlone) {
    const std::string paints =
        textures({"white.png"}) +
        materials({layer("None", 0), layer("Additive", 0, "static Alpha 0.1,")});
    const std::string glow = quad(1, -10, 30, bound_to("0"));
    const std::string laid_flat =
        R"(Bone "b" { ObjectId 0, Rotation 1 { Linear, 0: { 0, -0.7071, 0, 0.7071 }, } }
           Bone "still" { ObjectId 1, } PivotPoints 2 { { 0, 0, 0 }, { 0, 0, 0 }, })";
    EXPECT_NEAR(span_of(plan(paints + glow + quad(0, 0, 10, bound_to("1")) + laid_flat).camera), 26,
                4);
    EXPECT_GT(span_of(plan(paints + glow + laid_flat).camera), 60);
}

TEST_F(Director, PortraitFileIsSeenThroughItsCameraInAnySequence) {
    const std::string face =
        white_material + quad(0) +
        R"(Camera "face" { Position { 40, 0, 0 }, FieldOfView 1, NearClip 1, FarClip 100, })";
    const std::string both = R"(Sequences 2 { Anim "Stand" { Interval { 0, 1000 }, }
                                              Anim "Portrait" { Interval { 2000, 3000 }, } })";
    EXPECT_FALSE(plan(both + face).own_camera);
    name = "Imp_Portrait.mdl";
    EXPECT_EQ(plan(both + face).setup.sequence, 1U);
    EXPECT_EQ(plan(face).own_camera, "0");
    EXPECT_FALSE(plan(white_material + quad(0)).own_camera);
}

TEST_F(Director, LooksAtTheSideThatShows) {
    const Shot made = plan(white_material + quad(0, 0, 10, bound_to("0")) +
                           R"(Bone "b" { ObjectId 0, Rotation 1 { Linear, 0: { 0, 0, 1, 0 }, } })");
    EXPECT_LT(made.camera.eye.x, -10);
}

TEST_F(Director, PrefersStandWhereverItIsListed) {
    const Shot made = plan(
        R"(Sequences 3 { Anim "Death" { Interval { 0, 900 }, } Anim "Stand Ready" { Interval { 1000, 1900 }, }
                              Anim "Stand - 1" { Interval { 2000, 2900 }, } })" +
        white_material + quad(0));
    EXPECT_EQ(made.setup.sequence, 2U);
}

TEST_F(Director, FindsTheSequenceAndMomentAtWhichTheModelShows) {
    const Shot made =
        plan(white_material + quad(0) +
             "GeosetAnim { GeosetId 0, Alpha 4 { DontInterp, 0: 0, 2000: 0, 2600: 1, 2800: 0, } }");
    EXPECT_EQ(made.setup.sequence, 1U);
    EXPECT_THAT(made.start, testing::AllOf(testing::Ge(600ms), testing::Lt(800ms)));
}

TEST_F(Director, ShowsAPortraitThroughItsCamera) {
    const Shot made = plan(R"(Sequences 1 { Anim "Portrait" { Interval { 0, 900 }, } }
        Camera "c" { Position { 77, 0, 5 }, FieldOfView 0.7, Target { Position { 0, 0, 5 }, } })" +
                           white_material + quad(0));
    EXPECT_EQ(made.camera.eye, (Vec3{77, 0, 5}));
}

TEST_F(Director, LoopingClipIsOnePassWithItsParticlesAlreadyFlowing) {
    request.play.sequence = "stand";
    const Shot made = plan(white_material + sparks(), Purpose::clip);
    EXPECT_EQ(made.start, 2s);
    EXPECT_EQ(made.duration, 1s);
    preview->start(made.setup);
    preview->skip_to(made.start);
    EXPECT_NEAR(static_cast<double>(preview->stage().census().particles), 75, 1);
}

TEST_F(Director, ClipThatPlaysOnceWaitsForItsEffects) {
    request.play.sequence = "death";
    const Shot made = plan(white_material + sparks(), Purpose::clip);
    EXPECT_EQ(made.start, 0s);
    EXPECT_THAT(made.duration, testing::AllOf(testing::Ge(2480ms), testing::Le(2600ms)));
}

TEST_F(Director, TurntableTakesWholeLoopsToGoRoundOnce) {
    request.picture.turntable = true;
    const Shot made = plan(white_material + quad(0), Purpose::clip);
    EXPECT_EQ(made.duration, 4s);
    preview->start(made.setup);
    preview->skip_to(2s);
    EXPECT_NEAR(camera_now(*preview, made).eye.x, -made.camera.eye.x, 0.1);
}

TEST_F(Director, CopiesStandApartEachAtItsOwnPhase) {
    request.play.copies = 4;
    const Shot made = plan(
        white_material + quad(0, 0, 10, bound_to("0")) +
        R"(Bone "b" { ObjectId 0, Translation 2 { Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 5 }, } })");
    preview->start(made.setup);
    const View& view = preview->frame(made.camera).views[0];
    std::set<float> heights;
    std::set<std::pair<float, float>> places;
    for (const Item& item : view.items(Pass::solid)) {
        const Vec3 corner = triangle(view, item, 0)[0].position;
        heights.insert(corner.z);
        places.emplace(corner.x, corner.y);
    }
    EXPECT_EQ(heights.size(), 4U);
    EXPECT_EQ(places.size(), 4U);
    EXPECT_GT(made.setup.spacing, 20);
}

} // namespace
} // namespace diorama::preview
