// Where an entity is, and what it is bound to.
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

EntityState* master_of(const EntityState& body) {
    const Entity* master = body.state->find(body.master);
    return master ? &master->body() : nullptr;
}

int height_of(const EntityState& body) {
    int height = 0;
    for (const EntityId id : body.bound) {
        height = std::max(height, height_of(body.state->find(id)->body()));
    }
    return height + 1;
}

Result<> check_master(const EntityState& body, const EntityState& master) {
    if (body.removed || master.removed || body.is_a("idWorldspawn")) {
        return core::caller_error("bad-bind", {}, "the world, or what is gone, cannot be bound");
    }
    int length = height_of(body);
    for (const EntityState* above = &master; above != nullptr; above = master_of(*above)) {
        if (above == &body) {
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

glm::mat4 EntityState::master_frame() const {
    const EntityState* above = master_of(*this);
    if (above == nullptr) {
        return glm::mat4{1};
    }
    glm::mat4 frame = above->world();
    if (const scene::SceneNode* holder = above->actor(); holder && socket_index != no_index) {
        glm::mat4 joint =
            holder->instance->socket(socket_index, holder->clock.local(state->now()), nullptr)
                .transform;
        joint[3] = glm::vec4{glm::vec3{joint[3]} * above->scale, 1};
        frame *= joint;
    }
    return turns_with_master ? frame : frame_of(glm::mat3{1}, frame[3]);
}

glm::mat4 EntityState::shown() const {
    return glide.at(state->now(), placed);
}

void EntityState::set_local(const glm::mat4& frame) {
    local = frame;
    angles = core::plain(angles_of(frame));
}

void EntityState::place(Time glide_time) {
    const Time now = state->now();
    scene::Scene& scene = state->access.scene();
    glide = {shown(), now, glide_time};
    placed = world();
    state->actors.note_change(id);
    if (scene::SceneNode* own = actor()) {
        // On a socket, the stage itself keeps it in step with the master's pose.
        const EntityState* above =
            socket_index != no_index && turns_with_master ? master_of(*this) : nullptr;
        scene::SceneNode* holder = above ? above->actor() : nullptr;
        if (holder != own->parent || (holder != nullptr && own->socket != socket_index)) {
            glide_time = {};
            scene.detach(*own);
            if (holder != nullptr) {
                scene.attach(*own, *holder, socket_index);
            }
        }
        own->move((holder ? scaling(1 / above->scale) * local : placed) * scaling(scale), now,
                  glide_time);
    }
    if (scene::SceneNode* light = scene.find(glow)) {
        light->move(placed * glow_frame, now, glide_time);
    }
    for (const EntityId child : bound) {
        state->find(child)->body().place(glide_time);
    }
}

Result<> EntityState::find_socket() {
    socket_index = no_index;
    const scene::SceneNode* holder = socket.empty() ? nullptr : master_of(*this)->actor();
    if (holder == nullptr) {
        return {};
    }
    const ModelInfo& info = holder->asset->info();
    const Result<std::size_t> found = asset::choose(info.sockets, socket, "socket", info.file);
    DIORAMA_TRY(found);
    socket_index = *found;
    return {};
}

Result<> EntityState::link_to(EntityState& new_master, std::string_view new_socket, bool turns) {
    DIORAMA_TRY(check_master(*this, new_master));
    unlink();
    master = new_master.id;
    socket = new_socket;
    turns_with_master = turns;
    new_master.bound.insert(id);
    if (!socket.empty()) {
        state->on_sockets.insert(id);
    }
    Result<> found = find_socket();
    place();
    return found;
}

void EntityState::unlink() {
    if (EntityState* above = master_of(*this)) {
        above->bound.erase(id);
    }
    state->on_sockets.erase(id);
    master = EntityId::none;
    socket.clear();
    socket_index = no_index;
}

} // namespace diorama::idtech

namespace diorama {

using core::plain;
using core::to_glm;

Vec3 Entity::origin() const {
    return plain(glm::vec3{body_->local[3]});
}

Vec3 Entity::angles() const {
    return body_->angles;
}

void Entity::set_origin(Vec3 origin) {
    body_->set(origin, {});
    body_->place();
}

void Entity::set_angles(Vec3 angles) {
    body_->set(origin(), angles);
    body_->place();
}

void Entity::glide(Vec3 origin, std::optional<Vec3> angles) {
    body_->set(origin, angles);
    body_->place(Level::tick);
}

void idtech::EntityState::set(Vec3 origin, std::optional<Vec3> new_angles) {
    if (new_angles && core::is_finite(to_glm(*new_angles))) {
        angles = *new_angles;
        local = frame_of(axes_of(to_glm(angles)), local[3]);
    }
    if (core::is_finite(to_glm(origin))) {
        local[3] = glm::vec4{to_glm(origin), 1};
    }
}

Mat4 Entity::world_transform() const {
    return plain(body_->world());
}

Vec3 Entity::world_origin() const {
    return plain(glm::vec3{body_->world()[3]});
}

void Entity::set_world_origin(Vec3 origin) {
    set_origin(
        plain(core::transform_point(idtech::inverse_of(body_->master_frame()), to_glm(origin))));
}

Result<> Entity::bind(Entity& master, std::string_view socket, bool turns_with_it) {
    const glm::mat4 world = body_->world();
    Result<> linked = body_->link_to(master.body(), socket, turns_with_it);
    body_->set_local(idtech::inverse_of(body_->master_frame()) * world);
    body_->place();
    return linked;
}

void Entity::unbind() {
    body_->set_local(body_->world());
    body_->unlink();
    body_->place();
}

Entity* Entity::master() const {
    return body_->state->find(body_->master);
}

} // namespace diorama
