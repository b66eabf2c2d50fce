#include "games/idtech/scenery/lights.hpp"

#include "core/text.hpp"
#include "frame/textures.hpp"
#include "frame/view_builder.hpp"

namespace diorama::idtech {
namespace {

using Shape = LightVolume::Shape;
using Role = MaterialDecl::LightKind;

/// For a light whose own images are missing. With `is_line` it fades from side to side only.
Images::Pointer soft_image(bool is_ambient, bool is_line) {
    static const auto all = [] {
        std::array<Images::Pointer, 4> made;
        for (std::size_t i = 0; i < made.size(); ++i) {
            made[i] = frame::make_texture(
                "soft light", frame::paint(64, 64, [i](glm::vec2 at) {
                    const glm::vec2 fade =
                        glm::clamp((1.0F - at * at) * (i / 2 == 1 ? 4.0F : 1.0F), 0.0F, 1.0F);
                    const float share = fade.x * (i % 2 == 1 ? 1 : fade.y);
                    return glm::vec4{glm::vec3{share * share}, 1};
                }));
        }
        return made;
    }();
    return all[(is_ambient ? 2 : 0) + (is_line ? 1 : 0)];
}

class LightAsset final : public asset::Asset {
public:
    LightAsset(LightKind kind, const LightLook& look, Materials& materials, bool has_images)
        : kind_{kind}, look_{look}, globals_{materials.globals} {
        const MaterialDecl usual = usual_material(materials);
        const std::optional<MaterialDecl> own = materials.declared(look.material);
        const MaterialDecl& material = own ? *own : usual;
        const bool is_fog_by_name =
            core::lower_case(look.material).find("fog") != std::string::npos;
        role_ = own                          ? own->light_kind
                : kind == LightKind::ambient ? Role::ambient
                : is_fog_by_name             ? Role::fog
                                             : Role::direct;
        look_.shadows = look.shadows && role_ == Role::direct &&
                        (material.force_shadows || !material.no_shadows);
        const bool is_ambient = role_ == Role::ambient;
        // The usual images would not suit what is ambient.
        const auto image = [&](const ImageProgram& program) {
            return has_images && (own || !is_ambient) ? materials.images().of(program) : nullptr;
        };
        falloff_ = image(material.light_falloff.name.empty() ? usual.light_falloff
                                                             : material.light_falloff);
        has_own_falloff_ = falloff_ != nullptr;
        falloff_ = falloff_ ? falloff_ : soft_image(is_ambient, true);
        for (const MaterialStage& stage : material.stages) {
            const Images::Pointer projection =
                stage.cube == MaterialStage::Cube::none ? image(stage.image) : nullptr;
            stages_.emplace_back(stage, projection || !has_images ? projection
                                                                  : soft_image(is_ambient, false));
        }
    }

    const ModelInfo& info() const override { return info_; }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const {
        constexpr float usual_fog_depth = 500;
        const Terms terms{core::to_seconds(drawing.time), drawing.parameters, globals_.get()};
        for (const auto& [stage, projection] : stages_) {
            const glm::vec4 color = stage.color_at(terms);
            const bool is_on = role_ != Role::blend && stage.condition.at(terms) != 0;
            Light light = placed(drawing.transform);
            LightVolume& volume = light.volume.emplace(volume_at(drawing.transform));
            (role_ == Role::ambient ? light.ambient : light.color) =
                core::plain(is_on ? glm::vec3{color} : glm::vec3{0});
            if (role_ == Role::fog) {
                volume.fog_depth = !is_on || view.is_black() ? 0
                                   : color.a > 1             ? color.a
                                                             : usual_fog_depth;
            } else if (projection && volume.shape != Shape::everywhere) {
                volume.projection = projection.get();
                volume.falloff = falloff_.get();
                volume.uv = stage.uv_at(terms);
            }
            view.add_tinted(light);
        }
    }

private:
    MaterialDecl usual_material(Materials& materials) const {
        for (const char* name :
             {"lights/squarelight1", kind_ == LightKind::projected ? "lights/defaultProjectedLight"
                                                                   : "lights/defaultPointLight"}) {
            if (std::optional<MaterialDecl> found = materials.declared(name);
                found && !found->stages.empty()) {
                return *std::move(found);
            }
        }
        return {{{.color = {Expression::parm(0), Expression::parm(1), Expression::parm(2),
                            Expression::parm(3)}}}};
    }

    bool is_everywhere() const { return kind_ == LightKind::parallel && look_.center == Vec3{}; }

    Light placed(const glm::mat4& to_world) const {
        const glm::vec3 center =
            kind_ == LightKind::projected ? glm::vec3{0} : core::to_glm(look_.center);
        if (kind_ != LightKind::parallel) {
            return {.position = core::plain(core::transform_point(to_world, center))};
        }
        return {true,
                core::plain(core::unit_or(
                    core::transform_vector(to_world, is_everywhere() ? glm::vec3{1, 0, 0} : center),
                    {0, 0, 1}))};
    }

    LightVolume volume_at(const glm::mat4& to_world) const {
        if (kind_ != LightKind::projected) {
            return {.shape = is_everywhere() ? Shape::everywhere : Shape::box,
                    .transform = core::plain(to_world),
                    .casts_shadows = look_.shadows};
        }
        // It reaches to its end. Our own falloff is brightest in its middle, which is put at the
        // light.
        const float reach = look_.end.x > 0 ? look_.end.x : 1;
        return {.shape = Shape::pyramid,
                .transform = core::plain(to_world * glm::mat4{glm::mat3{reach}}),
                .falloff_span = {has_own_falloff_ ? std::min(look_.start.x / reach, 0.99F) : -1, 1},
                .casts_shadows = look_.shadows};
    }

    LightKind kind_;
    LightLook look_;
    Role role_ = Role::direct;
    std::shared_ptr<const Globals> globals_;
    std::vector<std::pair<MaterialStage, Images::Pointer>> stages_; ///< With their projections.
    Images::Pointer falloff_;
    bool has_own_falloff_ = false;
    ModelInfo info_{.file = "light"};
};

class LightInstance final : public asset::Instance {
public:
    explicit LightInstance(const LightAsset& asset) : asset_{asset} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }
    std::optional<frame::DrawCounts> count_draw_data(const asset::Drawing& /*drawing*/,
                                                     bool /*effects*/) const override {
        return frame::DrawCounts{};
    }
    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        asset_.draw(drawing, view);
    }

private:
    const LightAsset& asset_;
};

std::unique_ptr<asset::Instance> LightAsset::instantiate(const asset::Setup& /*setup*/) const {
    return std::make_unique<LightInstance>(*this);
}

} // namespace

std::shared_ptr<const asset::Asset> light_asset(LightKind kind, const LightLook& look,
                                                Materials& materials, bool has_images) {
    return std::make_shared<LightAsset>(kind, look, materials, has_images);
}

} // namespace diorama::idtech
