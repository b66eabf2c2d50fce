// The small changes that `convert` makes on the way.
#include "workshop.hpp"

namespace diorama::test {
namespace {

using Edits = Workshop;

TEST_F(Edits, AModelIsScaledThenTurnedThenMovedWithItsKeysAndEffects) {
    scratch.write("m.mdl", model(quad(0, 5, 10, bound_to("0")) + R"(Bone "b" { )" + sliding() +
                                 "}" + emitter("Parent 0, static Speed 10, " + burst(1))));
    const mdx::Model made = converted("m.mdl", "n.mdx", {.edits = {2, {0, 0, 90}, {0, 0, 7}}});
    std::vector<LooseVertex> expected = corners("m.mdl", "Stand", 300ms);
    const auto placed = [](Vec3 at) { return Vec3{-2 * at.y, 2 * at.x, 2 * at.z + 7}; };
    for (LooseVertex& corner : expected) {
        corner.position = placed(corner.position);
    }
    expect_alike(corners("n.mdx", "Stand", 300ms), expected, 0.01F);
    EXPECT_EQ(made.particle_emitters.at(0).speed.value, 20);
    EXPECT_EQ(made.particle_emitters[0].sizes[0], 2);
    EXPECT_THAT(grave_codes("n.mdx"), Not(testing::Contains("node-id")));
}

TEST_F(Edits, ADroppedSequenceTakesItsKeysAndLeavesTheOthersAsTheyWere) {
    scratch.write(
        "m.mdl",
        model(quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { )" +
              track("Translation", "Linear, 0: { 0, 0, 0 }, 1000: { 9, 0, 0 }, 2000: { 0, 4, 0 }") +
              "}" + event("SNDxCRY1", "500, 2500")));
    const mdx::Model made = converted(
        "m.mdl", "n.mdx",
        {.edits = {.renamed_sequences = {{"death", "Decay"}}, .dropped_sequences = {"stand"}}});
    EXPECT_THAT(names_of(made.sequences), ElementsAre("Decay"));
    EXPECT_THAT(made.bones.at(0).node.tracks.translation->times_ms, ElementsAre(2000));
    EXPECT_THAT(made.events.at(0).times_ms, ElementsAre(2500));
    EXPECT_THAT(
        failure(attempt("m.mdl", "o.mdx", {.edits = {.dropped_sequences = {"walk"}}})).advice,
        HasSubstr("Death"));
}

TEST_F(Edits, APathOrAFolderOfTexturesChanges) {
    scratch.write("m.mdl", model(textures({"a.blp", "Old\\b.blp", "Textures\\c.blp"}) + quad(0)));
    const mdx::Model made = converted(
        "m.mdl", "n.mdx",
        {.edits = {.texture_paths = {
                       {"old/", "New/"}, {"", "war3mapImported/"}, {"textures/C.blp", "d.blp"}}}});
    EXPECT_EQ(made.textures.at(0).path.value, "war3mapImported\\a.blp");
    EXPECT_EQ(made.textures.at(1).path.value, "New\\b.blp");
    EXPECT_EQ(made.textures.at(2).path.value, "d.blp");
    EXPECT_EQ(
        failure(attempt("m.mdl", "o.mdx", {.edits = {.texture_paths = {{"z.blp", "y.blp"}}}})).code,
        "unknown-texture");
    EXPECT_EQ(failure(attempt("white.png", "o.blp", {.edits = {.scale = 2}})).blame, Blame::caller);
}

} // namespace
} // namespace diorama::test
