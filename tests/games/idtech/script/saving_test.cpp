#include "core/random.hpp"
#include "core/text.hpp"
#include "games/idtech/script/fake_level.hpp"

namespace diorama::idtech::script {
namespace {

/// Its threads wait in every kind of place, with operands of every type pending.
constexpr const char* play = R"(#define SAY(what) sys.println(sys.getTime() + " " + what)
    #if defined(SAY) && 2 > 1
    float total = 1; vector drift; entity last; boolean done;
    #endif
    float slow(float x) { sys.wait(sys.random(0.05)); return x + 1; }
    string mix(string s, vector v, entity e, float f) { return s + v + e.getKey("name") + f; }
    object base { float count; vector at; void init(); void destroy(); float work(); };
    void base::init() { count = slow(2); }
    void base::destroy() { SAY("gone " + slow(count)); }
    float base::work() { return 0; }
    object worker : base { string log; void init(); void destroy(); float work(); };
    void worker::init() { while (self) { at_z += slow(work()); log = log + "."; waitFrame(); } }
    void worker::destroy() { SAY(log + at); sys.waitFrame(); }
    float worker::work() { return count * slow(total); }
    namespace hall {
        void heard(entity who) { SAY("heard " + who.getKey("name")); }
        void ticker() { sys.threadname("tick"); eachFrame { total += slow(0); drift_x++; } }
        void job(float n) {
            sys.setSpawnArg("name", "w" + n);
            sys.setSpawnArg("scriptobject", "worker");
            sys.wait(sys.random(0.1));
            base made = last = sys.spawn("thing");
            sys.onSignal(SIG_TRIGGER, made, "heard");
            made.move(sys.random(0.2));
            sys.waitFor(made);
            SAY(mix("m", drift, last, made.work()) + sys.getcvar("job"));
            sys.setcvar("job", n);
            sys.trigger(made);
            do { n -= slow(0); } while (n > 0 && !done);
            made.remove();
        }
    }
    void main() {
        float i;
        thread hall::ticker();
        for (i = 0; i < 3; i = slow(i)) { thread hall::job(i + 3); sys.waitForThread(thread hall::job(i)); }
        sys.killthread("tick");
        done = true;
    })";

void begin(FakeLevel& level) {
    level.machine.start("main");
    level.execute("float mine = 5; waitUntil(done); sys.println(mine + slow(total));");
}

TEST(ScriptSaves, RestoringAtAnyTickGoesOnAsAStraightRunDoes) {
    constexpr int ticks = 120;
    for (int seed = 0; seed < 4; ++seed) {
        Scripted straight{play};
        straight.execute(repeated("sys.random(1);", seed));
        begin(straight);
        std::vector<std::pair<FakeLevel::World, core::Bytes>> saves;
        for (int i = 0; i < ticks; ++i) {
            saves.emplace_back(straight.world, straight.machine.save());
            straight.tick();
        }
        ASSERT_TRUE(straight.machine.idle());
        ASSERT_THAT(straight.reports, IsEmpty());
        ASSERT_THAT(straight.world.printed, HasSubstr("heard w5"));
        for (int i = 0; i < ticks; ++i) {
            Scripted restored{play};
            restored.world = saves[i].first;
            must(restored.machine.restore(saves[i].second, "a.save"));
            ASSERT_EQ(restored.machine.save(), saves[i].second);
            restored.tick(ticks - i);
            ASSERT_EQ(restored.world.printed, straight.world.printed) << seed << ' ' << i;
            ASSERT_EQ(restored.machine.save(), straight.machine.save());
        }
    }
}

/// Written field by field, so that neither the format nor its meaning can drift.
TEST(ScriptSaves, VersionOneOpens) {
    Scripted level{"float g; float f(float x) { sys.wait(sys.sqrt(x)); return x + g; }"
                   "void main() { sys.print(\"a\" + f(sys.sqrt(1))); }"};
    core::ByteWriter out;
    const auto words = [&](std::initializer_list<std::uint32_t> numbers) {
        out.write_array(std::vector(numbers));
    };
    const auto text = [&](std::string_view bytes) {
        out.write(static_cast<std::uint32_t>(bytes.size()));
        out.write_bytes(core::as_bytes(bytes));
    };
    const auto only_variable = [&](std::string_view name, float value) {
        words({1});
        text(name);
        out.write('f');
        out.write(value);
    };
    words({1, 1}); // The version, and one source.
    text("maps/a.script");
    out.write(std::uint64_t{0x45C887B92004EDE3});
    words({0, 0, 0, 0, 1, 0}); // The clock, the random stream, the last thread, and no cvars.
    only_variable("g", 40);
    words({0, 0, 1, 1}); // No objects, no signals, and one thread, which is number 1.
    text("main");
    words({32'000, 0, 0, 0, 0, 0, 2}); // When it is due, what it awaits, no arguments, two frames.
    text("main");
    words({0, 2, 1}); // No locals, the second call, and one operand.
    out.write('s');
    text("saved ");
    text("f");
    only_variable("x", 2);
    words({2, 0});

    must(level.machine.restore(out.finish(), "a.save"));
    EXPECT_EQ(level.tick(), "");
    EXPECT_EQ(level.tick(), "saved 42");
}

/// The same sources, as compilers with other variables of their own would have saved them.
TEST(ScriptSaves, VariablesThatOnlyOneCompilerHasAreNoObstacle) {
    const char* const source = "float early = 7; float spare = 8;"
                               "void main() { float kept = 3; early = 1; spare = 2; sys.wait(1);"
                               "sys.print(early + \" \" + spare + \" \" + kept); }";
    Scripted then{source};
    then.machine.start("main");
    then.tick();
    std::string state{core::as_text(then.machine.save())};
    state.replace(state.find("spare"), 5, "other");

    Scripted now{source};
    must(now.machine.restore(core::as_bytes(state), "a.save"));
    now.tick(70);
    EXPECT_EQ(now.world.printed, "1 8 3");
}

TEST(ScriptSaves, OtherScriptsAreRefusedByName) {
    const auto restore = [](const Texts& then, const Texts& now) {
        FakeLevel first{then};
        FakeLevel second{now};
        must(first.compile());
        must(second.compile());
        const Result<> result = second.machine.restore(first.machine.save(), "a.save");
        return result ? "restored" : result.error().message;
    };
    const Texts::value_type main{"maps/a.script", "#include \"b.script\""};
    const Texts::value_type part{"b.script", "float x;\n"};
    const Texts::value_type defs{"script/tdm_defs.script", ""};
    EXPECT_EQ(restore({main, part}, {main, {"b.script", "float x;\r\n"}}), "restored");
    EXPECT_EQ(restore({main, part}, {main, {"b.script", "float x = 1;\n"}}),
              "the script game:b.script has changed since it was made");
    EXPECT_EQ(restore({main, part, defs}, {main, part}),
              "it was made with the script script/tdm_defs.script, which is not loaded");
    EXPECT_EQ(restore({main, part}, {main, part, defs}),
              "it was made without the script game:script/tdm_defs.script");
}

TEST(ScriptSaves, NewerOrCutOffStateIsRefusedAndChangesNothing) {
    Scripted level{play};
    begin(level);
    level.tick(12);
    const core::Bytes whole = level.machine.save();
    for (std::size_t size = 0; size < whole.size(); ++size) {
        ASSERT_EQ(failure(level.machine.restore({whole.data(), size}, "a.save")).code,
                  "save-damaged");
    }
    core::Bytes newer = whole;
    ++newer[0];
    EXPECT_EQ(failure(level.machine.restore(newer, "a.save")).code, "save-newer");
    EXPECT_EQ(level.machine.save(), whole);
}

TEST(ScriptDamage, DamagedStateIsRefusedOrRunsAndSavesAgain) {
    core::Random random{1};
    Scripted level{play, {.script_steps = 5'000}};
    begin(level);
    int accepted = 0;
    for (int round = 0; round < 30; ++round) {
        level.tick();
        const FakeLevel::World world = level.world;
        const core::Bytes sound = level.machine.save();
        for (int i = 0; i < 200; ++i) {
            core::Bytes damaged = sound;
            damaged[random.next() % damaged.size()] += i % 2 == 0 ? random.next() : i % 4 - 2;
            if (const Result<> result = level.machine.restore(damaged, "a.save"); !result) {
                ASSERT_EQ(result.error().file, "a.save");
                continue;
            }
            ++accepted;
            level.tick(8);
            must(level.machine.restore(level.machine.save(), "again.save"));
            level.world = world;
        }
        must(level.machine.restore(sound, "a.save"));
    }
    EXPECT_GT(accepted, 300);
}

TEST(ScriptDamage, DamagedSourceIsRefusedAtAPlaceOrRunsAndSaves) {
    core::Random random{1};
    const std::vector<std::string_view> pieces = core::split(play, " ");
    int compiled = 0;
    for (int round = 0; round < 1500; ++round) {
        std::string text = play;
        const std::size_t at = text.rfind(round % 2 == 0 ? " " : "", random.next() % text.size());
        const std::string byte{static_cast<char>(random.next() % 128)};
        text.replace(at == std::string::npos ? 0 : at, random.next() % 4,
                     round % 3 == 0 ? byte : pieces[random.next() % pieces.size()]);
        FakeLevel level{{{"maps/a.script", text}}, {.script_threads = 50, .script_steps = 5'000}};
        if (const Result<> result = level.compile(); !result) {
            ASSERT_EQ(result.error().file, "game:maps/a.script") << text;
            ASSERT_TRUE(result.error().line && result.error().column) << text;
            continue;
        }
        ++compiled;
        level.machine.start("main");
        for (int i = 0; i < 5; ++i) {
            level.tick(5);
            must(level.machine.restore(level.machine.save(), "a.save"));
        }
    }
    EXPECT_GT(compiled, 30);
}

} // namespace
} // namespace diorama::idtech::script
