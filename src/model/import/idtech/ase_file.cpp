#include "model/import/idtech/ase_file.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/words.hpp"

#include <fmt/core.h>

namespace diorama::importing::idtech::ase {
namespace {

/// A word that starts with a star. Its values follow it.
struct Key {
    bool operator==(std::string_view name) const { return core::equal_ignoring_case(word, name); }
    std::string_view word;
};

class Parser {
public:
    Parser(std::string_view text, std::string_view file)
        : words_{text, file, Words::Dialect::ase} {}

    Result<File> parse() {
        while (!words_.at_end()) {
            const Key key{words_.next()};
            if (key == "*GROUP") {
                block([&](Key inner) { read_top(inner); });
            } else if (key == "*SCENE") {
                skip_block();
            } else {
                read_top(key);
            }
        }
        DIORAMA_TRY(words_.result());
        return std::move(file_);
    }

private:
    /// Passes on each key within the next braces. As in the game, the keys of an inner block count
    /// as its own, unless `read` takes that block.
    template <class Read>
    void block(const Read& read) {
        const int first_line = words_.line();
        for (std::ptrdiff_t depth = 0; !words_.at_end();) {
            const std::string_view word = words_.next();
            depth += word == "{" ? 1 : word == "}" ? -1 : 0;
            if (depth < 0 || (depth == 0 && word.starts_with('*'))) {
                words_.fail(fmt::format("the block of line {} lacks its '{{'", first_line));
            } else if (depth == 0 && word == "}") {
                return;
            } else if (word.starts_with('*')) {
                read(Key{word});
            }
        }
        words_.fail(fmt::format("the file ends within the block of line {}", first_line));
    }

    void skip_block() {
        block([](Key) {});
    }

    /// A block of rows. They count in the order of the file, whatever their numbers say.
    template <class Row, class Read>
    void read_list(std::string_view row_key, std::optional<std::size_t> count,
                   std::vector<Row>& rows, const Read& read) {
        rows.clear();
        block([&](Key key) {
            if (key == row_key) {
                words_.integer();
                rows.push_back(read());
            }
        });
        expect_count(row_key, rows.size(), count);
    }

    void expect_count(std::string_view row_key, std::size_t found,
                      std::optional<std::size_t> count) {
        if (count && found != count) {
            words_.fail(fmt::format("the list that ends here has {} of {}, and should have {}",
                                    found, row_key, *count));
        }
    }

    std::uint32_t index_below(std::size_t count, std::string_view what) {
        const std::uint32_t index = words_.index();
        if (index >= count) {
            words_.fail(fmt::format("it names {} {}, and there are only {}", what, index, count));
        }
        return index;
    }

    void read_top(Key key) {
        if (key == "*MATERIAL_LIST") {
            block([&](Key inner) {
                if (inner == "*MATERIAL") {
                    file_.materials.push_back(read_material());
                }
            });
        } else if (key == "*GEOMOBJECT" || key == "*HELPEROBJECT") {
            file_.objects.push_back(read_object({}));
        } else if (key == "*LIGHTOBJECT") {
            file_.objects.push_back(read_object({.light = Light{}}));
        } else if (key == "*CAMERAOBJECT" || key == "*SHAPEOBJECT") {
            file_.has_cameras |= key == "*CAMERAOBJECT";
            skip_block();
        } else if (key == "*MESH") {
            words_.fail("this mesh is in no *GEOMOBJECT");
        }
    }

    Map read_map() {
        Map map;
        block([&](Key key) {
            if (key == "*BITMAP") {
                map.bitmap = words_.text();
            } else if (key == "*UVW_U_OFFSET" || key == "*UVW_V_OFFSET") {
                map.offset[key == "*UVW_U_OFFSET" ? 0 : 1] = words_.number();
            } else if (key == "*UVW_U_TILING" || key == "*UVW_V_TILING") {
                map.tiling[key == "*UVW_U_TILING" ? 0 : 1] = words_.number();
            } else if (key == "*UVW_ANGLE") {
                map.radians = words_.number();
            }
        });
        return map;
    }

    MaterialSlot read_material() {
        MaterialSlot slot(1);
        block([&](Key key) {
            Material& material = slot.back();
            if (key == "*SUBMATERIAL") {
                slot.emplace_back();
            } else if (key == "*MATERIAL_NAME") {
                material.name = words_.text();
            } else if (key == "*MATERIAL_DIFFUSE") {
                material.diffuse = words_.vector();
            } else if (key == "*MATERIAL_TRANSPARENCY") {
                material.transparency = words_.number();
            } else if (key == "*MATERIAL_TWOSIDED") {
                material.two_sided = true;
            } else if (key == "*MAP_OPACITY") {
                material.has_opacity_map = true;
            } else if (key == "*MAP_DIFFUSE") {
                material.map = read_map();
            }
        });
        return slot;
    }

    glm::mat4 read_matrix() {
        constexpr std::array row_keys{"*TM_ROW0", "*TM_ROW1", "*TM_ROW2", "*TM_ROW3"};
        glm::mat4 matrix{1};
        block([&](Key key) {
            for (int i = 0; i < 4; ++i) {
                if (key == row_keys[i]) {
                    matrix[i] = glm::vec4{words_.vector(), matrix[i].w};
                }
            }
        });
        return matrix;
    }

