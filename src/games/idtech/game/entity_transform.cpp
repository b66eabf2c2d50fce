#include "games/idtech/game/entity_transform.hpp"

#include "asset/names.hpp"
#include "core/try.hpp"
#include "games/idtech/game/angles.hpp"
#include "games/idtech/game/level_state.hpp"

#include <glm/matrix.hpp>

namespace diorama::idtech {
namespace {

/// It bounds every walk along masters and their children.
constexpr int longest_chain = 64;

glm::mat4 scaling(float scale) {
    return glm::mat4{glm::mat3{scale}};
}

/// Of a frame that has collapsed, only the origin is undone.
glm::mat4 inverse_of(const glm::mat4& frame) {
    return std::isnormal(glm::determinant(frame)) ? glm::inverse(frame)
                                                  : frame_of(glm::mat3{1}, -glm::vec3{frame[3]});
}

int height_of(const EntityState& entity) {
    int height = 0;
    for (const EntityId id : entity.transform.bound()) {
        height = std::max(height, height_of(entity.level->state_of(id)));
    }
    return height + 1;
}

Result<> check_master(const EntityState& entity, const EntityState& master) {
    if (entity.removed || master.removed || entity.is_a("idWorldspawn")) {
        return core::caller_error("bad-bind", {}, "the world, or what is gone, cannot be bound");
    }
    int length = height_of(entity);
    for (const EntityState* above = &master; above != nullptr; above = above->transform.master()) {
        if (above == &entity) {
            return core::caller_error("bad-bind", {},
                                      "it cannot be bound to itself, or to what is bound to it");
        }
        if (++length > longest_chain) {
            return core::caller_error("bad-bind", {}, "the chain of binds is too long");
        }
    }
    return {};
}

} // namespace

EntityState* EntityTransform::master() const {
    const Entity* above = owner_.level->find(master_);
    return above ? &EntityState::of(*above) : nullptr;
}

glm::mat4 EntityTransform::master_frame() const {
    const EntityState* above = master();
    if (above == nullptr) {
        return glm::mat4{1};
    }
    glm::mat4 frame = above->transform.world();
    if (const scene::SceneNode* holder = above->visual.node(); holder && socket_index_) {
        const Time time = holder->clock.local(owner_.level->now());
        glm::mat4 joint = holder->instance->socket(*socket_index_, time, nullptr).transform;
        joint[3] = glm::vec4{glm::vec3{joint[3]} * above->visual.scale(), 1};
        frame *= joint;
    }
    return turns_with_master_ ? frame : frame_of(glm::mat3{1}, frame[3]);
}

glm::mat4 EntityTransform::shown() const {
    return glide_.at(owner_.level->now(), placed_);
}

void EntityTransform::set_local(const glm::mat4& frame) {
    local_ = frame;
    angles_ = core::plain(angles_of(frame));
}

void EntityTransform::set(Vec3 origin, std::optional<Vec3> angles) {
    if (angles && core::is_finite(core::to_glm(*angles))) {
        angles_ = *angles;
        local_ = frame_of(axes_of(core::to_glm(angles_)), local_[3]);
    }
    if (core::is_finite(core::to_glm(origin))) {
        local_[3] = glm::vec4{core::to_glm(origin), 1};
    }
}

void EntityTransform::update_stage(Time glide_time) {
    LevelState& level = *owner_.level;
    const Time now = level.now();
    glide_ = {shown(), now, glide_time};
    placed_ = world();
    level.actors.note_change(owner_.id);
    if (owner_.chain->back()->name == "idPortalSky") {
        level.access.scene().portal_sky = placed_;
    }
    if (scene::SceneNode* own = owner_.visual.node()) {
        // On a socket, the stage itself keeps it in step with the master's pose.
        const EntityState* above = socket_index_ && turns_with_master_ ? master() : nullptr;
        scene::SceneNode* holder = above ? above->visual.node() : nullptr;
        if (holder != own->parent || (holder != nullptr && own->socket != socket_index_)) {
            glide_time = {};
            level.access.scene().detach(*own);
            if (holder != nullptr) {
                level.access.scene().attach(*own, *holder, socket_index_.value_or(0));
            }
        }
        const glm::mat4 frame = holder ? scaling(1 / above->visual.scale()) * local_ : placed_;
        own->move(frame * scaling(owner_.visual.scale()), now, glide_time);
    }
    owner_.visual.move_light(placed_, glide_time);
    for (const EntityId child : bound_) {
        level.state_of(child).transform.update_stage(glide_time);
    }
}

Result<> EntityTransform::find_socket() {
    socket_index_.reset();
    const scene::SceneNode* holder = socket_.empty() ? nullptr : master()->visual.node();
    if (holder == nullptr) {
        return {};
    }
    const ModelInfo& info = holder->asset->info();
    const Result<std::size_t> found = asset::choose(info.sockets, socket_, "socket", info.file);
    DIORAMA_TRY(found);
    socket_index_ = *found;
    return {};
}

Result<> EntityTransform::link_to(EntityState& master, std::string_view socket, bool turns) {
    DIORAMA_TRY(check_master(owner_, master));
    unlink();
    master_ = master.id;
    socket_ = socket;
    turns_with_master_ = turns;
    master.transform.bound_.insert(owner_.id);
    if (!socket_.empty()) {
        owner_.level->on_sockets.insert(owner_.id);
    }
    Result<> found = find_socket();
    update_stage();
    return found;
}

void EntityTransform::unlink() {
    if (EntityState* above = master()) {
        above->transform.bound_.erase(owner_.id);
    }
    owner_.level->on_sockets.erase(owner_.id);
    master_ = EntityId::none;
    socket_.clear();
    socket_index_.reset();
}

void EntityTransform::save(FieldWriter& out) const {
    out("local", core::plain(local_));
    out("angles", angles_);
    out("master", master_);
    out("socket", socket_);
    out("turns_with_master", turns_with_master_);
}

void EntityTransform::restore(const FieldReader& in) {
    Mat4 local;
    in("local", local);
    local_ = core::to_glm(local);
    in("angles", angles_);
}

void EntityTransform::restore_link(const FieldReader& in) {
    EntityId master = EntityId::none;
    std::string socket;
    bool turns = true;
    in("master", master);
    in("socket", socket);
    in("turns_with_master", turns);
    if (const Entity* above = owner_.level->find(master)) {
        static_cast<void>(link_to(EntityState::of(*above), socket, turns));
    }
}

} // namespace diorama::idtech

