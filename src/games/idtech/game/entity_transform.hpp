// Where an entity is, and what it is bound to.
#pragma once

#include "diorama/entity.hpp"
#include "scene/glide.hpp"

#include <set>
#include <utility>

namespace diorama::idtech {

class EntityTransform {
public:
    explicit EntityTransform(EntityState& owner) : owner_{owner} {}

    /// These two are measured from `master_frame`. The angles are as they were set, and so may be
    /// past a whole turn.
    const glm::mat4& local() const { return local_; }
    Vec3 angles() const { return angles_; }
    glm::mat4 master_frame() const;
    glm::mat4 world() const { return master_frame() * local_; }
    /// Where a picture shows it now, between two ticks.
    glm::mat4 shown() const;

    /// These two take effect with `update_stage`. What is not finite is passed over by `set`.
    void set_local(const glm::mat4& frame);
    void set(Vec3 origin, std::optional<Vec3> angles);
    /// Tells the stage where it and all that is bound to it are.
    void update_stage(Time glide_time = {});

    /// Null when it is not bound.
    EntityState* master() const;
    const std::set<EntityId>& bound() const { return bound_; }
    std::set<EntityId> take_bound() { return std::exchange(bound_, {}); }
    /// Binds it with `local` as it is. An unknown socket counts as the master's origin.
    Result<> link_to(EntityState& master, std::string_view socket, bool turns);
    void unlink();
    /// Call it when the master's model has changed.
    Result<> find_socket();

    void save(FieldWriter& out) const;
    void restore(const FieldReader& in);
    /// The rest of restoring, once every entity exists.
    void restore_link(const FieldReader& in);

private:
    EntityState& owner_;
    glm::mat4 local_{1};
    Vec3 angles_;
    EntityId master_ = EntityId::none;
    std::string socket_;
    std::optional<std::size_t> socket_index_; ///< None while the master's model lacks the socket.
    bool turns_with_master_ = true;
    std::set<EntityId> bound_;
    glm::mat4 placed_{1}; ///< In the world, as the stage last heard of it.
    scene::Glide glide_;
};

} // namespace diorama::idtech
