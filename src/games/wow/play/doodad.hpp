// An M2 model as an asset: a building's furniture, or a thing by itself.
#pragma once

#include "asset/loader.hpp"
#include "games/wow/play/doodad_bones.hpp"
#include "games/wow/play/outfit.hpp"

namespace diorama::wow {

/// One copy of a model in one view.
struct Placed {
    glm::mat4 transform{1}; ///< In the world.
    RoomLight light;
    core::Random random;
    std::vector<glm::mat4>* kept_pose = nullptr; ///< As in asset::Drawing.
    const Trail* trail = nullptr;                ///< Null for one that stands still.
};

/// A blended item, to be sorted among the others of its building.
struct Deferred {
    float depth;
    Item item;
};

class Doodad final : public asset::Asset {
public:
    Doodad(m2::Model records, const vfs::File& file, asset::Loader& loader);
    Doodad(const Doodad&) = delete;
    Doodad& operator=(const Doodad&) = delete;

    const ModelInfo& info() const override { return info_; }
    std::size_t skin_slots() const override { return skin_types_.size(); }
    std::span<const std::uint16_t> geoset_ids() const override { return geoset_ids_; }
    void report_skins(const asset::Setup& setup, core::Warnings& warnings) const override;
    asset::Footprint footprint() const override;
    std::unique_ptr<asset::Instance> instantiate(const asset::Setup& setup) const override;

    const m2::Model& records() const { return records_; }
    const Bones& bones() const { return bones_; }
    const Mesh& mesh() const { return *mesh_; }
    std::span<const std::shared_ptr<const Texture>> textures() const { return usual_->textures; }

    /// Each solid batch, before any track colours or moves it.
    std::vector<std::pair<MeshPart, Material>> solid_batches() const;

    /// What it plays as furniture, and the box that holds it meanwhile, particles and all.
    Cue standing() const;
    const core::Bounds& reach() const { return reach_; }

    /// Draws all the copies in step, with one item for each solid batch. What is blended goes into
    /// `deferred`, in the order to draw it.
    void draw(const Cue& cue, Time now, std::span<const Placed> copies, frame::ViewBuilder& view,
              std::vector<Deferred>& deferred) const {
        draw_meshes(*usual_, {records_, cue, now}, copies, view, deferred);
        draw_effects(*usual_, cue, now, copies, view, deferred);
    }
    void draw_meshes(const Outfit& outfit, const Moment& moment, std::span<const Placed> copies,
                     frame::ViewBuilder& view, std::vector<Deferred>& deferred) const;
    void draw_effects(const Outfit& outfit, const Cue& cue, Time now,
                      std::span<const Placed> copies, frame::ViewBuilder& view,
                      std::vector<Deferred>& deferred) const;

private:
    void build_mesh();
    void measure_reach();
    /// Where a texture stands among a Setup's skins. It is past them all when none replaces it.
    std::size_t slot_of(std::size_t texture) const;
    std::shared_ptr<const Outfit> outfit_for(const asset::Setup& setup) const;
    std::uint32_t add_copies(const Moment& moment, std::span<const Placed> copies,
                             frame::ViewBuilder& builder) const;

    m2::Model records_;
    Bones bones_{records_};
    ModelInfo info_;
    bool moves_;
    bool has_billboards_;
    std::vector<std::uint32_t> skin_types_;
    std::vector<std::uint16_t> geoset_ids_;
    std::size_t most_particles_;
    std::shared_ptr<Mesh> mesh_ = std::make_shared<Mesh>();
    std::shared_ptr<const Outfit> usual_;
    core::Bounds reach_;
};

/// As furniture, which wears what it is found with.
Result<std::shared_ptr<const Doodad>> load_doodad(const vfs::File& file, asset::Loader& loader);

Result<std::shared_ptr<const Doodad>> make_doodad(m2::Model records, const vfs::File& file,
                                                  asset::Loader& loader);

/// "Stand", or "Animation 143" where the id has no well-known name; then its variation, if any.
std::string sequence_name(const m2::Sequence& sequence);

} // namespace diorama::wow
