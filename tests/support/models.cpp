#include "support/models.hpp"

#include "core/text.hpp"
#include "image/image.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::test {

std::string mdl(std::string_view blocks) {
    constexpr std::string_view sequences = R"(Sequences 2 {
        Anim "Stand" { Interval { 0, 1000 }, }
        Anim "Death" { Interval { 2000, 3000 }, NonLooping, } })";
    const bool has_own = blocks.find("Anim \"") != std::string_view::npos;
    return fmt::format("Version {{ FormatVersion 800, }}\n{}\n{}\n", has_own ? "" : sequences,
                       blocks);
}

std::string quad(int material, float x, float half_side, std::string_view fields) {
    return fmt::format(R"(Geoset {{
        Vertices 4 {{ {{ {0}, -{1}, {1} }}, {{ {0}, -{1}, -{1} }}, {{ {0}, {1}, -{1} }}, {{ {0}, {1}, {1} }}, }}
        Normals 4 {{ {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, {{ 1, 0, 0 }}, }}
        TVertices 4 {{ {{ 0, 0 }}, {{ 0, 1 }}, {{ 1, 1 }}, {{ 1, 0 }}, }}
        Faces 1 6 {{ Triangles {{ {{ 0, 1, 2, 0, 2, 3 }}, }} }}
        MaterialID {2}, {3} }}
    )",
                       x, half_side, material, fields);
}

std::string bound_to(std::string_view nodes) {
    return fmt::format("VertexGroup {{ 0, 0, 0, 0, }} Groups 1 {} {{ Matrices {{ {} }}, }}",
                       core::split(nodes, ",").size(), nodes);
}

std::string textures(const std::vector<std::string>& paths) {
    std::string text = fmt::format("Textures {} {{\n", paths.size());
    for (const std::string& path : paths) {
        text += fmt::format("Bitmap {{ Image \"{}\", }}\n", path);
    }
    return text + "}\n";
}

std::string materials(const std::vector<std::string>& insides) {
    std::string text = fmt::format("Materials {} {{\n", insides.size());
    for (const std::string& inside : insides) {
        text += fmt::format("Material {{ {} }}\n", inside);
    }
    return text + "}\n";
}

std::string layer(std::string_view filter, int texture, std::string_view fields) {
    return fmt::format("Layer {{ FilterMode {}, Unshaded, static TextureID {}, {} }}", filter,
                       texture, fields);
}

std::string png(int width, const std::vector<Rgba>& texels) {
    Image image{width, static_cast<int>(texels.size()) / width};
    for (const Rgba& texel : texels) {
        image.pixels.insert(image.pixels.end(), texel.begin(), texel.end());
    }
    return std::string{core::as_text(image::encode_png(image))};
}

Rgba pixel(const Image& image, int x, int y) {
    const std::uint8_t* at = &image.pixels.at(std::size_t{4} * (y * image.width + x));
    return {at[0], at[1], at[2], at[3]};
}

Files files_of(const FileMap& contents, const Limits& limits) {
    FileMap folded{{"white.png", png(1, {{255, 255, 255, 255}})}};
    for (const auto& [path, text] : contents) {
        std::string key = core::lower_case(path);
        std::ranges::replace(key, '\\', '/');
        folded[key] = text;
    }
    Files files{limits};
    files.mount("memory", [folded](std::string_view path) -> std::optional<core::Bytes> {
        const auto found = folded.find(std::string{path});
        if (found == folded.end()) {
            return std::nullopt;
        }
        return core::Bytes{found->second.begin(), found->second.end()};
    });
    return files;
}

FrameOptions front_view() {
    constexpr float distance = 1000;
    const float fov = 2 * std::atan(32 / distance) * 180 / std::numbers::pi_v<float>;
    return {.camera = {.eye = {distance, 0, 0}, .target = {}, .fov_degrees = fov},
            .width = 64,
            .height = 64,
            .background = {0, 0, 0, 1},
            .list_skipped = true};
}

Frame frame_of(const Stage& stage, const FrameOptions& options) {
    Frame frame;
    stage.build_frame(options, frame);
    return frame;
}

} // namespace diorama::test
