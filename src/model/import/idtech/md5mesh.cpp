// An md5mesh: joints in the model's space, and vertices that are sums of weighted points on them.
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/polygons.hpp"
#include "model/import/idtech/readers.hpp"
#include "model/import/idtech/words.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

namespace diorama::importing::idtech {
namespace {

/// In the model's space.
struct Joint {
    glm::vec3 position{0};
    glm::quat rotation{1, 0, 0, 0};
};

struct Weight {
    model::Influence influence;
    glm::vec3 position{0}; ///< In the model's space.
};

struct WeightRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

class Md5Reader {
public:
    Md5Reader(std::string_view text, Import& import)
        : words_{text, import.file.name, Words::Dialect::md5}, import_{import},
          model_{import.mesh.model} {}

    Result<> read() {
        constexpr int known_version = 10;
        words_.expect("MD5Version");
        if (const int version = words_.integer(); version != known_version) {
            words_.fail(fmt::format("its version is {}, and id Tech 4 reads only {}", version,
                                    known_version));
        }
        // Exporters put anything in the command line, quotes included.
        while (!words_.at_end() && !words_.accept("numJoints")) {
            words_.next();
        }
        const std::size_t joints = words_.index();
        const std::size_t meshes = count_after("numMeshes");
        if (const Limits& limits = import_.loader.limits(); joints + meshes > limits.nodes) {
            return core::over_limit(import_.file.name, limits, &Limits::nodes, joints + meshes);
        }
        words_.expect("joints");
        words_.expect("{");
        model_.skins.emplace_back();
        while (joints_.size() < joints && !words_.failed()) {
            read_joint();
        }
        words_.expect("}");
        for (std::size_t i = 0; i < meshes; ++i) {
            DIORAMA_TRY(read_mesh());
        }
        if (words_.accept("mesh")) {
            import_.differs_in_game("reads no more meshes than numMeshes says",
                                    "correct numMeshes");
        }
        return words_.result();
    }

private:
    std::size_t count_after(std::string_view word) {
        words_.expect(word);
        return words_.index();
    }

    glm::vec3 bracketed_vector() {
        words_.expect("(");
        const glm::vec3 vector = words_.vector();
        words_.expect(")");
        return vector;
    }

    /// Reads a count and then its rows, each of which opens with a word and an ignored number.
    template <class ReadRow>
    void read_rows(std::string_view count_word, std::string_view row_word, const ReadRow& read) {
        for (std::size_t left = count_after(count_word); left > 0 && !words_.failed(); --left) {
            words_.expect(row_word);
            words_.integer();
            read();
        }
    }

    void read_joint() {
        model::Node node{.name = core::to_utf8(words_.text())};
        const int parent = words_.integer();
        const glm::vec3 position = bracketed_vector();
        const glm::vec3 axis = bracketed_vector();
        const float w = -std::sqrt(std::abs(1 - glm::dot(axis, axis)));
        const Joint joint{position, glm::normalize(glm::quat{w, axis})};

        // A parent that comes later has no bearing on the bind pose, and no animation can have one.
        if (parent >= 0 && static_cast<std::size_t>(parent) < joints_.size()) {
            node.parent = static_cast<std::size_t>(parent);
        }
        const Joint base = node.parent ? joints_[*node.parent] : Joint{};
        const glm::quat to_parent = glm::conjugate(base.rotation);
        const glm::quat turn = to_parent * joint.rotation;
        node.pose = {.translation = to_parent * (position - base.position),
                     .rotation = {turn.x, turn.y, turn.z, turn.w}};

        glm::mat4 inverse_bind = glm::mat4_cast(glm::conjugate(joint.rotation));
        inverse_bind[3] = glm::vec4{core::transform_vector(inverse_bind, -position), 1};
        model_.skins.front().joints.push_back({joints_.size(), inverse_bind});
        model_.nodes.push_back(std::move(node));
        joints_.push_back(joint);
    }

