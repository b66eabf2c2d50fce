// A level on a stage of its own, from files in memory.
#pragma once

#include "diorama/level.hpp"
#include "support/maps.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

namespace diorama::test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view map_path = "maps/m.map";

/// A square whose socket "Hand Left Ref", at (0, 20, 0), rises by 100 over "Stand". "Walk" moves
/// at 100 units a second.
inline std::string unit_model() {
    return model(R"(Sequences 4 {
        Anim "Stand" { Interval { 0, 1000 }, }
        Anim "Walk" { Interval { 2000, 3000 }, MoveSpeed 100, }
        Anim "Attack" { Interval { 4000, 4480 }, NonLooping, }
        Anim "Death" { Interval { 5000, 5320 }, NonLooping, } })" +
                 quad(0) + R"(
        Attachment "Hand Left Ref" { ObjectId 0,
            Translation 2 { Linear, 0: { 0, 0, 0 }, 1000: { 0, 0, 100 }, } }
        PivotPoints 1 { { 0, 20, 0 }, })");
}

struct Sources {
    std::string entities;
    std::string script; ///< The inside of `main`.
    std::string defs;
    std::string functions;
    std::string world_keys;
    std::string brushes;
    FileMap files;

    FileMap all() const {
        FileMap made = with_tables(files);
        made.emplace(map_path, map_of(entities, world_keys, brushes));
        made.emplace("def/d.def", defs + def("unit", "spawnclass=idAI; model=unit.mdl") +
                                      def("thing", "spawnclass=idEntity"));
        made.emplace("unit.mdl", unit_model());
        if (!script.empty() || !functions.empty()) {
            made.emplace("maps/m.script", functions + "\nvoid main() {\n" + script + "\n}\n");
        }
        return made;
    }
};

/// What reads files by listing folders needs them on disk.
class Staged {
public:
    explicit Staged(const Sources& sources, LevelOptions options = {}, bool load = true)
        : stage{mounted(sources)}, level{stage, std::move(options)} {
        if (load) {
            must(level.load_map(map_path));
        }
    }

    /// Advances to a time, in one step.
    Staged& at(Time time) {
        level.advance(time - level.time());
        for (const Print& print : level.prints()) {
            printed += print.text;
        }
        return *this;
    }

    Staged& run(std::string_view statements) {
        must(level.execute(statements));
        return *this;
    }

    Entity& operator[](std::string_view name) const {
        Entity* entity = level.find(name);
        if (entity == nullptr) {
            throw std::runtime_error{"no entity " + std::string{name}};
        }
        return *entity;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        for (const Entity* entity : level.entities()) {
            all.push_back(entity->name());
        }
        return all;
    }

    std::vector<std::string> warnings() { return codes(stage.take_warnings()); }

    Scratch folder;
    Stage stage;
    Level level;
    std::string printed;

private:
    Files mounted(const Sources& sources) const {
        folder.write("white.png", png(1, {white}));
        for (const auto& [path, text] : sources.all()) {
            folder.write(path, text);
        }
        Files files;
        must(files.mount(folder.path()));
        return files;
    }
};

} // namespace diorama::test
