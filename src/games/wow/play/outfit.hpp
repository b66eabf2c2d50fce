// What an M2 model draws when it wears certain skins and geosets.
#pragma once

#include "games/wow/play/doodad_particles.hpp"
#include "games/wow/play/doodad_ribbons.hpp"

namespace diorama::wow {

struct DoodadBatch {
    MeshPart part;
    Material material; ///< Before any track colours or moves it.
    Source source;
    std::size_t color; ///< These may name no track.
    std::size_t opacity;
    std::array<std::size_t, 3> uv_transforms;
    std::array<std::size_t, 3> weights;

    Material material_at(const m2::Model& model, const Moment& moment) const;
};

struct Outfit {
    /// The records and the mesh must outlive it. `worn` has the model's textures, with null for
    /// those that are missing.
    Outfit(const m2::Model& model, const Mesh& mesh,
           std::vector<std::shared_ptr<const Texture>> worn,
           std::span<const std::uint16_t> chosen_geosets, std::size_t most_particles);

    std::vector<std::shared_ptr<const Texture>> textures;
    std::vector<bool> is_drawn;       ///< Whether each of those shows anywhere.
    std::vector<DoodadBatch> batches; ///< Solid first, then by priority and layer.
    std::vector<DoodadEmitter> emitters;
    std::vector<DoodadRibbon> ribbons;

private:
    void add_batch(const m2::Model& model, const m2::Batch& record, MeshPart part);
};

} // namespace diorama::wow
