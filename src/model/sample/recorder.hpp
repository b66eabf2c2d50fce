// Makes a model for export by playing an asset and noting what it shows.
#pragma once

#include "asset/document.hpp"
#include "asset/instance.hpp"
#include "diorama/result.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::sampling {

/// A mesh's bones are its joints.
struct Rig {
    struct Joint {
        std::string name;
        std::optional<std::size_t> parent; ///< An earlier one.
        glm::mat4 bind{1};
        bool socket = false;
        model::Billboard billboard = model::Billboard::none;
    };

    std::vector<Joint> joints;
};

struct Sample {
    struct Piece {
        MeshPart part;
        Material material;
        std::string name;
        int layer = 0;
    };

    std::vector<glm::mat4> frames; ///< Of the joints.
    std::vector<Piece> pieces;     ///< Those that show.
};

/// It is asked for each sequence's times in order, from zero. No sequence is the rest pose.
using PoseSampler = std::function<Sample(std::optional<std::size_t> sequence, Time time)>;

/// For an instance whose bones are its rig's. Billboards face +X. `noun` names its pieces.
PoseSampler sampler_of(asset::Instance& instance, const Rig& rig, std::string noun);

/// A skin, and a clip for each of the sequences. It refuses a model whose clips would hold too many
/// poses for memory.
Result<> record(const ModelInfo& info, std::span<const std::size_t> sequences, const Rig& rig,
                const PoseSampler& sampler, double fps, model::Model& model);
Result<> record(const ModelInfo& info, const Rig& rig, const PoseSampler& sampler, double fps,
                model::Model& model);

/// All that it shows at its first moment, with each repeated mesh once, and a map's solid
/// triangles as a node of their own.
Result<> record_still(asset::Document& document, const ConvertOptions& options,
                      model::Model& model);

class MaterialCache;

/// What a lone model shows at its first moment, as one mesh.
model::Mesh still_mesh(std::shared_ptr<const asset::Asset> asset, asset::Loader& loader,
                       MaterialCache& materials);

/// Adds a place's solid triangles as the last node, in a scene of its own, unless it has none.
void add_collision(const asset::CellGraph& place, model::Model& model);

} // namespace diorama::sampling
