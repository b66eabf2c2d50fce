// usage: own_entity FOLDER
// A class of the host's own, which a def names, a script calls and a save keeps. FOLDER is `camp`,
// beside this file.
#include <diorama/level.hpp>

#include <iostream>

using namespace diorama;
using namespace std::chrono_literals;

namespace {

/// It burns a unit of fuel a second, and triggers its targets when it goes out.
class Brazier : public Entity {
public:
    void spawn() {
        fuel_ = args().number("fuel", 60);
        set_timer("burn", 1s);
    }
    void save(FieldWriter& out) const { out("fuel", fuel_); }
    void restore(const FieldReader& in) { in("fuel", fuel_); }

    void on_timer(std::string_view /*timer*/, Entity* /*activator*/) override {
        if (--fuel_ > 0) {
            set_timer("burn", 1s);
        } else {
            trigger_targets(this);
        }
    }

    float stoke(float more) { return fuel_ += more; }

private:
    float fuel_ = 0;
};

void play(Level& level, Time duration) {
    level.advance(duration);
    for (const Print& print : level.prints()) {
        std::cout << print.text;
    }
    for (const Diagnostic& warning : level.stage().take_warnings()) {
        std::cerr << to_string(warning) << '\n';
    }
}

Result<> play_camp(const char* folder) {
    Files files;
    if (Result<> mounted = files.mount(folder); !mounted) {
        return mounted;
    }
    LevelOptions options;
    options.classes.add<Brazier>("myBrazier").on("stoke", &Brazier::stoke);

    Stage stage{files};
    Level level{stage, options};
    if (Result<> loaded = level.load_map("maps/camp.map"); !loaded) {
        return loaded;
    }
    play(level, 2500ms);

    // Another level goes on from a save of the first.
    Stage later_stage{files};
    Level later{later_stage, options};
    if (Result<> restored = later.restore(level.save(), "the save"); !restored) {
        return restored;
    }
    play(later, 10s);
    return {};
}

} // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    const Result<> played = count == 2
                                ? play_camp(words[1])
                                : Diagnostic{.code = "usage", .message = "own_entity FOLDER"};
    std::cerr << (played ? "" : to_string(played.error()) + '\n');
    return played ? 0 : 1;
}
