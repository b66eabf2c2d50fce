#include "scene/model_director.hpp"

#include "asset/names.hpp"
#include "core/try.hpp"
#include "frame/lens.hpp"
#include "scene/stage_access.hpp"

#include <algorithm>
#include <numbers>

namespace diorama::scene {
namespace {

class ModelDirector final : public asset::Director {
public:
    ModelDirector(Stage& stage, std::shared_ptr<const asset::Asset> asset, asset::Setup setup,
                  const Request& request)
        : stage_{stage}, asset_{std::move(asset)}, setup_{std::move(setup)}, play_{request.play},
          picture_{request.picture}, model_{asset_->info()} {
        // A variant may have a typical sequence of its own.
        const std::optional<std::size_t> typical = asset_->typical_sequence(setup_);
        std::ranges::stable_partition(model_.showcase, [&](std::size_t i) { return typical == i; });
    }

    void populate(const asset::PlaybackSetup& setup) override {
        stage_.restart();
        const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(setup.copies)));
        const std::size_t rows = (setup.copies + columns - 1) / columns;
        const auto centered = [&](std::size_t index, std::size_t count) {
            return (static_cast<float>(index) - static_cast<float>(count - 1) / 2) * setup.spacing;
        };
        const Sequence sequence = setup.sequence ? model_.sequences[*setup.sequence] : Sequence{};
        for (std::size_t i = 0; i < setup.copies; ++i) {
            // Multiples of the golden ratio spread the phases evenly, however many there are.
            const double phase = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
            const auto offset = std::chrono::duration_cast<Time>(sequence.duration * phase);
            SceneNode& copy = StageAccess{stage_}.add(
                asset_, {setup.sequence, sequence.loops, std::max(offset, Time{})}, play_.team,
                setup_, {});
            const Vec3 position{-centered(i / columns, rows), centered(i % columns, columns), 0};
            copy.move(core::to_glm(placement(position)), {}, {});
            lead_ = i == 0 ? copy.id : lead_;
        }
    }

    void advance(Time step) override { stage_.advance(step); }
    const ModelInfo& model() const override { return model_; }
    InstanceId lead() const override { return lead_; }
    std::vector<std::string> cameras() const override { return model_.cameras; }

    std::vector<std::string> choices(const asset::Variant& variant) const override {
        return asset_->choices(variant);
    }

    Result<Camera> camera(std::string_view name, float aspect) const override {
        if (name == frame::game_camera_name && std::ranges::count(model_.cameras, name) == 0) {
            return frame::game_camera(core::to_glm(picture_.target.value_or(Vec3{})));
        }
        return stage_.camera(lead_, name, aspect);
    }

private:
    Stage& stage_;
    std::shared_ptr<const asset::Asset> asset_;
    asset::Setup setup_;
    const PlayRequest& play_;
    const PictureRequest& picture_;
    ModelInfo model_;
    InstanceId lead_ = InstanceId::none;
};

} // namespace

Result<std::unique_ptr<asset::Director>>
direct_model(Stage& stage, std::shared_ptr<const asset::Asset> asset, const Request& request) {
    const PlayRequest& play = request.play;
    Result<asset::Setup> setup =
        asset::choose_setup(*asset, play.variants, play.appearance, StageAccess{stage}.loader());
    DIORAMA_TRY(setup);
    if (!play.save.empty() || !play.restore.empty()) {
        return asset::cannot_save(request.input.file);
    }
    return std::make_unique<ModelDirector>(stage, std::move(asset), *std::move(setup), request);
}

} // namespace diorama::scene
