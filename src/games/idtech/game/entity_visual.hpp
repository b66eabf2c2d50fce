// How an entity looks: its model and the sequence that plays, its colour, and its light.
#pragma once

#include "asset/instance.hpp"
#include "diorama/entity.hpp"

namespace diorama::scene {
struct SceneNode;
}

namespace diorama::idtech {

struct MapEntity;

/// For an index that is absent. Saves hold this very number.
constexpr std::size_t no_index = SIZE_MAX;

class EntityVisual {
public:
    struct Playing {
        std::size_t sequence = no_index;
        bool loop = false;
        Time began{};
        double speed = 1;
    };

    explicit EntityVisual(EntityState& owner) : owner_{owner} {}

    /// Before `spawn`: the map entity whose brushes are its model.
    void use_brushes(std::size_t map_entity) { primitives_ = map_entity; }
    /// Takes its looks from the entity's keys, and appears.
    void spawn();
    /// Takes its model and its light off the stage.
    void remove();

    /// Null without a model.
    scene::SceneNode* node() const;
    InstanceId instance() const { return instance_; }
    InstanceId light() const { return light_; }
    /// Null unless its model is the brushes that the map gives it.
    const MapEntity* brushes() const;
    float scale() const { return scale_; }
    Color color() const { return color_; }
    /// Zero for a number that there is none of.
    float parm(int index) const;
    bool hidden() const { return hidden_; }
    bool solid() const { return solid_; }
    /// What the level's budget counts for it.
    std::size_t bytes() const;

    void set_model(std::string_view model);
    void set_skin(std::string_view skin);
    void set_color(Color color);
    void set_parm(int index, float value);
    void set_shadows(bool casts);
    void set_hidden(bool hidden);
    void set_solid(bool solid);

    /// `no_index` when its model has none such.
    std::size_t find_sequence(std::string_view name) const;
    Time length_of(std::size_t sequence) const;
    /// In map units a second; zero when the model does not say.
    float move_speed_of(std::size_t sequence) const;
    const Playing& playing() const { return playing_; }
    void play(std::size_t sequence, bool loop, double speed);
    void play_in_place();

    void set_light(LightKind kind, const glm::mat4& shape, const LightLook& look);
    void set_light_level(float level);
    void move_light(const glm::mat4& to_world, Time glide_time) const;

    void save(FieldWriter& out) const;
    /// The entity's keys and transform must be restored first.
    void restore(const FieldReader& in);

private:
    static void fields(auto& self, auto& field);
    std::shared_ptr<const asset::Asset> find_asset() const;
    /// Makes its instance anew, which has played `earlier_`, `before_` and `playing_` since
    /// `model_born_`, or else plays the model's typical sequence.
    void create(bool typical);
    /// The same, from now on.
    void restart();
    void destroy();
    void begin(scene::SceneNode& own, const Playing& playing) const;
    void take_keys();
    void apply_tint() const;

    EntityState& owner_;
    std::string model_;
    std::size_t primitives_ = no_index;
    std::string skin_;
    Color color_;
    std::vector<float> parms_; ///< Those after the colour.
    bool casts_shadows_ = true;
    bool hidden_ = false;
    bool solid_ = true;
    bool in_place_ = false;
    Time model_born_{};
    /// Oldest first, and only for an Ecstatica actor, whose actions leave their mark on it.
    std::vector<Playing> earlier_;
    Playing before_; ///< What `playing_` fades from.
    Playing playing_;
    float scale_ = 1;
    InstanceId instance_ = InstanceId::none;

    InstanceId light_ = InstanceId::none;
    glm::mat4 light_shape_{1};
    float light_level_ = 1;
};

} // namespace diorama::idtech
