#include "games/idtech/game/entity_visual.hpp"

#include "asset/names.hpp"
#include "core/text.hpp"
#include "games/idtech/game/level_state.hpp"

#include <cstring>

namespace diorama::idtech {
namespace {

constexpr double highest_speed = 1000;
constexpr int color_parms = 4;

/// What hangs on its sockets moves with a change of its pose.
void note_bound_moved(const EntityState& entity) {
    for (const EntityId id : entity.transform.bound()) {
        entity.level->actors.note_change(id);
        note_bound_moved(entity.level->state_of(id));
    }
}

/// Each variant is a key, and takes its first choice without one. A wrong key warns.
asset::Setup setup_for(const asset::Asset& asset, const Args& args, asset::Loader& loader) {
    Variants variants;
    for (const asset::Variant* variant : loader.games().variants()) {
        const std::string_view wanted = args.text(variant->key);
        if (!wanted.empty() || !asset.choices(*variant).empty()) {
            variants.emplace(variant->name, wanted.empty() ? "0" : wanted);
        }
    }
    const Result<asset::Setup> setup = asset::choose_setup(asset, variants, {}, loader);
    if (!setup) {
        loader.warnings().add(core::as_warning(setup.error()));
    }
    return setup ? *setup : asset::Setup{};
}

void playing_fields(const std::string& prefix, auto& playing, auto& field) {
    field(prefix + "sequence", playing.sequence);
    field(prefix + "loop", playing.loop);
    field(prefix + "began", playing.began);
    field(prefix + "speed", playing.speed);
}

/// The earlier sequences, in columns.
struct History {
    std::vector<std::size_t> sequences;
    std::vector<int> loops;
    std::vector<Time> beginnings;
    std::vector<double> speeds;

