#include "games/idtech/game/stock_defs.hpp"

#include "core/text.hpp"

#include <array>

namespace diorama::idtech {
namespace {

struct Stock {
    std::string_view names;
    std::string_view spawnclass;
    std::string_view keys{}; ///< Keys and values in turn.
};

constexpr auto stock = std::to_array<Stock>({
    {"worldspawn", "idWorldspawn", "name world"},
    {"func_static", "idStaticEntity"},
    {"func_animate", "idAnimated"},
    {"light", "idLight"},
    {"atdm:ambient_world", "idLight", "texture lights/ambientlightnfo"},
    {"speaker", "idSound"},
    {"info_player_start info_player_deathmatch", "idPlayerStart"},
    {"info_location", "idLocationEntity"},
    {"path_corner path_wait path_anim path_turn", "idPathCorner"},
    {"func_cameraview", "idCameraView"},
    {"func_mover", "idMover"},
    {"func_door", "idDoor"},
    {"func_rotating", "idRotater", "start_on 1"},
    {"func_bobbing", "idBobber"},
    {"func_pendulum", "idPendulum"},
    {"trigger_multiple", "idTrigger_Multi"},
    {"trigger_once", "idTrigger_Multi", "wait -1"},
    {"trigger_relay", "idTrigger_Multi", "noTouch 1 wait 0"},
    {"trigger_timer", "idTrigger_Timer"},
    {"trigger_count", "idTrigger_Count"},
    {"target_null", "idTarget"},
    {"func_remove", "idTarget_Remove"},
    {"target_show", "idTarget_Show"},
    {"target_setkeyval", "idTarget_SetKeyVal"},
    {"target_setmodel", "idTarget_SetModel"},
    {"func_plat", "idPlat"},
    {"func_emitter", "idFuncEmitter"},
    {"func_smoke", "idFuncSmoke"},
    {"func_splinemover", "idSplinePath"},
    {"info_portalsky", "idPortalSky"},
    {"info_locationseparator", "idLocationSeparatorEntity"},
    {"trigger_fade", "idTrigger_Fade"},
    {"target_setshaderparm", "idTarget_SetShaderParm"},
    {"target_lightfadein", "idTarget_LightFadeIn"},
    {"target_lightfadeout", "idTarget_LightFadeOut"},
    {"target_callobjectfunction atdm:target_callobjectfunction", "idTarget_CallObjectFunction"},
    {"atdm:target_callscriptfunction", "CTarget_CallScriptFunction"},
    {"atdm:target_set_frobable", "CTarget_SetFrobable"},
    {"atdm:target_addobjectives", "CTarget_AddObjectives"},
    {"atdm:target_setobjective_state", "CTarget_SetObjectiveState"},
    {"moveable_base atdm:moveable_base", "idMoveable"},
    {"atdm:mover_door", "CFrobDoor", "frobable 1 interruptable 1"},
    {"atdm:mover_door_sliding", "CFrobDoor", "frobable 1 interruptable 1 rotate 0"},
    {"atdm:mover_door_handle", "CFrobDoorHandle", "frobable 1 rotate 45 move_time 0.3"},
    {"atdm:mover_button", "CFrobButton",
     "frobable 1 rotate 0 trigger_when_opened 1 auto_close_time 0"},
    {"atdm:mover_lever", "CFrobLever", "frobable 1 trigger_when_opened 1 trigger_on_close 1"},
    {"atdm:difficulty_settings", "idEntity"},
    {player_def, "idPlayer", "name player1"},
    {head_def, "idAFAttachment"},
});

} // namespace

const Args* stock_def(std::string_view name) {
    static const auto defs = [] {
        std::map<std::string_view, Args> made;
        for (const Stock& row : stock) {
            for (const std::string_view def : core::split(row.names, " ")) {
                const std::string origin = "the built-in " + std::string{def};
                Args& args = made[def];
                args.set("classname", std::string{def}, origin);
                args.set("spawnclass", std::string{row.spawnclass}, origin);
                const std::vector<std::string_view> words = core::split(row.keys, " ");
                for (std::size_t i = 0; i < words.size(); i += 2) {
                    args.set(std::string{words[i]}, std::string{words[i + 1]}, origin);
                }
            }
        }
        return made;
    }();
    const auto found = defs.find(name);
    return found == defs.end() ? nullptr : &found->second;
}

} // namespace diorama::idtech
