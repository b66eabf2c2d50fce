// A model ready to be exported: a tree of nodes with meshes, a skin and sampled clips. Z is up, and
// it faces +X.
#pragma once

#include "diorama/image.hpp"
#include "model/model.hpp"

#include <set>

namespace diorama::model {

struct Scene {
    struct Texture {
        std::string name;
        Image image;
    };

    struct Use {
        std::size_t texture = 0;
        bool repeat_u = false;
        bool repeat_v = false;
    };

    struct Material {
        std::string name;
        glm::vec4 color{1}; ///< Linear.
        std::optional<Use> base;
        std::optional<Use> normal;
        std::optional<Use> orm; ///< Occlusion, roughness and metalness.
        std::optional<Use> emission;
        std::optional<Use> lightmap; ///< On the second set of UVs, at half its strength.
        std::vector<Use> further;    ///< Layers that the format cannot blend.
        Alpha alpha = Alpha::opaque;
        float alpha_cutoff = 0.5F;
        bool two_sided = false;
        bool lit = true;
    };

    struct Influence {
        std::size_t node = 0;
        float weight = 0;
    };

    struct Primitive {
        std::size_t material = 0;
        std::vector<glm::vec3> positions;
        std::vector<glm::vec3> normals;
        std::vector<std::vector<glm::vec2>> uv_sets;
        std::vector<std::vector<glm::vec4>> color_sets;
        /// By vertex, the heaviest first. Empty unless it is skinned.
        std::vector<std::vector<Influence>> influences;
        std::vector<std::uint32_t> indices;
    };

    struct Mesh {
        std::string name;
        std::vector<Primitive> primitives;
    };

    struct Pose {
        glm::vec3 translation{0};
        glm::vec4 rotation{0, 0, 0, 1};
        glm::vec3 scale{1};
    };

    struct Node {
        std::string name;
        std::optional<std::size_t> parent; ///< An earlier one.
        Pose pose;
        std::optional<std::size_t> mesh;
        std::optional<glm::mat4> bind; ///< Of a joint: its frame when the mesh is as it is stored.
        bool socket = false;
        bool collision = false; ///< It is not to be drawn.
    };

    /// A pose for each of its clip's times. The nodes all rest in one pose.
    struct Track {
        std::vector<std::size_t> nodes;
        std::vector<Pose> poses;
        bool stepped = false;
    };

    struct Cue {
        std::string name;
        Time time{};
    };

    struct Clip {
        std::string name;
        bool loops = false;
        float move_speed = 0;
        std::vector<float> seconds;
        std::vector<Track> tracks;
        std::vector<Cue> events;
    };

    std::string name;
    float metres_per_unit = 1;
    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Clip> clips;
    std::set<std::string> losses; ///< What the asset has and this lacks, in words for the user.

    /// Adds a loss such as "lights (3)", unless there are none.
    void lose(std::string_view what, std::size_t count) {
        if (count > 0) {
            losses.insert(std::string{what} + " (" + std::to_string(count) + ')');
        }
    }
};

} // namespace diorama::model
