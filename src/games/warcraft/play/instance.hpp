// One playing copy of a Warcraft III model.
#pragma once

#include "games/warcraft/play/model.hpp"

namespace diorama::warcraft {

class ModelInstance final : public asset::Instance {
public:
    ModelInstance(const Model& model, const asset::Setup& setup);

    void play(const asset::Playback& playback, Time now) override;
    std::optional<std::size_t> sequence() const override { return animator_.playhead().sequence(); }
    void set_team(int team, asset::Loader& loader) override { team_ = load_team(team, loader); }

    void collect_events(Time until, std::vector<asset::ScheduledEvent>& scheduled) override;
    void dispatch(const asset::ScheduledEvent& scheduled_event,
                  asset::EventContext& context) override;
    void carry_anew(Time now) override;

    void emit(Time until, const asset::Placement& placement) override;
    void clear_effects() override;
    std::size_t particle_count(Time now) const override;

    std::optional<core::Bounds> bounds(Time time) const override;
    std::optional<frame::DrawCounts> count_draw_data(const asset::Drawing& drawing,
                                                     bool effects) const override;
    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override;

    asset::Socket socket(std::size_t index, Time time,
                         const frame::Viewpoint* viewpoint) const override;
    std::vector<NodePosition> pose(Time time) const override;
    Camera camera(std::size_t index, Time time, float aspect) const override;

private:
    void gather_keys(std::span<const Time> keys, std::optional<Time> global, Time until,
                     asset::ScheduledEvent scheduled_event,
                     std::vector<asset::ScheduledEvent>& scheduled) const;
    void update_attachment(std::size_t index, Time time, asset::EventContext& context);
    /// Fills the mesh's bones, and answers with those of them that are the nodes' matrices.
    std::span<const glm::mat4> pose_into(std::span<Mat4> room, const asset::Drawing& drawing,
                                         const Posing& posing) const;
    void draw_layer(const DrawEntry& entry, const Showing& showing, std::uint32_t copy) const;
    void draw_effect(const DrawEntry& entry, const Showing& showing) const;

    const Model& model_;
    core::Random random_;
    Animator animator_;
    std::shared_ptr<const Team> team_;
    std::shared_ptr<const Texture> skin_; ///< Null for the model's own.
    std::uint32_t skin_id_;

    std::optional<Time> fresh_start_; ///< When a sequence began that nothing was gathered from yet.
    Time ungathered_{};               ///< The first time that is still to be gathered.
    std::optional<Time> attachments_due_; ///< When they are next looked at, keys aside.
    Time unemitted_{};
    Time sequence_unemitted_{};

    std::vector<ParticleEmitter::State> particles_;
    std::vector<RibbonEmitter::State> ribbons_;
    std::vector<ModelEmitter::State> launchers_;
    std::vector<bool> carrying_; ///< By attachment point.
};

} // namespace diorama::warcraft