    void read_light_key(Key key, Light& light) {
        if (key == "*LIGHT_TYPE") {
            light.type = words_.text();
        } else if (key == "*LIGHT_COLOR") {
            light.color = words_.vector();
        } else if (key == "*LIGHT_INTENS") {
            light.intensity = words_.number();
        } else if (key == "*LIGHT_HOTSPOT") {
            light.hotspot_degrees = words_.number();
        } else if (key == "*LIGHT_FALLOFF") {
            light.falloff_degrees = words_.number();
        }
    }

    Object read_object(Object object) {
        block([&](Key key) {
            if (key == "*NODE_NAME") {
                object.name = words_.text();
            } else if (key == "*NODE_TM") {
                // A second one is that of a light's target.
                object.to_world = object.to_world.value_or(read_matrix());
            } else if (key == "*MESH") {
                read_mesh(object);
            } else if (key == "*MATERIAL_REF") {
                object.material = words_.index();
            } else if (key == "*TM_ANIMATION" || key == "*MESH_ANIMATION" ||
                       key == "*LIGHT_ANIMATION") {
                file_.is_animated = true;
                skip_block();
            } else if (key == "*GEOMOBJECT") {
                words_.fail("an object starts within another, which lacks its '}'");
            } else if (object.light) {
                read_light_key(key, *object.light);
            }
        });
        return object;
    }

    void read_faces(Object& object, std::optional<std::size_t> count) {
        object.faces.clear();
        block([&](Key key) {
            if (key == "*MESH_FACE") {
                words_.integer();
                for (std::uint32_t& vertex : object.faces.emplace_back().vertices) {
                    words_.next(); // A, B or C.
                    vertex = index_below(object.vertices.size(), "vertex");
                }
            } else if (key == "*MESH_MTLID" && !object.faces.empty()) {
                object.faces.back().submaterial = static_cast<std::uint32_t>(words_.integer());
            }
        });
        expect_count("*MESH_FACE", object.faces.size(), count);
    }

    void read_normals(Object& object) {
        Face* face = nullptr;
        block([&](Key key) {
            if (key == "*MESH_FACENORMAL") {
                const std::size_t index = index_below(object.faces.size(), "face");
                face = words_.failed() ? nullptr : &object.faces[index];
            } else if (key == "*MESH_VERTEXNORMAL" && face != nullptr) {
                const std::uint32_t vertex = words_.index();
                const glm::vec3 normal = words_.vector();
                for (std::size_t i = 0; i < 3; ++i) {
                    if (face->vertices[i] == vertex) {
                        face->normals[i] = normal;
                        object.has_normals = true;
                    }
                }
            }
        });
    }

    void read_mesh(Object& object) {
        std::optional<std::size_t> vertices;
        std::optional<std::size_t> faces;
        std::optional<std::size_t> uvs;
        std::optional<std::size_t> colors;
        block([&](Key key) {
            UvChannel& channel = object.channels.back();
            if (key == "*MESH_NUMVERTEX") {
                vertices = words_.index();
            } else if (key == "*MESH_NUMFACES") {
                faces = words_.index();
            } else if (key == "*MESH_NUMTVERTEX") {
                uvs = words_.index();
            } else if (key == "*MESH_VERTEX_LIST") {
                object.faces.clear();
                read_list("*MESH_VERTEX", vertices, object.vertices,
                          [&] { return words_.vector(); });
            } else if (key == "*MESH_FACE_LIST") {
                object.channels.assign(1, {std::move(object.channels.front().uvs)});
                read_faces(object, faces);
            } else if (key == "*MESH_TVERTLIST") {
                channel.faces.clear();
                read_list("*MESH_TVERT", uvs, channel.uvs,
                          [&] { return glm::vec2{words_.number(), words_.number()}; });
            } else if (key == "*MESH_TFACELIST" && !channel.uvs.empty()) {
                const auto corner = [&] { return index_below(channel.uvs.size(), "UV"); };
                read_list("*MESH_TFACE", object.faces.size(), channel.faces,
                          [&] { return Corners{corner(), corner(), corner()}; });
            } else if (key == "*MESH_MAPPINGCHANNEL") {
                object.channels.emplace_back();
            } else if (key == "*MESH_CVERTLIST") {
                object.color_faces.clear();
                read_list("*MESH_VERTCOL", colors, object.colors, [&] { return words_.vector(); });
            } else if (key == "*MESH_NUMCVERTEX") {
                colors = words_.index();
            } else if (key == "*MESH_CFACELIST" && !object.colors.empty()) {
                const auto corner = [&] { return index_below(object.colors.size(), "colour"); };
                read_list("*MESH_CFACE", object.faces.size(), object.color_faces,
                          [&] { return Corners{corner(), corner(), corner()}; });
            } else if (key == "*MESH_NORMALS") {
                read_normals(object);
            }
        });
        if (faces && object.faces.size() != faces) {
            words_.fail(fmt::format("the mesh that ends here lacks its {} faces", *faces));
        }
    }

    Words words_;
    File file_;
};

} // namespace

Result<File> parse(std::string_view text, std::string_view file) {
    return Parser{text, file}.parse();
}

} // namespace diorama::importing::idtech::ase
