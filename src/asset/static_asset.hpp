// The asset of all that never changes shape: ordinary meshes, brushes and patches.
#pragma once

#include "asset/instance.hpp"
#include "model/model.hpp"

namespace diorama::asset {

/// One drawing of a surface.
struct MaterialPass {
    Material material;
    Pass pass = Pass::solid;
    std::shared_ptr<const Texture> texture; ///< Owns the material's, unless that is a stand-in.
    std::vector<std::shared_ptr<const void>> holds; ///< Own whatever else the material points to.
    float dimming = 1; ///< Multiplies its colour in a view that has lighting.

    /// Changes the material with the time and the parameters. It answers whether it is drawn now.
    std::function<bool(const Drawing&, Material&)> animate;

    /// Gives an item its material and adds it to a view, unless it is not drawn now.
    void draw(Item item, const Drawing& drawing, frame::ViewBuilder& view) const;
};

struct SurfaceMaterial {
    std::vector<MaterialPass> passes; ///< In order. With none, it is unseen.
    bool solid = true;
    bool is_unseen_caster = false; ///< With no passes, it still casts a shadow.
    bool reads_parameters = false; ///< As in Asset.
};

struct StaticShape {
    std::vector<SurfaceMaterial> looks;
    std::vector<model::Surface> surfaces; ///< Their materials count in `looks`.
    /// It is part of a world: the key light stays put, and walls that face different ways differ
    /// in shade even where that light does not fall.
    bool architecture = false;
    std::vector<model::Surface> unseen; ///< As solid as their looks say, and not drawn.
};

/// With its first two sets of UVs, its first colour and its tangent, and no bones.
Vertex drawn_vertex(const model::Surface& surface, std::size_t index);

/// Surfaces that share a look are merged, then split by place into batches that are culled and
/// given lights one by one. The shape is in the file's space, which `info.to_stage` turns.
std::shared_ptr<const Asset> static_asset(ModelInfo info, StaticShape shape);

} // namespace diorama::asset
