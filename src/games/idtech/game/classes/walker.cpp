// idAI, which walks from one path corner to the next, or where a script sends it.
#include "diorama/stock/actors.hpp"

#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

using namespace std::chrono_literals;

constexpr float usual_speed = 64;
constexpr float step_height = 18;
constexpr float arrival_distance = 4;
/// It gives up on a goal that it comes no nearer to for this long.
constexpr Time patience = 3s;

} // namespace

void Walker::spawn() {
    play_in_place();
    idle();
}

void Walker::start() {
    ActorEntity::start();
    // It falls to the floor even if it has nowhere to go.
    set_thinking(master() == nullptr);
    if (!args().flag("trigger") && !hidden() && args().flag("patrol", true)) {
        head_for(next_after(*this));
    }
}

void Walker::on_trigger(Entity* /*activator*/) {
    set_hidden(false);
    if (task_ == Task::none) {
        head_for(next_after(*this));
    }
}

void Walker::on_timer(std::string_view /*timer*/, Entity* /*activator*/) {
    const Entity* corner = level().find(corner_);
    head_for(corner ? next_after(*corner) : nullptr);
}

void Walker::think() {
    glm::vec3 stride{0};
    if (task_ == Task::walking) {
        const glm::vec2 way = to_glm(goal_) - to_glm(origin());
        const float left = glm::length(way);
        if (left <= arrival_distance || gives_up(left)) {
            arrive();
            return;
        }
        yaw_ = angles_along({way, 0}).y;
        // It turns on the spot, as far as it faces away.
        const float facing = std::max(std::cos(turn_left() * core::radians_per_degree), 0.0F);
        stride = glm::vec3{way / left, 0} * std::min(speed_ * facing * tick_seconds(), left);
    }
    const float most = std::abs(args().number("turn_rate", 360)) * tick_seconds();
    const float yaw =
        angles().y + (most > 0 ? core::clamp_finite(turn_left(), -most, most) : turn_left());
    glide(step(plain(stride)), Vec3{0, std::remainder(yaw, 360.0F), 0});
    set_thinking(task_ == Task::walking || fall_ > 0 || std::abs(turn_left()) > 0.01F);
}

void Walker::walk_to(Vec3 goal, bool runs) {
    const std::string_view run = runs ? args().text("anim_run", "run") : "";
    const std::string_view walk = args().text("anim_walk", "walk");
    const bool has_run = has_sequence(run);
    const float natural = sequence_speed(has_run ? run : walk);
    const float unhurried = args().number("move_speed", natural > 0 ? natural : usual_speed);
    speed_ = !runs ? unhurried
                   : args().number("run_speed", has_run && natural > 0 ? natural : 2 * unhurried);
    keep_playing({run, walk}, natural > 0 ? speed_ / natural : 1);

    unbind();
    cancel_timer("go on");
    task_ = Task::walking;
    corner_ = EntityId::none;
    goal_ = goal;
    nearest_ = std::numeric_limits<float>::max();
    set_thinking(true);
}

void Walker::stop() {
    cancel_timer("go on");
    task_ = Task::none;
    idle();
}

void Walker::turn_to(float yaw) {
    yaw_ = yaw;
    set_thinking(true);
}

void Walker::head_for(const Entity* corner) {
    if (corner == nullptr) {
        stop();
        return;
    }
    const std::string def = core::lower_case(corner->args().text("classname"));
    const bool stays = def == "path_wait" || def == "path_anim" || def == "path_turn";
    if (!stays) {
        walk_to(corner->world_origin(), corner->args().flag("run"));
    }
    corner_ = corner->id();
    if (stays) {
        pause_at(*level().find(corner_));
    }
}

float Walker::tick_seconds() {
    return core::to_seconds(Level::tick);
}

float Walker::turn_left() const {
    return std::isnan(yaw_) ? 0 : std::remainder(yaw_ - angles().y, 360.0F);
}

const Entity* Walker::next_after(const Entity& entity) {
    std::vector<Entity*> corners = entity.targets();
    std::erase_if(corners, [](const Entity* one) { return !one->is_a("idPathCorner"); });
    return corners.empty()
               ? nullptr
               : corners[static_cast<std::size_t>(static_cast<double>(random()) * corners.size())];
}

bool Walker::gives_up(float left) {
    if (left < nearest_ - 1) {
        nearest_ = left;
        neared_ = level().time();
    }
    if (level().time() - neared_ < patience) {
        return false;
    }
    const Entity* corner = level().find(corner_);
    warn("path-blocked", "it cannot walk straight to " + (corner ? corner->name() : "its goal"));
    return true;
}

Vec3 Walker::step(Vec3 stride) {
    const Stage& stage = level().stage();
    const Vec3 feet = origin();
    const glm::vec3 size = to_glm(actor_box()).size();
    const float radius = core::clamp_finite(size.x / 2, 1.0F, 256.0F);
    const Capsule capsule{radius, core::clamp_finite(size.z, step_height + 2 * radius, 1024.0F),
                          step_height};
    fall_ += std::abs(level().gravity()) * tick_seconds();
    if (!stage.floor_height({feet.x, feet.y, feet.z + step_height})) {
        fall_ = 0;
    }
    const Walked walked = stage.move_capsule(
        capsule, feet, plain(to_glm(stride) - glm::vec3{0, 0, fall_ * tick_seconds()}));
    fall_ = walked.on_floor || walked.feet.z >= feet.z ? 0 : fall_;
    return walked.feet;
}

void Walker::arrive() {
    Entity* corner = level().find(corner_);
    if (corner == nullptr) {
        stop();
    } else {
        pause_at(*corner);
    }
}

void Walker::pause_at(Entity& corner) {
    const Args& keys = corner.args();
    Time pause = wait_of(corner, 0);
    const bool acts = !keys.text("anim").empty();
    const bool turns =
        keys.find("angle") != nullptr &&
        (acts || pause > Time{} || core::equal_ignoring_case(keys.text("classname"), "path_turn"));
    if (turns) {
        turn_to(keys.number("angle"));
        pause =
            std::max(pause, core::from_seconds(std::abs(turn_left()) /
                                               std::max(args().number("turn_rate", 360), 1.0F)));
    }
    if (acts) {
        pause =
            std::max(pause, perform(keys.text("anim"), keys.number("wait") > 0).value_or(Time{}));
    } else if (pause > Time{}) {
        idle();
    }
    task_ = Task::pausing;
    set_timer("go on", pause);
    for (Entity* target : corner.targets()) {
        if (!target->is_a("idPathCorner")) {
            target->trigger(this);
        }
    }
    call_scripts(corner, "call");
}

void add_walker(Classes& classes) {
    classes.add<Walker, ActorEntity>("idAI")
        .on("moveToPosition", [](Walker& self, Vec3 goal) { self.walk_to(goal); })
        .on("moveToEntity", [](Walker& self, Entity& goal) { self.walk_to(goal.world_origin()); })
        .on("followPath", [](Walker& self, Entity& corner) { self.head_for(&corner); })
        .on("stopMove", &Walker::stop)
        .on("turnTo", &Walker::turn_to)
        .on("faceEntity", [](Walker& self, Entity& other) {
            self.turn_to(
                angles_along(to_glm(other.world_origin()) - to_glm(self.world_origin())).y);
        });
}

} // namespace diorama::stock
