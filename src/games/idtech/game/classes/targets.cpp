#include "diorama/stock/targets.hpp"

#include "diorama/stock/actors.hpp"
#include "diorama/stock/light.hpp"
#include "games/idtech/game/classes/stock.hpp"

namespace diorama::stock {
namespace {

void fade_lights(const Entity& target, float to) {
    for (Entity* one : target.targets()) {
        if (auto* light = dynamic_cast<LightEntity*>(one)) {
            light->fade(to, target.args().number("fadetime"));
        }
    }
}

} // namespace

void RemoveTarget::on_trigger(Entity* /*activator*/) {
    std::ranges::for_each(targets(), &Entity::remove);
    remove();
}

void ShowTarget::on_trigger(Entity* /*activator*/) {
    for (Entity* target : targets()) {
        target->set_hidden(false);
    }
    remove();
}

void SetKeyTarget::on_trigger(Entity* /*activator*/) {
    for (const auto& arg : args().with_prefix("keyval")) {
        const std::size_t split = arg->value.find(';');
        for (Entity* target : split == std::string::npos ? std::vector<Entity*>{} : targets()) {
            target->set_key(arg->value.substr(0, split), arg->value.substr(split + 1),
                            "set by " + name());
        }
    }
}

void SetModelTarget::on_trigger(Entity* /*activator*/) {
    for (Entity* target : targets()) {
        target->set_model(args().text("newmodel"));
    }
}

void SetParmTarget::on_trigger(Entity* /*activator*/) {
    for (Entity* target : targets()) {
        const Vec3 color = args().vector("_color", plain(glm::vec3{to_glm(target->color())}));
        target->set_color({color.x, color.y, color.z, target->color().a});
    }
    constexpr std::string_view prefix = "shaderParm";
    for (const auto& arg : args().with_prefix(prefix)) {
        const float value = args().number(arg->key);
        for (Entity* target : targets()) {
            target->set_shader_parm(
                core::parse_number<int>(arg->key.substr(prefix.size())).value_or(-1), value);
        }
        if (args().flag("toggle") && (value == 0 || value == 1)) {
            set_key(arg->key, value == 0 ? "1" : "0", "toggled");
        }
    }
}

void FadeInTarget::on_trigger(Entity* /*activator*/) {
    fade_lights(*this, 1);
}

void FadeOutTarget::on_trigger(Entity* /*activator*/) {
    fade_lights(*this, 0);
}

void CallMethodTarget::on_trigger(Entity* /*activator*/) {
    for (Entity* target : targets()) {
        call_script(*target, target->script_method(args().text("call")));
    }
}

void CallScriptTarget::on_trigger(Entity* activator) {
    const std::string function{args().text("call")};
    if (!args().flag("foreach")) {
        return call_script(*this, function);
    }
    const std::array<ScriptValue, 2> more{activator ? activator->id() : EntityId::none, id()};
    for (Entity* target : targets()) {
        call_script(*target, function, more);
    }
}

void SetFrobableTarget::on_trigger(Entity* /*activator*/) {
    for (Entity* target : targets()) {
        target->set_key("frobable", target->args().flag("frobable") ? "0" : "1",
                        "set by " + name());
    }
}

void SetObjectiveTarget::on_trigger(Entity* /*activator*/) {
    auto* const player = dynamic_cast<Player*>(level().player());
    if (player == nullptr) {
        return;
    }
    for (const auto& arg : args().with_prefix("obj_id")) {
        player->set_objective_state(args().number(arg->key), args().number("obj_state"));
    }
}

void add_targets(Classes& classes) {
    classes.add<Target>("idTarget");
    classes.add<RemoveTarget, Target>("idTarget_Remove");
    classes.add<ShowTarget, Target>("idTarget_Show");
    classes.add<SetKeyTarget, Target>("idTarget_SetKeyVal");
    classes.add<SetModelTarget, Target>("idTarget_SetModel");
    classes.add<SetParmTarget, Target>("idTarget_SetShaderParm");
    classes.add<FadeInTarget, Target>("idTarget_LightFadeIn");
    classes.add<FadeOutTarget, Target>("idTarget_LightFadeOut");
    classes.add<CallMethodTarget, Target>("idTarget_CallObjectFunction");
    classes.add<CallScriptTarget, Target>("CTarget_CallScriptFunction");
    classes.add<SetFrobableTarget, Target>("CTarget_SetFrobable");
    classes.add<ObjectivesTarget, Target>("CTarget_AddObjectives");
    classes.add<SetObjectiveTarget, Target>("CTarget_SetObjectiveState");
}

} // namespace diorama::stock
