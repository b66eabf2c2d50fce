// The links between entities that their keys ask for: attachments, targets and masters.
#include "games/idtech/game/angles.hpp"
#include "games/idtech/game/level_state.hpp"
#include "games/idtech/game/origin.hpp"

namespace diorama::idtech {
namespace {

using core::to_glm;

struct Hold {
    std::string joint;
    glm::mat4 frame{1};
    bool is_position = false;
};

Hold hold_of(const Args& parent, const Args& child, const std::string& position) {
    const auto frame = [](const Args& args, const std::string& angles, const std::string& origin) {
        return frame_of(axes_of(to_glm(args.vector(angles))), to_glm(args.vector(origin)));
    };
    constexpr std::string_view prefix = "attach_pos_name_";
    for (const auto& arg : parent.with_prefix(prefix)) {
        if (!position.empty() && arg->value == position) {
            const std::string key = arg->key.substr(prefix.size());
            return {std::string{parent.text("attach_pos_joint_" + key)},
                    frame(parent, "attach_pos_angles_" + key, "attach_pos_origin_" + key) *
                        frame(child, "angles_" + position, "origin_" + position),
                    true};
        }
    }
    return {std::string{child.text("joint", child.text("bindToJoint"))},
            frame(child, "angles", "origin")};
}

void warn_if_failed(const Entity& entity, const Result<>& outcome) {
    if (!outcome) {
        entity.warn(outcome.error().code,
                    outcome.error().message +
                        (outcome.error().advice.empty() ? "" : "; " + outcome.error().advice));
    }
}

/// One side of an `add_link`: "self", a name, or "ENTITY:attached:NAME".
Entity* linked(Entity& self, std::string_view side) {
    constexpr std::string_view attached = ":attached:";
    const std::size_t split = side.find(attached);
    const std::string_view name = side.substr(0, split);
    Entity* entity = name == "self" ? &self : self.level().find(name);
    if (entity == nullptr || split == std::string_view::npos) {
        return entity;
    }
    for (const EntityId id : EntityState::of(*entity).attachments) {
        Entity* child = self.level().find(id);
        if (child != nullptr &&
            EntityState::of(*child).attachment_name == side.substr(split + attached.size())) {
            return child;
        }
    }
    return nullptr;
}

} // namespace

void spawn_attachments(Entity& parent) {
    EntityState& own = EntityState::of(parent);
    for (Blueprint& blueprint : std::exchange(own.to_attach, {})) {
        const Hold hold = hold_of(own.args, blueprint.args, blueprint.position);
        const std::string name = blueprint.name;
        const Result<Entity*> spawned = own.level->spawner.spawn(std::move(blueprint));
        if (!spawned) {
            own.level->warnings().add(core::as_warning(spawned.error()));
        } else if (*spawned != nullptr) {
            EntityState& child = EntityState::of(**spawned);
            child.attachment_name = name;
            child.transform.set_local(hold.frame);
            warn_if_failed(**spawned, child.transform.link_to(own, hold.joint, true));
            if (!hold.is_position && !own.level->difficulty->dark_mod()) {
                // Doom 3 measures the offset along the parent's axes, and not the joint's.
                const glm::vec3 offset =
                    glm::mat3{own.transform.world()} * glm::vec3{hold.frame[3]};
                (*spawned)->set_world_origin(
                    core::plain(glm::vec3{child.transform.master_frame()[3]} + offset));
            }
            own.attachments.push_back(child.id);
            if (parent.hidden()) {
                (*spawned)->set_hidden(true);
            }
        }
    }
}

void resolve_links(Entity& entity) {
    const Args& args = entity.args();
    const Level& level = entity.level();
    for (const auto& arg : args.with_prefix("target")) {
        if (const Entity* target = level.find(arg->value); target == &entity) {
            entity.warn("self-target", "it targets itself, which the games refuse");
        } else if (target != nullptr) {
            entity.add_target(*target);
        }
    }
    if (Entity* master = level.find(args.text("bind")); master && !entity.master()) {
        warn_if_failed(entity, entity.bind(*master, args.text("bindToJoint"),
                                           args.flag("bindOrientated", true)));
    }
    for (const auto& arg : args.with_prefix("add_link")) {
        const std::vector<std::string_view> words = core::split(arg->value, " ");
        const bool sound = words.size() == 3 && words[1] == "to";
        Entity* from = sound ? linked(entity, words[0]) : nullptr;
        const Entity* to = sound ? linked(entity, words[2]) : nullptr;
        if (from != nullptr && to != nullptr && from != to) {
            from->add_target(*to);
        } else {
            entity.warn("bad-link", fmt::format("\"{}\" links no two entities", arg->value));
        }
    }
}

} // namespace diorama::idtech
