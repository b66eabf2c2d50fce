// FBX, and the child process that reads it.
#include "meshes.hpp"
#include "model/import/fbx/read.hpp"
#include "model/import/fbx/transfer.hpp"
#include "support/system.hpp"

#include <csignal>
#include <future>

namespace diorama::importing {
namespace {

/// A triangle 7 inches up, which rises by 10 in a second.
const std::string slab = R"(; FBX 7.4.0 project file
FBXHeaderExtension: { FBXVersion: 7400
}
GlobalSettings: { Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UnitScaleFactor", "double", "Number", "",2.54
} }
Objects: {
  Geometry: 1, "Geometry::", "Mesh" {
    Vertices: *9 { a: 0,0,0,1,0,0,0,1,0 }
    PolygonVertexIndex: *3 { a: 0,1,-3 }
  }
  Model: 2, "Model::Slab", "Mesh" { Properties70: {
    P: "Lcl Translation", "Lcl Translation", "", "A",0,0,7
  } }
  AnimationStack: 3, "AnimStack::Rise", "" {
  }
  AnimationLayer: 4, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 5, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 6, "AnimCurve::", "" {
    KeyTime: *2 { a: 0,46186158000 }
    KeyValueFloat: *2 { a: 7,17 }
  }
}
Connections: {
  C: "OO",2,0
  C: "OO",1,2
  C: "OO",4,3
  C: "OO",5,4
  C: "OP",5,2,"Lcl Translation"
  C: "OP",6,5,"d|Z"
})";

platform::ConfinedRun run_script(const std::string& script, std::string_view input = "") {
    return platform::run_confined({"script", core::as_bytes("#!/bin/sh\n" + script)},
                                  core::as_bytes(input),
                                  {1s, std::size_t{64} << 20, std::size_t{4} << 20});
}

TEST(Fbx, SaysItsUnitsAndUpAxis) {
    const model::Model model = must(read("\xEF\xBB\xBF" + slab)).model;
    EXPECT_EQ(model.up, model::Up::z);
    EXPECT_FLOAT_EQ(model.metres_per_unit.value(), 0.0254F);
    EXPECT_EQ(model.meshes.at(0).name, "Slab");
    EXPECT_EQ(model.meshes[0].surfaces.at(0).vertices[1].position, glm::vec3(1, 0, 7));
}

TEST(Fbx, ItsAnimationsPlay) {
    Shown shown{slab};
    EXPECT_EQ(shown.stage.model(shown.id)->sequences.at(0).name, "Rise");
    shown.stage.advance(500ms);
    EXPECT_NEAR(shown.stage.bounds(shown.id).value().maximum.z, 12, 0.01F);
}

TEST(Fbx, ANodeWithPreAndPostRotationsStartsToMoveFromWhereItRests) {
    std::string turned = slab;
    turned.insert(turned.find(R"(    P: "Lcl Translation")"),
                  R"(P: "PreRotation", "Vector3D", "Vector", "",90,0,0
                     P: "PostRotation", "Vector3D", "Vector", "",0,0,30
)");
    Shown shown{turned};
    const Box moving = shown.stage.bounds(shown.id).value();
    must(shown.stage.play(shown.id, {.sequence = "none"}));
    EXPECT_TRUE(near(moving, shown.stage.bounds(shown.id).value()));
    EXPECT_NEAR(moving.minimum.z, 6.5F, 0.01F);
}

TEST(Fbx, IsReadOnManyThreadsOfAHostThatIgnoresItsChildren) {
#ifdef SIGCHLD
    const auto before = std::signal(SIGCHLD, SIG_IGN);
#endif
    std::array<std::future<Result<MeshFile>>, 4> readings;
    for (auto& reading : readings) {
        reading = std::async(std::launch::async, [] { return read(slab); });
    }
    for (auto& reading : readings) {
        EXPECT_EQ(must(reading.get()).model.meshes.size(), 1);
    }
#ifdef SIGCHLD
    std::signal(SIGCHLD, before);
#endif
}

TEST(Fbx, CutFileIsDamaged) {
    EXPECT_EQ(test::failure(read(slab.substr(0, 400))).code, "mesh-damaged");
}

TEST(Fbx, EachWayOfFailingHasItsOwnError) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    const auto error_of = [](const platform::ConfinedRun& run) {
        return to_string(test::failure(fbx::mesh_from(run, {.name = "m.fbx"}, {})));
    };
    EXPECT_THAT(error_of(run_script("exit 127")), HasSubstr("assimp-absent"));
    EXPECT_THAT(error_of(run_script("echo Diorama FBX; kill -SEGV $$")), HasSubstr("crashed"));
    EXPECT_THAT(error_of(run_script("echo Diorama FBX; while :; do :; done")),
                HasSubstr("seconds"));
    EXPECT_THAT(
        error_of(platform::run_confined({"absent", core::as_bytes("no program")}, {}, {1s})),
        HasSubstr("cannot be started"));
}

TEST(Fbx, NoAnswerOfTheChildCanDoHarm) {
    const platform::ConfinedRun sound =
        platform::run_confined(*fbx::reader_program(), core::as_bytes(slab + '\n'),
                               {10s, std::size_t{1} << 30, std::size_t{1} << 20});
    std::size_t refused = 0;
    for (std::size_t i = 0; i < sound.output.size(); ++i) {
        platform::ConfinedRun run = sound;
        for (const std::uint8_t wrong : {1, 0x7F, 0xFF}) {
            run.output[i] = wrong;
            if (Result<MeshFile> mesh = fbx::mesh_from(run, {}, {})) {
                EXPECT_LE(model::flatten(std::move(mesh->model)).meshes.size(), 1);
            } else {
                ++refused;
            }
        }
        run.output.resize(i);
        EXPECT_FALSE(fbx::mesh_from(run, {}, {}));
    }
    EXPECT_GT(refused, sound.output.size() / 2);
    EXPECT_TRUE(fbx::mesh_from(sound, {}, {}));
}

TEST(ConfinedProgram, IsUnderItsLimitsBeforeItGetsItsInput) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    EXPECT_EQ(core::as_text(run_script("read -r _; ulimit -v; ulimit -t", "\n").output),
              "65536\n1\n");
}

TEST(ConfinedProgram, TakesAndGivesMoreThanAPipeHoldsButNotWithoutEnd) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_sh);
    const std::string much(std::size_t{2} << 20, 'x');
    EXPECT_TRUE(core::as_text(run_script("exec cat", much).output) == much);
    EXPECT_EQ(core::as_text(run_script("echo early", much).output), "early\n");
    EXPECT_LT(run_script("exec yes").output.size(), std::size_t{5} << 20);
}

} // namespace
} // namespace diorama::importing
