// A map's light, as an asset that adds one light to a view.
#include "games/idtech/scenery/scenery.hpp"

#include "frame/view_builder.hpp"

namespace diorama::idtech {
namespace {

class LightInstance final : public asset::Instance {
public:
    explicit LightInstance(LightKind kind) : kind_{kind} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }

    std::optional<frame::DrawCounts> count_draw_data(const asset::Drawing& /*drawing*/,
                                                     bool /*effects*/) const override {
        return frame::DrawCounts{};
    }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        using Shape = LightVolume::Shape;
        constexpr Vec3 white{1, 1, 1};
        const bool is_parallel = kind_ == LightKind::parallel;
        const bool is_ambient = kind_ == LightKind::ambient;
        const Shape shape = is_parallel                     ? Shape::everywhere
                            : kind_ == LightKind::projected ? Shape::pyramid
                                                            : Shape::box;
        const glm::mat4& to_world = drawing.transform;
        view.add_tinted({.directional = is_parallel,
                         .position = core::plain(is_parallel ? core::unit_or(to_world[0], {0, 0, 1})
                                                             : glm::vec3{to_world[3]}),
                         .color = is_ambient ? Vec3{} : white,
                         .ambient = is_ambient ? white : Vec3{},
                         .volume = LightVolume{shape, core::plain(to_world)}});
    }

private:
    LightKind kind_;
};

class LightAsset final : public asset::Asset {
public:
    explicit LightAsset(LightKind kind) : kind_{kind} {}

    const ModelInfo& info() const override { return info_; }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& /*setup*/) const override {
        return std::make_unique<LightInstance>(kind_);
    }

private:
    LightKind kind_;
    ModelInfo info_{.file = "light"};
};

} // namespace

std::shared_ptr<const asset::Asset> light_asset(LightKind kind) {
    return std::make_shared<LightAsset>(kind);
}

} // namespace diorama::idtech
