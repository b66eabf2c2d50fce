// idLight.
#include "asset/omissions.hpp"
#include "games/idtech/game/classes/stock.hpp"

#include <glm/matrix.hpp>

namespace diorama::idtech {
namespace {

using idtech::LightKind;

constexpr float usual_radius = 300;

class LightEntity : public Entity {
public:
    void spawn() {
        radius_ =
            args().vector("light_radius", plain(glm::vec3{args().number("light", usual_radius)}));
        if (args().find("light_origin") != nullptr || args().find("light_rotation") != nullptr) {
            // These two are in the world, so that a lamp's model can turn without its light.
            const glm::mat4 own = body().world();
            const Arg* rotation = args().find("light_rotation");
            offset_ = plain(glm::inverse(own) *
                            frame_of(rotation ? axes_in(rotation->value) : glm::mat3{own},
                                     to_glm(args().vector("light_origin", world_origin()))));
        }
        if (LevelState& state = *body().state; args().find("texture") != nullptr) {
            asset::note_ignored(state.warnings(), state.map ? state.map->name : "",
                                "the textures of lights");
        }
        from_ = to_ = args().flag("start_off") ? 0 : 1;
        shine();
    }

    void save(FieldWriter& out) const { fields(*this, out); }
    void restore(const FieldReader& in) {
        fields(*this, in);
        shine();
    }

    void think() override {
        body().glow_share = share();
        set_color(color());
        set_thinking(busy());
    }

    void on_trigger(Entity* /*activator*/) override { fade(to_ > 0 ? 0 : 1, 0); }
    bool busy() const override { return level().time() < began_ + length_; }

    void fade(float to, float seconds) {
        from_ = share();
        to_ = to;
        began_ = level().time();
        length_ = core::from_seconds(seconds);
        think();
    }

    void set_radius(Vec3 radius) {
        radius_ = radius;
        shine();
    }

private:
    static void fields(auto& self, auto& field) {
        field("radius", self.radius_);
        field("offset", self.offset_);
        field("from", self.from_);
        field("to", self.to_);
        field("began", self.began_);
        field("length", self.length_);
    }

    float share() const {
        return busy()
                   ? glm::mix(from_, to_,
                              core::to_seconds(level().time() - began_) / core::to_seconds(length_))
                   : to_;
    }

    std::pair<LightKind, glm::mat3> shape() const {
        const Args& keys = args();
        if (keys.find("light_target") && keys.find("light_up") && keys.find("light_right")) {
            return {LightKind::projected,
                    {to_glm(keys.vector("light_target")), -to_glm(keys.vector("light_right")),
                     to_glm(keys.vector("light_up"))}};
        }
        if (keys.flag("parallel")) {
            return {LightKind::parallel, axes_of(angles_along(core::unit_or(
                                             to_glm(keys.vector("light_center")), {0, 0, 1})))};
        }
        const bool ambient =
            core::lower_case(keys.text("texture")).find("ambient") != std::string::npos;
        return {ambient ? LightKind::ambient : LightKind::point,
                {radius_.x, 0, 0, 0, radius_.y, 0, 0, 0, radius_.z}};
    }

    void shine() {
        const auto [kind, axes] = shape();
        body().glow_share = share();
        body().set_glow(idtech::light_asset(kind), to_glm(offset_) * glm::mat4{axes});
    }

    Vec3 radius_;
    Mat4 offset_;
    float from_ = 1;
    float to_ = 1;
    Time began_{};
    Time length_{};
};

} // namespace

void add_light(Classes& classes) {
    classes.add<LightEntity>("idLight")
        .on("On", [](LightEntity& light) { light.fade(1, 0); })
        .on("Off", [](LightEntity& light) { light.fade(0, 0); })
        .on("fadeInLight", [](LightEntity& light, float seconds) { light.fade(1, seconds); })
        .on("fadeOutLight", [](LightEntity& light, float seconds) { light.fade(0, seconds); })
        .on("setRadius",
            [](LightEntity& light, float radius) { light.set_radius({radius, radius, radius}); })
        .on("setRadiusXYZ",
            [](LightEntity& light, float x, float y, float z) { light.set_radius({x, y, z}); });
}

} // namespace diorama::idtech