namespace diorama {

using core::plain;
using core::to_glm;

Vec3 Entity::origin() const {
    return plain(glm::vec3{state_->transform.local()[3]});
}

Vec3 Entity::angles() const {
    return state_->transform.angles();
}

void Entity::set_origin(Vec3 origin) {
    state_->transform.set(origin, {});
    state_->transform.update_stage();
}

void Entity::set_angles(Vec3 angles) {
    state_->transform.set(origin(), angles);
    state_->transform.update_stage();
}

void Entity::glide(Vec3 origin, std::optional<Vec3> angles) {
    state_->transform.set(origin, angles);
    state_->transform.update_stage(Level::tick);
}

Mat4 Entity::world_transform() const {
    return plain(state_->transform.world());
}

Mat4 Entity::shown_transform() const {
    return plain(state_->transform.shown());
}

Vec3 Entity::world_origin() const {
    return plain(glm::vec3{state_->transform.world()[3]});
}

void Entity::set_world_origin(Vec3 origin) {
    const glm::mat4 to_master = idtech::inverse_of(state_->transform.master_frame());
    set_origin(plain(core::transform_point(to_master, to_glm(origin))));
}

Result<> Entity::bind(Entity& master, std::string_view socket, bool turns_with_it) {
    idtech::EntityTransform& transform = state_->transform;
    const glm::mat4 world = transform.world();
    Result<> linked = transform.link_to(*master.state_, socket, turns_with_it);
    transform.set_local(idtech::inverse_of(transform.master_frame()) * world);
    transform.update_stage();
    return linked;
}

void Entity::unbind() {
    idtech::EntityTransform& transform = state_->transform;
    transform.set_local(transform.world());
    transform.unlink();
    transform.update_stage();
}

Entity* Entity::master() const {
    const idtech::EntityState* above = state_->transform.master();
    return above ? state_->level->find(above->id) : nullptr;
}

std::vector<Entity*> Entity::bound() const {
    std::vector<Entity*> all;
    for (const EntityId id : state_->transform.bound()) {
        all.push_back(state_->level->find(id));
    }
    return all;
}

std::optional<Box> Entity::box() const {
    const Args& keys = args();
    core::Bounds box;
    if (const idtech::MapEntity* brushes = state_->visual.brushes()) {
        box = idtech::bounds_of(*brushes);
    } else if (keys.find("mins") != nullptr && keys.find("maxs") != nullptr) {
        box = {to_glm(keys.vector("mins")), to_glm(keys.vector("maxs"))};
    } else if (keys.find("size") != nullptr) {
        const glm::vec3 size = to_glm(keys.vector("size"));
        box = {size * glm::vec3{-0.5F, -0.5F, 0}, size * glm::vec3{0.5F, 0.5F, 1}};
    }
    return box.empty() ? std::nullopt : std::optional{plain(box)};
}

Box Entity::actor_box() const {
    constexpr Box person{{-16, -16, 0}, {16, 16, 68}};
    const core::Bounds own = to_glm(box().value_or(person));
    const glm::vec3 feet = to_glm(world_origin());
    return plain(core::Bounds{feet + own.low, feet + own.high});
}

} // namespace diorama
