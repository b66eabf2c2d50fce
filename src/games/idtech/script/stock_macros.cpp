#include "games/idtech/script/stock_macros.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama::idtech::script {
namespace {

// Saves count the calls in these two loops, so those calls stay as they are.
constexpr std::string_view built_in_text = R"(
#define eachFrame for (; 1; sys.waitFrame())
#define waitUntil(condition) while (!(condition)) { sys.waitFrame(); }
#define true 1
#define TRUE 1
#define false 0
#define FALSE 0
#define NULL 0
#define M_PI 3.14159265358979323846
#define GAME_FRAMETIME 0.016
#define DEG2RAD(angle) ((angle) * M_PI / 180)
#define RAD2DEG(angle) ((angle) * 180 / M_PI)
#define ALL_PARTICLES -1
#define IM_ALL -1
#define MASK_ALL -1
#define MASK_SOLID 1
#define MASK_OPAQUE 2
#define MASK_WATER 4
#define MASK_DEADSOLID 9
#define MASK_SHOT_BOUNDINGBOX 257
#define MASK_PLAYERSOLID 265
#define MASK_MONSTERSOLID 273
#define MASK_SHOT_RENDERMODEL 2049
)";

constexpr int doubling = 0;

/// Macros that count from `first`, in steps of `step`.
struct Series {
    std::string_view prefix;
    std::string_view names;
    int first = 0;
    int step = 1;
};

constexpr auto built_in_series = std::to_array<Series>({
    {"", "X_AXIS Y_AXIS Z_AXIS"},
    {"", "EAST NORTH WEST SOUTH", 0, 90},
    {"", "UP DOWN LEFT RIGHT FORWARD BACK", -1, -1},
    {"REL_", "UP DOWN LEFT RIGHT FORWARD BACK", -7, -1},
    {"ANIMCHANNEL_", "ALL TORSO LEGS HEAD EYELIDS"},
    {"", "YAW PITCH ROLL"},
    {"SIG_",
     "TOUCH USE TRIGGER REMOVED DAMAGE BLOCKED MOVER_POS1 MOVER_POS2 MOVER_1TO2 MOVER_2TO1"},
    {"SIG_DOOR_", "CLOSED OPEN OPENING CLOSING", 6},
    {"SND_CHANNEL_",
     "ANY VOICE VOICE2 BODY BODY2 BODY3 WEAPON ITEM HEART UNUSED DEMONIC UNUSED_2 AMBIENT"},
    {"SHADERPARM_", "RED GREEN BLUE ALPHA TIMEOFFSET DIVERSITY"},
    {"SHADERPARM_", "TIMESCALE MODE", 3, 4},
    {"JOINTMOD_", "NONE LOCAL LOCAL_OVERRIDE WORLD WORLD_OVERRIDE"},
    {"OBJ_", "INCOMPLETE COMPLETE INVALID FAILED"},
    {"LOOT_", "TOTAL JEWELS GOLD GOODS"},
    {"STIM_",
     "FROB FIRE WATER DAMAGE SHIELD HEALING HOLY MAGIC TOUCH KNOCKOUT KILL RESTORE LIGHT SOUND "
     "VISUAL INVITE READ RANDOM TIMER COMMUNICATION GAS TRIGGER TARGET_REACHED PLAYER FLASH BLIND"},
    {"IM_",
     "UPDATE VIEW_ANGLE MOVEMENT CROUCH CROUCH_HOLD JUMP MANTLE CLIMB FROB FROB_HILIGHT "
     "FROB_COMPLEX "
     "ATTACK ATTACK_RANGED WEAPON_SELECT ITEM_USE ITEM_SELECT ITEM_DROP LEAN",
     1, doubling},
    {"CONTENTS_",
     "SOLID OPAQUE WATER PLAYERCLIP MONSTERCLIP MOVEABLECLIP IKCLIP BLOOD BODY PROJECTILE CORPSE "
     "RENDERMODEL TRIGGER AAS_SOLID AAS_OBSTACLE FLASHLIGHT_TRIGGER FROBABLE RESPONSE MELEEWEAP",
     1, doubling},
});

} // namespace

std::string stock_macros() {
    std::string text{built_in_text};
    for (const Series& series : built_in_series) {
        int value = series.first;
        for (const std::string_view name : core::split(series.names, " ")) {
            text += fmt::format("#define {}{} {}\n", series.prefix, name, value);
            value += series.step == doubling ? value : series.step;
        }
    }
    return text;
}

} // namespace diorama::idtech::script
