// What every entity has, behind the public class.
#pragma once

#include "asset/instance.hpp"
#include "games/idtech/game/blueprint.hpp"
#include "games/idtech/game/class_table.hpp"
#include "scene/glide.hpp"

#include <set>

namespace diorama::scene {
struct SceneNode;
}

namespace diorama::idtech {

struct LevelState;

constexpr std::size_t no_index = SIZE_MAX;
/// Where `s_shader` plays, above the channels that scripts name.
constexpr int speaker_channel = 100;

struct Playing {
    std::size_t sequence = no_index;
    bool loop = false;
    Time began{};
    double speed = 1;
};

/// A sound that goes on until it is stopped.
struct Loop {
    std::string name;
    float draw = 0; ///< Chose among its files.
    SoundCue cue;
};

struct EntityState {
    LevelState* state = nullptr;
    const Chain* chain = nullptr;
    EntityId id = EntityId::none;
    std::size_t slot = 0;
    std::string name;
    Args args;
    std::size_t weight = 0; ///< As the level's budget counts it, in bytes.
    bool placeholder = false;
    bool started = false;
    bool leaving = false; ///< Its script object is being destroyed, or is already.
    bool removed = false;
    core::Random random;
    std::vector<EntityId> targets;
    std::vector<idtech::Blueprint> to_attach; ///< Until it has spawned.
    std::vector<EntityId> attachments;
    std::string attachment_name; ///< Among its master's.

    glm::mat4 local{1}; ///< From its master's frame.
    Vec3 angles;        ///< Of `local`, as they were set, and so past a whole turn too.
    EntityId master = EntityId::none;
    std::string socket;
    std::size_t socket_index = no_index; ///< None while the master's model lacks the socket.
    bool turns_with_master = true;
    std::set<EntityId> bound;
    glm::mat4 placed{1}; ///< In the world, as the stage last heard of it.
    scene::Glide glide;

    std::string model;
    std::size_t primitives = no_index; ///< The map entity whose brushes are its model.
    std::string skin;
    Color color;
    bool hidden = false;
    bool solid = true;
    bool in_place = false; ///< Its class moves it, so its sequences must not.
    Time model_born{};
    /// Oldest first, and only for an Ecstatica actor, whose actions leave their mark on it.
    std::vector<Playing> earlier;
    Playing before; ///< What `playing` fades from.
    Playing playing;
    float scale = 1;
    InstanceId instance = InstanceId::none;
    InstanceId glow = InstanceId::none; ///< A light's.
    glm::mat4 glow_frame{1};
    float glow_share = 1;
    std::map<int, Loop> loops;
    std::set<int> channels; ///< Those that it has used.

    scene::SceneNode* actor() const;
    bool is_a(std::string_view class_name) const;

    // entity_place.cpp
    /// What `local` is measured from.
    glm::mat4 master_frame() const;
    glm::mat4 world() const { return master_frame() * local; }
    /// Where a picture shows it now, between two ticks.
    glm::mat4 shown() const;
    void set_local(const glm::mat4& frame);
    /// What is not finite is passed over.
    void set(Vec3 origin, std::optional<Vec3> new_angles);
    /// Tells the stage where it and all that is bound to it are.
    void place(Time glide_time = {});
    /// Binds it with `local` as it is. An unknown socket counts as the master's origin.
    Result<> link_to(EntityState& new_master, std::string_view new_socket, bool turns);
    void unlink();
    Result<> find_socket();

    // entity_looks.cpp
    /// Makes its instance anew, which has played `earlier`, `before` and `playing` since
    /// `model_born`, or else plays the model's typical sequence.
    void create_visual(bool typical);
    /// The same, from now on.
    void restart_visual();
    void destroy_visual();
    void set_glow(std::shared_ptr<const asset::Asset> light, const glm::mat4& frame);
    /// `no_index` when its model has none such.
    std::size_t find_sequence(std::string_view sequence) const;
    Time length_of(std::size_t sequence) const;
    /// In map units a second; zero when the model does not say.
    float move_speed_of(std::size_t sequence) const;
    void resume_loop(int channel, const std::string& sound, float draw);
};

/// Spawns and binds what the entity's `def_attach` and `def_head` keys ask for.
void spawn_attachments(Entity& parent);
/// Follows its `target`, `bind` and `add_link` keys.
void resolve_links(Entity& entity);

} // namespace diorama::idtech
