// An OBJ file as a Model. tinyobjloader reads its vertices and faces. Names are taken out first,
// since it cuts them at a space, and forgets a material that no library has.
#include "core/gamma.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/obj/materials.hpp"
#include "model/import/obj/statements.hpp"
#include "model/import/readers.hpp"
#include "model/import/surfaces.hpp"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>

namespace diorama::importing {
namespace obj {
namespace {

/// What a face has besides its corners.
struct Face {
    int line = 0;
    std::uint32_t corners = 0; ///< tinyobjloader counts them in one byte.
    std::uint32_t object = 0;
    std::uint32_t material = 0; ///< In `Outline::materials`.
    std::uint32_t smoothing = 0;
};

struct Outline {
    std::string geometry; ///< The statements for tinyobjloader.
    std::vector<Face> faces;
    std::vector<std::string> objects{"defaultobject"}; // Projects select triangles by this name.
    std::vector<std::string> materials{""};
    std::vector<std::string> libraries;
    std::set<std::size_t> broken_vertices;
    bool has_colors = false;
};

/// "1/0/" and the like, which name no UV or normal, as tinyobjloader takes them. Empty for what is
/// no corner.
std::string plain_corner(std::string_view word) {
    std::string corner;
    for (int part = 0; part < 3 && !word.empty(); ++part) {
        const std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(digits.size() + 1, word.size()));
        const std::optional<int> number = digits.empty() ? 0 : core::parse_number<int>(digits);
        if (!number || (part == 0 && number == 0)) {
            return "";
        }
        corner.append(number == 0 ? "" : digits).push_back('/');
    }
    return corner.erase(corner.find_last_not_of('/') + 1);
}

class Outliner {
public:
    Outliner(const vfs::File& file, asset::Loader& loader, MeshFile& mesh)
        : file_{file}, loader_{loader}, mesh_{mesh} {}

    Result<Outline> read() {
        Result<> status;
        for_each_statement(file_, [&](const Statement& statement) {
            status = take(statement);
            return static_cast<bool>(status);
        });
        DIORAMA_TRY(status);
        return std::move(outline_);
    }

private:
    Result<> take(const Statement& statement) {
        const auto& [line, keyword, rest] = statement;
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            take_vertex(statement);
        } else if (keyword == "f") {
            return take_face(statement);
        } else if ((keyword == "o" || keyword == "g") && !rest.empty()) {
            if (rest != outline_.objects.back()) {
                outline_.objects.emplace_back(rest);
            }
            next_.object = static_cast<std::uint32_t>(outline_.objects.size() - 1);
        } else if (keyword == "usemtl") {
            next_.material = static_cast<std::uint32_t>(outline_.materials.size());
            outline_.materials.emplace_back(rest);
        } else if (keyword == "mtllib" && !rest.empty()) {
            outline_.libraries.emplace_back(rest);
        } else if (keyword == "s") {
            next_.smoothing = core::parse_number<std::uint32_t>(rest).value_or(
                core::equal_ignoring_case(rest, "on") ? 1 : 0);
        } else if (keyword == "p" || keyword == "l") {
            mesh_.unread.emplace("points and lines");
        } else if (keyword == "curv" || keyword == "surf") {
            mesh_.unread.emplace("curves and curved surfaces");
        }
        return {};
    }

    void take_vertex(const Statement& statement) {
        const std::vector<std::string> numbers = numbers_in(statement.rest);
        if (statement.keyword == "v") {
            outline_.has_colors = outline_.has_colors || numbers.size() >= 6;
            if (numbers.size() < 3) {
                outline_.broken_vertices.insert(vertices_);
                loader_.warnings().add(core::warning(
                    "mesh-damaged", {.file = file_.name, .line = statement.line},
                    "a vertex does not have three numbers, so its faces are left out"));
            }
            ++vertices_;
        }
        std::string& text = outline_.geometry.append(statement.keyword);
        for (const std::string& number : numbers) {
            text.append(" ").append(number);
        }
        text.append(numbers.empty() ? " 0\n" : "\n");
    }

