// What a loaded model offers, and how to play it.
#pragma once

#include "diorama/geometry.hpp"

#include <optional>
#include <string>
#include <vector>

namespace diorama {

struct Sequence {
    std::string name;
    Time duration{};
    bool loops = false;
    float move_speed = 0;  ///< Units a second at which the feet do not slide.
    bool portrait = false; ///< Made to be seen through the model's first camera.
};

/// One of the figures in a file that has several.
struct Figure {
    std::string name;
    std::optional<std::size_t> typical_sequence;
};

/// Names are UTF-8, and lists are in file order.
struct ModelInfo {
    std::string file;
    std::vector<Sequence> sequences;
    std::vector<std::size_t> showcase; ///< Every sequence's index, the most typical first.
    std::vector<std::string> sockets;  ///< The points that other models can hang on.
    std::vector<std::string> cameras;
    std::vector<std::string> doodad_sets; ///< A building's choices of furniture.
    std::vector<Figure> actors;
    Mat4 to_stage;       ///< Turns the file's own axes so that Z is up and the model faces +X.
    float map_units = 1; ///< In one of the file's own units: the scale that an entity gives it.
    Time effect_life{};  ///< How long its longest-lived particle lasts.
};

/// What the game takes from its databases, or a player from a file of their own.
struct Appearance {
    /// Textures, on disk or in the layers. They fill an M2's replaceable slots in order, and the
    /// first takes the place of a Warcraft III model's main texture.
    std::vector<std::string> skins;
    /// Of an M2: 402 shows variant 2 of group 4, in place of the usual one.
    std::vector<std::uint16_t> geosets;
};

struct PlayOptions {
    /// A name, matched by its words in any case and order; an index; or "none" for the rest pose.
    /// Empty takes the most typical sequence.
    std::string sequence;
    std::optional<bool> loop;       ///< Overrides the sequence's own setting.
    Time offset{};                  ///< Where in the sequence to begin.
    std::optional<Time> cross_fade; ///< Overrides the model's own blend time.
};

/// A node of a skeleton, or a part of an Ecstatica actor.
struct NodePosition {
    int id = 0;
    Vec3 position;
    int parent = -1;  ///< Its id. Both of these are -1 for none.
    int bone = -1;    ///< As the vertices of the model's meshes number it.
    std::string name; ///< Empty where the format has none, as for the bones of an M2 file.
    Mat4 transform;   ///< From the node to the world. Its origin is `position`.
};

} // namespace diorama