    void fields(auto&& field) {
        field("earlier_sequence", sequences);
        field("earlier_loop", loops);
        field("earlier_began", beginnings);
        field("earlier_speed", speeds);
    }
};

} // namespace

scene::SceneNode* EntityVisual::node() const {
    return owner_.level->access.scene().find(instance_);
}

const MapEntity* EntityVisual::brushes() const {
    const MapFile* map = owner_.level->map;
    return map && primitives_ < map->primitives.size() ? &map->map.entities[primitives_] : nullptr;
}

std::size_t EntityVisual::bytes() const {
    const scene::SceneNode* own = node();
    return earlier_.size() * 2 * sizeof(Playing) +
           (own ? own->asset->footprint().each_instance : 0);
}

std::shared_ptr<const asset::Asset> EntityVisual::find_asset() const {
    LevelState& level = *owner_.level;
    std::size_t primitives = primitives_;
    if (level.map != nullptr && primitives == no_index) {
        const auto found = level.map->brush_models.find(model_);
        primitives = found == level.map->brush_models.end() ? no_index : found->second;
    }
    if (level.map != nullptr && primitives < level.map->primitives.size()) {
        return level.cache->primitives(*level.map, primitives);
    }
    // Editors give an entity its own name as a model, even when it has no brushes.
    if (model_.empty() || model_ == owner_.args.text("name")) {
        return nullptr;
    }
    std::shared_ptr<const asset::Asset> asset = level.cache->scenery.model(model_, skin_);
    level.budget.note_loaded(model_ + '\n' + skin_, asset ? asset->footprint().shared : 0);
    return asset;
}

void EntityVisual::begin(scene::SceneNode& own, const Playing& playing) const {
    const bool known = playing.sequence < own.asset->info().sequences.size();
    own.set_speed(playing.began, core::clamp_finite(playing.speed, 0.0, highest_speed));
    own.instance->play({.sequence = known ? std::optional{playing.sequence} : std::nullopt,
                        .loop = known && playing.loop,
                        .in_place = in_place_},
                       own.clock.local(playing.began));
}

void EntityVisual::apply_tint() const {
    // A light is off by being black: the stage's own light would come back with the last one gone.
    const glm::vec4 color = core::to_glm(color_) * glm::vec4{glm::vec3{light_level_}, 1};
    std::vector<float> parms{color.r, color.g, color.b, color.a};
    parms.insert(parms.end(), parms_.begin(), parms_.end());
    if (scene::SceneNode* own = node()) {
        const bool is_tinted = light_ == InstanceId::none && !own->asset->reads_parameters();
        own->tint = is_tinted ? core::to_glm(color_) : glm::vec4{1};
        own->tint.a = core::clamp_finite(own->tint.a, 0.0F, 1.0F);
        own->parameters = own->asset->reads_parameters() ? parms : std::vector<float>{};
        own->casts_shadows = casts_shadows_;
        own->shown = !hidden_;
        own->set_solid(solid_);
    }
    if (scene::SceneNode* light = owner_.level->access.scene().find(light_)) {
        light->tint = glm::vec4{glm::vec3{hidden_ || light_level_ == 0 ? 0.0F : 1.0F}, 1};
        light->parameters = std::move(parms);
    }
}

void EntityVisual::destroy() {
    if (scene::SceneNode* own = node()) {
        scene::Scene& scene = owner_.level->access.scene();
        for (scene::SceneNode* attached : std::vector{own->attached}) {
            if (attached->role == scene::SceneNode::Role::added) {
                scene.detach(*attached);
            }
        }
        scene.remove(*own);
    }
    instance_ = InstanceId::none;
}

void EntityVisual::create(bool typical) {
    LevelState& level = *owner_.level;
    const Args& args = owner_.args;
    destroy();
    if (const auto asset = owner_.removed ? nullptr : find_asset()) {
        const asset::Setup setup = setup_for(*asset, args, level.access.loader());
        scene::SceneNode& own =
            level.access.add(asset, {}, args.integer("team_color"), setup, model_born_);

        const ModelInfo& info = asset->info();
        instance_ = own.id;
        scale_ = args.number("model_scale") > 0 ? args.number("model_scale") : info.map_units;
        if (const std::optional<std::size_t> first = asset->typical_sequence(setup);
            typical && first) {
            playing_.sequence = *first;
            playing_.loop = info.sequences[*first].loops;
        }
        if (!typical) {
            for (std::size_t i = 0; i < earlier_.size(); ++i) {
                begin(own, earlier_[i]);
                own.catch_up(i + 1 < earlier_.size() ? earlier_[i + 1].began : before_.began);
            }
            begin(own, before_);
            own.catch_up(playing_.began);
        }
        begin(own, playing_);
        if (playing_.began < level.now()) {
            own.catch_up(level.now());
        }
    }
    for (const EntityId child : owner_.transform.bound()) {
        static_cast<void>(level.state_of(child).transform.find_socket());
    }
    apply_tint();
    owner_.transform.update_stage();
    level.budget.weigh(owner_);
}

void EntityVisual::restart() {
    model_born_ = owner_.level->now();
    earlier_.clear();
    before_ = playing_ = {.began = model_born_};
    create(true);
}

void EntityVisual::take_keys() {
    parms_.assign(parm_count - color_parms, 0);
    for (const auto& arg : owner_.args.with_prefix("shaderParm")) {
        const int index =
            core::parse_number<int>(arg->key.substr(std::strlen("shaderParm"))).value_or(0);
        if (index >= color_parms && index < parm_count) {
            parms_[index - color_parms] = owner_.args.number(arg->key);
        }
    }
    casts_shadows_ = !owner_.args.flag("noshadows");
}

float EntityVisual::parm(int index) const {
    return index < 0 || index >= parm_count ? 0
           : index < color_parms            ? core::to_glm(color_)[index]
                                            : parms_[index - color_parms];
}

void EntityVisual::set_parm(int index, float value) {
    glm::vec4 color = core::to_glm(color_);
    if (index >= 0 && index < parm_count) {
        (index < color_parms ? color[index] : parms_[index - color_parms]) = value;
        set_color(core::plain(color));
    }
}

void EntityVisual::set_shadows(bool casts) {
    casts_shadows_ = casts;
    apply_tint();
}

void EntityVisual::spawn() {
    take_keys();
    const Args& args = owner_.args;
    const Vec3 tint = args.vector("_color", {1, 1, 1});
    color_ = {tint.x, tint.y, tint.z, args.number("shaderParm3", 1)};
    hidden_ = args.flag("hide");
    solid_ = args.flag("solid", true) && !args.flag("noclipmodel");
    model_ = args.text("model");
    skin_ = args.text("skin");
    restart();
}

void EntityVisual::remove() {
    destroy();
    owner_.level->setup->stage.remove(light_);
    owner_.level->access.scene().shadow_lights.erase(light_);
}

void EntityVisual::set_model(std::string_view model) {
    if (model.empty() || owner_.level->budget.has_room()) {
        model_ = model;
        primitives_ = no_index;
        restart();
    }
}

void EntityVisual::set_skin(std::string_view skin) {
    if (owner_.level->budget.has_room()) {
        skin_ = skin;
        create(false);
    }
}

void EntityVisual::set_color(Color color) {
    color_ = color;
    apply_tint();
}

void EntityVisual::set_hidden(bool hidden) {
    hidden_ = hidden;
    apply_tint();
}

void EntityVisual::set_solid(bool solid) {
    solid_ = solid;
    apply_tint();
}

std::size_t EntityVisual::find_sequence(std::string_view name) const {
    const scene::SceneNode* own = node();
    if (own == nullptr || name.empty()) {
        return no_index;
    }
    const std::string declared = owner_.level->cache->scenery.sequence_of(model_, name);
    const Result<asset::Playback> found = asset::choose_playback(
        own->asset->info(), {declared.empty() ? std::string{name} : declared});
    return found ? found->sequence.value_or(no_index) : no_index;
}

Time EntityVisual::length_of(std::size_t sequence) const {
    return sequence == no_index ? Time{} : node()->asset->info().sequences[sequence].duration;
}

float EntityVisual::move_speed_of(std::size_t sequence) const {
    return sequence == no_index ? 0 : node()->asset->move_speed(sequence, node()->setup) * scale_;
}

void EntityVisual::play(std::size_t sequence, bool loop, double speed) {
    Budget& budget = owner_.level->budget;
    // One that plays in place begins each sequence anew.
    if (!node()->asset->info().actors.empty() && !in_place_ && before_.sequence != no_index &&
        budget.has_room()) {
        earlier_.push_back(before_);
        budget.add(owner_, 2 * sizeof(Playing));
    }
    before_ = std::exchange(playing_, {sequence, loop, owner_.level->now(), speed});
    begin(*node(), playing_);
    note_bound_moved(owner_);
}

void EntityVisual::play_in_place() {
    in_place_ = true;
    restart();
}

void EntityVisual::set_light(LightKind kind, const glm::mat4& shape, const LightLook& look) {
    LevelState& level = *owner_.level;
    level.setup->stage.remove(light_);
    level.access.scene().shadow_lights.erase(light_);
    light_ =
        owner_.removed
            ? InstanceId::none
            : level.access.add(level.cache->scenery.light(kind, look), {}, 0, {}, level.now()).id;
    if (look.shadows && kind != LightKind::ambient && !owner_.removed) {
        core::Bounds& box = level.access.scene().shadow_lights[light_] = {
            {kind == LightKind::projected ? 0 : -1, -1, -1}, glm::vec3{1}};
        box.add(kind == LightKind::point ? core::to_glm(look.center) : glm::vec3{0});
    }
    light_shape_ = shape;
    apply_tint();
    owner_.transform.update_stage();
}

void EntityVisual::set_light_level(float level) {
    light_level_ = level;
    apply_tint();
}

void EntityVisual::move_light(const glm::mat4& to_world, Time glide_time) const {
    if (scene::SceneNode* light = owner_.level->access.scene().find(light_)) {
        light->move(to_world * light_shape_, owner_.level->now(), glide_time);
    }
}

void EntityVisual::fields(auto& self, auto& field) {
    field("model", self.model_);
    field("primitives", self.primitives_);
    field("skin", self.skin_);
    field("color", self.color_);
    field("parms", self.parms_);
    field("casts_shadows", self.casts_shadows_);
    field("hidden", self.hidden_);
    field("solid", self.solid_);
    field("in_place", self.in_place_);
    field("model_born", self.model_born_);
    playing_fields("before_", self.before_, field);
    playing_fields("", self.playing_, field);
}

void EntityVisual::save(FieldWriter& out) const {
    fields(*this, out);
    History history;
    for (const Playing& playing : earlier_) {
        history.sequences.push_back(playing.sequence);
        history.loops.push_back(playing.loop ? 1 : 0);
        history.beginnings.push_back(playing.began);
        history.speeds.push_back(playing.speed);
    }
    if (!earlier_.empty()) {
        history.fields(out);
    }
}

void EntityVisual::restore(const FieldReader& in) {
    take_keys();
    fields(*this, in);
    parms_.resize(parm_count - color_parms);
    const Time now = owner_.level->now();
    model_born_ = std::clamp(model_born_, Time{}, now);
    before_.began = std::clamp(before_.began, model_born_, now);
    playing_.began = std::clamp(playing_.began, before_.began, now);

    History history;
    history.fields(in);
    const std::size_t count = std::min({history.sequences.size(), history.loops.size(),
                                        history.beginnings.size(), history.speeds.size()});
    Time began = model_born_;
    for (std::size_t i = 0; i < count; ++i) {
        began = std::clamp(history.beginnings[i], began, before_.began);
        earlier_.push_back({history.sequences[i], history.loops[i] != 0, began, history.speeds[i]});
    }
    create(false);
}

} // namespace diorama::idtech
