// The least level that scripts can run in: named entities with keys, which move and are removed.
#pragma once

#include "core/math.hpp"
#include "diorama/files.hpp"
#include "games/idtech/script/machine.hpp"
#include "support/check.hpp"
#include "vfs/layer.hpp"

#include <algorithm>
#include <map>

namespace diorama::idtech::script {

using test::codes;
using test::failure;
using test::must;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Texts = std::map<std::string, std::string>;

class FakeLevel : public Host {
public:
    /// What a real level would save beside the machine.
    struct World {
        std::map<EntityId, Args> entities;
        std::map<EntityId, Time> busy_until;
        std::uint64_t last_id = 0;
        Time now{};
        std::string printed;
    };

    explicit FakeLevel(const Texts& texts = {}, const Limits& limits = {})
        : files{Files{limits}.system()}, machine{*this, events(), files, 7} {
        std::map<std::string, core::Bytes> contents;
        for (const auto& [path, text] : texts) {
            contents[path] = {text.begin(), text.end()};
        }
        files.mount(vfs::memory_layer("game", std::move(contents)));
    }

    Result<> compile(std::string_view path = "maps/a.script") {
        return machine.compile(must(files.read(files.find(path).value())));
    }

    EntityId add(const std::string& name, const std::string& object = "") {
        return spawn("thing", {{"name", name}, {"scriptobject", object}});
    }

    void remove(EntityId entity) {
        machine.release(entity);
        world.entities.erase(entity);
    }

    /// These two give what was printed meanwhile.
    std::string tick(int count = 1) {
        const std::size_t before = world.printed.size();
        for (int i = 0; i < count; ++i) {
            machine.run(world.now += std::chrono::milliseconds{16});
        }
        return world.printed.substr(before);
    }

    std::string execute(std::string_view statements) {
        const std::size_t before = world.printed.size();
        must(machine.execute(statements));
        return world.printed.substr(before);
    }

    std::string value(const std::string& expression) {
        return execute("sys.print(" + expression + ");");
    }

    EntityId find(std::string_view name) const override {
        const auto found = std::ranges::find_if(
            world.entities, [&](const auto& one) { return one.second.text("name") == name; });
        return found == world.entities.end() ? EntityId::none : found->first;
    }

    const Args* args_of(EntityId entity) const override {
        const auto found = world.entities.find(entity);
        return found == world.entities.end() ? nullptr : &found->second;
    }

    bool is_busy(EntityId entity) const override {
        return world.busy_until.contains(entity) && world.now < world.busy_until.at(entity);
    }

    EntityId spawn(std::string_view def, Args args) override {
        if (def != "thing") {
            return EntityId::none;
        }
        const EntityId entity{++world.last_id};
        machine.give_object(entity, args.text("scriptobject"));
        world.entities[entity] = std::move(args);
        return entity;
    }

    ScriptValue send(EntityId target, std::string_view event,
                     std::span<const ScriptValue> arguments) override {
        if (event == "getKey") {
            return std::string{world.entities.at(target).text(std::get<std::string>(arguments[0]))};
        }
        if (event == "move") {
            world.busy_until[target] =
                world.now + core::from_seconds(std::get<float>(arguments[0]));
        } else if (event == "remove") {
            remove(target);
        } else if (event == "trigger") {
            machine.raise(std::get<EntityId>(arguments[0]), Signal::trigger);
        } else if (event == "execute") {
            std::ignore = machine.execute(std::get<std::string>(arguments[0]));
        }
        return {};
    }

    void print(std::string text) override { world.printed += text; }
    void report(Diagnostic diagnostic) override { reports.push_back(std::move(diagnostic)); }

    World world;
    std::vector<Diagnostic> reports;
    vfs::FileSystem files = Files{}.system();
    Machine machine;

private:
    static HostEvents events() {
        return {{{"trigger", "-e"}, {"execute", "-s"}},
                {{"getKey", "ss"},
                 {"move", "-f"},
                 {"remove", "-"},
                 {"activate", "-E"},
                 {"getOrigin", "v"}}};
    }
};

/// A level with one script, compiled.
struct Scripted : FakeLevel {
    explicit Scripted(const std::string& text = "", const Limits& limits = {})
        : FakeLevel{{{"maps/a.script", text}}, limits} {
        must(compile());
    }
};

/// As "LINE:COLUMN MESSAGE".
inline std::string refusal(const std::string& text) {
    const Diagnostic error = failure(FakeLevel{{{"maps/a.script", text}}}.compile());
    return std::to_string(error.line.value()) + ':' + std::to_string(error.column.value()) + ' ' +
           error.message;
}

inline std::string repeated(std::string_view text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) {
        all += text;
    }
    return all;
}

} // namespace diorama::idtech::script
