// A map's light, as an asset that adds one lamp to a view.
#include "games/idtech/scenery/scenery.hpp"

#include "frame/view_builder.hpp"

namespace diorama::idtech {
namespace {

class LightInstance final : public asset::Instance {
public:
    explicit LightInstance(LightKind kind) : kind_{kind} {}

    void play(const asset::Playback& /*playback*/, Time /*now*/) override {}
    std::optional<std::size_t> sequence() const override { return {}; }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        view.add(Lamp{kind_, core::plain(drawing.transform), {1, 1, 1}});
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
