// A Warcraft III model as an asset: its records validated and laid out for playing.
#pragma once

#include "games/warcraft/play/event_point.hpp"
#include "games/warcraft/play/fixtures.hpp"
#include "games/warcraft/play/geosets.hpp"
#include "games/warcraft/play/mesh_reach.hpp"
#include "games/warcraft/play/model_emitter.hpp"
#include "games/warcraft/play/particle_emitter.hpp"
#include "games/warcraft/play/ribbon_emitter.hpp"

namespace diorama::warcraft {

/// One thing to draw: a layer of a geoset, or an emitter.
struct DrawEntry {
    enum class Kind { layer, particles, ribbon, images, popcorn };

    Kind kind;
    mdx::FilterMode filter;
    Source source;
};

/// Its parts point at one another, so it stays where it is built.
struct Model final : asset::Asset {
    explicit Model(const LoadContext& context);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    const ModelInfo& info() const override { return description; }
    asset::Footprint footprint() const override { return memory; }
    std::size_t skin_slots() const override { return main_texture ? 1 : 0; }
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    vfs::Location location;
    Time blend_time;
    std::vector<Interval> intervals;
    Skeleton skeleton;
    Materials materials;
    Geosets geosets;
    MeshReach reach;
    std::optional<std::int32_t> main_texture; ///< The one that a skin replaces.
    /// The model's own, and then any that stand in for its PopcornFX emitters.
    std::vector<ParticleEmitter> particle_emitters;
    std::size_t own_particle_emitters = 0;
    std::vector<RibbonEmitter> ribbon_emitters;
    std::vector<ModelEmitter> model_emitters;
    std::vector<ModelLight> lights;
    std::vector<AttachmentPoint> attachments;
    std::vector<ModelCamera> cameras;
    std::vector<EventPoint> events;

    /// Solid entries in file order; then the blended ones by priority, filter mode and file order.
    std::vector<DrawEntry> draw_order;
    ModelInfo description;
    asset::Footprint memory;
};

/// Fails only when the model is over a limit.
Result<std::shared_ptr<const asset::Asset>> build_model(const LoadContext& context);

} // namespace diorama::warcraft