    Result<> take_face(const Statement& statement) {
        const std::vector<std::string_view> words = words_of(statement.rest);
        if (words.size() < 3) {
            return {};
        }
        outline_.geometry += 'f';
        for (const std::string_view word : words) {
            const std::string corner = plain_corner(word);
            if (corner.empty()) {
                Diagnostic error = damaged(file_, Kind::obj,
                                           fmt::format("\"{}\" is no corner of a face",
                                                       core::printable(word.substr(0, 40))));
                error.line = statement.line;
                return error;
            }
            outline_.geometry.append(" ").append(corner);
        }
        outline_.geometry += '\n';
        next_.line = statement.line;
        next_.corners = static_cast<std::uint32_t>(words.size());
        outline_.faces.push_back(next_);
        return {};
    }

    const vfs::File& file_;
    asset::Loader& loader_;
    MeshFile& mesh_;
    Outline outline_;
    Face next_;
    std::size_t vertices_ = 0;
};

using Corners = std::span<const tinyobj::index_t>;

/// None for an index that the list lacks.
template <int Width>
std::optional<glm::vec<Width, float>> element(const std::vector<float>& list, int index) {
    if (index < 0 || index >= std::ssize(list) / Width) {
        return std::nullopt;
    }
    glm::vec<Width, float> value{};
    std::copy_n(&list[static_cast<std::size_t>(index) * Width], Width, &value.x);
    return value;
}

class Builder {
public:
    Builder(const Outline& outline, const tinyobj::attrib_t& lists, model::Model& model)
        : outline_{outline}, lists_{lists}, model_{model},
          full_color_{std::ranges::any_of(lists.colors, [](float part) { return part > 2; })
                          ? 255.0F
                          : 1.0F} {}

    /// False when it has a vertex that the file lacks. Every face comes here before any is added.
    bool weigh(const Face& face, Corners corners) {
        if (!trace(corners)) {
            return false;
        }
        const glm::vec3 area = area_of(polygon_);
        for (const tinyobj::index_t& corner : corners) {
            if (face.smoothing != 0 && corner.normal_index < 0 && core::is_finite(area)) {
                smooth_.try_emplace(key_of(face, corner), 0).first->second += area;
            }
        }
        return true;
    }

    void add(const Face& face, Corners corners, std::size_t material) {
        trace(corners);
        model::Surface& surface = surface_for(face.object, material);
        const glm::vec3 front = area_of(polygon_);
        const auto first = static_cast<std::uint32_t>(surface.vertices.size());
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const auto smooth = smooth_.find(key_of(face, corners[i]));
            const glm::vec3 own = smooth == smooth_.end() ? front : smooth->second;
            const std::optional<glm::vec2> uv =
                element<2>(lists_.texcoords, corners[i].texcoord_index);
            surface.vertices.push_back(
                {polygon_[i], element<3>(lists_.normals, corners[i].normal_index).value_or(own),
                 uv ? glm::vec2{uv->x, 1 - uv->y} : glm::vec2{0}});
            if (outline_.has_colors) {
                const glm::vec3 shown =
                    element<3>(lists_.colors, corners[i].vertex_index).value_or(glm::vec3{1});
                surface.color_sets.resize(1);
                surface.color_sets[0].emplace_back(core::to_linear(shown / full_color_), 1);
            }
        }
        for (const std::array<std::size_t, 3>& triangle : triangulate(polygon_)) {
            for (const std::size_t corner : triangle) {
                surface.indices.push_back(first + static_cast<std::uint32_t>(corner));
            }
        }
    }

private:
    static std::uint64_t key_of(const Face& face, const tinyobj::index_t& corner) {
        return std::uint64_t{face.smoothing} << 32 |
               static_cast<std::uint32_t>(corner.vertex_index);
    }

