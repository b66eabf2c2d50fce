// Trees, rocks and markers of our own, which stand in for the game's models.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::warcraft {

enum class Shape {
    conifer,
    snowy_conifer,
    broad_tree,
    canopy_tree,
    bare_tree,
    palm,
    mushroom,
    bush,
    rock,
    pillar,
    crate,
    figure,
    hero,
    house,
    gold_mine,
    gem,
    beacon, ///< Of a start location. As the game shows none, it is seen only from afar.
};

struct ShapeMesh {
    std::shared_ptr<const Mesh> mesh; ///< With vertex colours.
    MeshPart plain;
    MeshPart dyed; ///< Foliage, or what has its team's colour.
};

/// Made on first use, and never freed. One that is not `fine` is for a few pixels.
const ShapeMesh& mesh_of(Shape shape, bool fine);

struct StandInLook {
    Shape shape = Shape::rock;
    std::uint32_t dye = 0xFFFFFF;
    float size = 1;
};

/// By the path of a type's model, if that is known, or else by its stock id. None for what is
/// unseen, or has no likeness among the shapes.
std::optional<StandInLook> look_of_doodad(std::string_view stock_id, std::string_view path);

} // namespace diorama::warcraft
