#include "games/idtech/script/compiler.hpp"

#include "games/idtech/script/game_events.hpp"
#include "games/idtech/script/preprocessor.hpp"
#include "games/idtech/script/sys_events.hpp"

#include <algorithm>

namespace diorama::idtech::script {
namespace {

struct StandIn {
    std::string_view name;
    std::string_view text;
};

/// What missions take from The Dark Mod's main script. The fields are those that its engine sets.
constexpr auto stand_ins = std::to_array<StandIn>({
    {"frob_door", "void frob_door(entity door) { door.ToggleOpen(); }"},
    {"frob_item", "void frob_item(entity item) { item.addItemToInv($player1); }"},
    {"frob_trigger", "void frob_trigger(entity used) { used.activateTargets(used); }"},
    {"player", "object player { boolean AI_FORWARD, AI_BACKWARD, AI_STRAFE_LEFT, AI_STRAFE_RIGHT, "
               "AI_ATTACK_HELD, AI_JUMP, AI_CROUCH, AI_ONGROUND, AI_ONLADDER, AI_DEAD, AI_RUN, "
               "AI_PAIN, AI_CREEP; };"},
    {"weapon_base", "object weapon_base { boolean WEAPON_ATTACK, WEAPON_BLOCK, WEAPON_RELOAD, "
                    "WEAPON_RAISEWEAPON, WEAPON_LOWERWEAPON; };"},
    {"ai", "object ai { boolean AI_DEAD, AI_KNOCKEDOUT, AI_PAIN, AI_ALERTED, AI_RUN, AI_MOVE_DONE; "
           "float AI_AlertLevel, AI_AlertIndex; };"},
});

void add_events(ByName<NativeEvent>& table, std::vector<ScriptEvent>& events) {
    for (ScriptEvent& event : events) {
        table.emplace(std::move(event.name),
                      NativeEvent{event.signature.empty() ? "-" : std::move(event.signature)});
    }
}

} // namespace

Program empty_program(HostEvents events) {
    Program program;
    program.macros = built_in_macros();
    for (std::size_t i = 0; const SysEvent& event : sys_events()) {
        program.sys_events.emplace(event.name, NativeEvent{std::string{event.signature}, i++});
    }
    // Methods write these two with no prefix.
    for (const char* const name : {"wait", "waitFrame"}) {
        program.entity_events.emplace(name, program.sys_events.at(name));
    }
    // What these wait for is not played, and the loops around them count on a pause.
    for (const auto& [name, signature] : {std::pair{"waitMove", "-"}, {"waitAction", "-s"}}) {
        program.entity_events.emplace(
            name, NativeEvent{signature, program.sys_events.at("waitFrame").own});
    }
    add_events(program.sys_events, events.of_sys);
    add_events(program.entity_events, events.of_entities);
    add_game_events(program);
    return program;
}

Compiled compile_file(const Program& base, const vfs::File& file, const vfs::FileSystem& files) {
    std::string prelude;
    while (true) {
        Program program = base;
        program.macros = built_in_macros();
        Findings findings{program.sources};
        compile_declarations(preprocess(prelude, {}, findings), program, findings);
        compile_declarations(preprocess(file, files, program.sources, program.macros, findings),
                             program, findings);
        const auto stand_in = std::ranges::find(stand_ins, findings.lacking(), &StandIn::name);
        if (stand_in == stand_ins.end() || prelude.find(stand_in->text) != std::string::npos ||
            has_main_script(files)) {
            return {std::move(program), findings.error(), findings.lacking(), findings.warnings()};
        }
        prelude += stand_in->text;
    }
}

} // namespace diorama::idtech::script