    bool trace(Corners corners) {
        polygon_.clear();
        for (const tinyobj::index_t& corner : corners) {
            const std::optional<glm::vec3> place = element<3>(lists_.vertices, corner.vertex_index);
            if (!place) {
                return false;
            }
            const bool is_broken = outline_.broken_vertices.contains(corner.vertex_index);
            polygon_.push_back(is_broken ? glm::vec3{NAN} : *place);
        }
        return true;
    }

    model::Surface& surface_for(std::size_t object, std::size_t material) {
        if (std::exchange(object_, object) != object) {
            const std::string name = core::to_utf8(outline_.objects[object]);
            model_.nodes.push_back({.name = name, .mesh = model_.meshes.size()});
            model_.meshes.push_back({name});
            surfaces_.clear();
        }
        std::vector<model::Surface>& all = model_.meshes.back().surfaces;
        const auto [place, is_new] = surfaces_.try_emplace(material, all.size());
        return is_new ? all.emplace_back(model::Surface{.material = material}) : all[place->second];
    }

    const Outline& outline_;
    const tinyobj::attrib_t& lists_;
    model::Model& model_;
    float full_color_; ///< Scanners write bytes.
    std::vector<glm::vec3> polygon_;
    std::unordered_map<std::uint64_t, glm::vec3> smooth_; ///< By smoothing group and vertex.
    std::optional<std::size_t> object_;
    std::map<std::size_t, std::size_t> surfaces_; ///< Those of that object, by material.
};

/// `materials` has the model's index for each of the outline's.
Result<> build(const vfs::File& file, Outline outline, std::span<const std::size_t> materials,
               model::Model& model) {
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::istringstream text{std::move(outline.geometry)};
    if (std::string errors;
        !tinyobj::LoadObj(&lists, &shapes, nullptr, nullptr, &errors, &text, nullptr, false)) {
        return damaged(file, Kind::obj, core::trim(errors));
    }
    shapes.resize(1);
    Builder builder{outline, lists, model};
    Corners rest = shapes[0].mesh.indices;
    for (const Face& face : outline.faces) {
        if (face.corners > rest.size() || !builder.weigh(face, rest.first(face.corners))) {
            Diagnostic error = damaged(file, Kind::obj,
                                       fmt::format("a face uses a vertex that is not among the {}",
                                                   lists.vertices.size() / 3));
            error.line = face.line;
            return error;
        }
        rest = rest.subspan(face.corners);
    }
    rest = shapes[0].mesh.indices;
    for (const Face& face : outline.faces) {
        builder.add(face, rest.first(face.corners), materials[face.material]);
        rest = rest.subspan(face.corners);
    }
    return {};
}

} // namespace
} // namespace obj

Result<MeshFile> read_obj(const vfs::File& file, asset::Loader& loader) {
    MeshFile mesh{Kind::obj, {.to_stage = y_up_facing_z}};
    Result<obj::Outline> outline = obj::Outliner{file, loader, mesh}.read();
    DIORAMA_TRY(outline);
    std::size_t triangles = 0;
    for (const obj::Face& face : outline->faces) {
        triangles += face.corners - 2;
    }
    if (triangles > loader.limits().triangles) {
        return core::over_limit(file.name, loader.limits(), &Limits::triangles, triangles);
    }
    if (outline->faces.empty()) {
        mesh.unread.emplace("points and lines");
    }
    obj::Materials materials{file, loader, mesh};
    for (const std::string& names : outline->libraries) {
        materials.read_libraries(names);
    }
    std::vector<std::size_t> used;
    for (const std::string& name : outline->materials) {
        used.push_back(materials.index_of(name));
    }
    for (std::size_t i = 0; outline->has_colors && i < mesh.model.materials.size(); ++i) {
        if (materials.is_plain(i)) {
            mesh.model.materials[i].color = glm::vec4{1};
        }
    }
    DIORAMA_TRY(obj::build(file, *std::move(outline), used, mesh.model));
    tidy(mesh.model);
    return mesh;
}

} // namespace diorama::importing