    std::vector<WeightRange> read_vertices(model::Surface& surface) {
        std::vector<WeightRange> ranges;
        read_rows("numverts", "vert", [&] {
            words_.expect("(");
            surface.vertices.push_back({.uv = {words_.number(), words_.number()}});
            words_.expect(")");
            ranges.push_back({words_.index(), words_.index()});
            if (ranges.back().count == 0) {
                words_.fail("a vertex has no weights");
            }
        });
        return ranges;
    }

    void read_triangles(model::Surface& surface) {
        read_rows("numtris", "tri", [&] {
            const std::array clockwise{words_.index(), words_.index(), words_.index()};
            for (const std::uint32_t corner : {clockwise[0], clockwise[2], clockwise[1]}) {
                if (corner >= surface.vertices.size()) {
                    words_.fail(fmt::format("a triangle names vertex {}, and there are only {}",
                                            corner, surface.vertices.size()));
                }
                surface.indices.push_back(corner);
            }
        });
    }

    std::vector<Weight> read_weights() {
        std::vector<Weight> weights;
        read_rows("numweights", "weight", [&] {
            const std::size_t joint = words_.index();
            const float bias = words_.number();
            const glm::vec3 offset = bracketed_vector();
            if (joint >= joints_.size()) {
                words_.fail(fmt::format("a weight names joint {}, and there are only {}", joint,
                                        joints_.size()));
                return;
            }
            weights.push_back(
                {{joint, bias}, joints_[joint].rotation * offset + joints_[joint].position});
        });
        return weights;
    }

    /// As in the game, weights that do not add up to one are not scaled.
    void place_vertices(std::span<const WeightRange> ranges, std::span<const Weight> weights,
                        model::Surface& surface) {
        constexpr std::size_t most_sharing = 16; // It keeps the work in step with the file's size.
        std::size_t uses_left = most_sharing * (ranges.size() + weights.size());
        for (std::size_t i = 0; i < ranges.size(); ++i) {
            const auto [first, count] = ranges[i];
            if (first + count > weights.size()) {
                words_.fail(fmt::format("vertex {} of the mesh that ends here names weight {}, "
                                        "and there are only {}",
                                        i, first + count - 1, weights.size()));
                return;
            }
            if (count > uses_left) {
                words_.fail("the vertices of the mesh that ends here share too many weights");
                return;
            }
            uses_left -= count;
            std::vector<model::Influence>& influences = surface.influences.emplace_back();
            for (const Weight& weight : weights.subspan(first, count)) {
                surface.vertices[i].position += weight.position * weight.influence.weight;
                influences.push_back(weight.influence);
            }
        }
    }

    Result<> read_mesh() {
        words_.expect("mesh");
        words_.expect("{");
        const std::string_view name = words_.accept("name") ? words_.text() : "";
        words_.expect("shader");
        const std::string_view shader = words_.text();

        std::vector<model::Surface> surfaces(1);
        model::Surface& surface = surfaces.front();
        const auto [material, is_new] = materials_.try_emplace(shader, materials_.size());
        if (is_new) {
            model_.materials.push_back(
                {.name = core::to_utf8(shader), .base = import_.picture(shader)});
        }
        surface.material = material->second;
        const std::vector<WeightRange> ranges = read_vertices(surface);
        read_triangles(surface);
        const std::vector<Weight> weights = read_weights();
        words_.expect("}");
        place_vertices(ranges, weights, surface);
        DIORAMA_TRY(words_.result());
        DIORAMA_TRY(import_.count_triangles(surface.indices.size() / 3));
        average_normals(surface, 0);
        import_.add_object(name.empty() ? shader : name, std::move(surfaces)).skin = 0;
        return {};
    }

    Words words_;
    Import& import_;
    model::Model& model_;
    std::vector<Joint> joints_;
    std::map<std::string_view, std::size_t> materials_;
};

} // namespace

Result<> read_md5mesh(Import& import) {
    import.mesh.model.up = model::Up::z;
    const std::string text = import.file.text();
    return Md5Reader{text, import}.read();
}

} // namespace diorama::importing::idtech
