#include "games/idtech/scenery/images.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "frame/textures.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

constexpr std::array cube_faces{"_px", "_nx", "_py", "_ny", "_pz", "_nz"};
constexpr std::array camera_faces{"_forward", "_back", "_left", "_right", "_up", "_down"};

std::optional<frame::Painter> built_in(std::string_view name) {
    const auto grey = [](auto level) {
        return [level](glm::vec2 at) { return glm::vec4{glm::vec3{level(at)}, 1}; };
    };
    const std::string lower = core::lower_case(name);
    if (lower == "_white" || lower == "_nofalloff" || lower == "_black") {
        return grey([is_black = lower == "_black"](glm::vec2) { return is_black ? 0.0F : 1.0F; });
    }
    if (lower == "_quadratic") {
        return grey([](glm::vec2 at) { return (1 - std::abs(at.x)) * (1 - std::abs(at.x)); });
    }
    return lower == "_flat" ? std::optional<frame::Painter>{[](glm::vec2) {
        return glm::vec4{0.5F, 0.5F, 1, 1};
    }}
                            : std::nullopt;
}

/// In bytes. The image repeats.
glm::vec4 texel(const Image& image, int x, int y) {
    const std::uint8_t* at =
        &image.pixels[4 *
                      (static_cast<std::size_t>(y % image.height) * image.width + x % image.width)];
    return {at[0], at[1], at[2], at[3]};
}

/// Of the size of another, with what a function makes of each of its texels.
Image mapped(Image image, const auto& change) {
    const Image source = image;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const glm::vec4 made = change(texel(source, x, y), x, y);
            for (int i = 0; i < 4; ++i) {
                image.pixels[4 * (static_cast<std::size_t>(y) * image.width + x) + i] =
                    static_cast<std::uint8_t>(core::clamp_finite(made[i] + 0.5F, 0.0F, 255.0F));
            }
        }
    }
    return image;
}

glm::vec3 normal_in(glm::vec4 bytes) {
    return (glm::vec3{bytes} - 128.0F) / 127.0F;
}

glm::vec4 bytes_of(glm::vec3 normal) {
    return {core::unit_or(normal, {0, 0, 1}) * 127.0F + 128.0F, 255};
}

float mean_of(glm::vec4 bytes) {
    return (bytes.r + bytes.g + bytes.b) / 3;
}

/// A program that it does not know gives its first image. "invertgreen" is our own.
Image run(const ImageProgram& program, const Image& a, const Image& b) {
    const std::string& name = program.name;
    std::array<float, 4> numbers{1, 1, 1, 1};
    std::copy_n(program.numbers.begin(), std::min(program.numbers.size(), numbers.size()),
                numbers.begin());
    const auto second = [&](int x, int y) {
        return texel(b, static_cast<int>(std::int64_t{x} * b.width / a.width),
                     static_cast<int>(std::int64_t{y} * b.height / a.height));
    };
    if (name == "heightmap") {
        return mapped(a, [&](glm::vec4 here, int x, int y) {
            const float right = mean_of(texel(a, x + 1, y));
            const float below = mean_of(texel(a, x, y + 1));
            const float across = mean_of(texel(a, x + 1, y + 1)) - mean_of(here);
            return bytes_of(
                {glm::vec2{across + right - below, across + below - right} * (-numbers[0] / 512),
                 1});
        });
    }
    if (name == "addnormals") {
        return mapped(a, [&](glm::vec4 here, int x, int y) {
            return bytes_of(normal_in(here) + normal_in(second(x, y)) * glm::vec3{1, 1, 0});
        });
    }
    if (name == "add") {
        return mapped(a, [&](glm::vec4 here, int x, int y) { return here + second(x, y); });
    }
    const glm::vec4 factors = name == "scale"         ? std::bit_cast<glm::vec4>(numbers)
                              : name == "invertcolor" ? glm::vec4{-1, -1, -1, 1}
                              : name == "invertgreen" ? glm::vec4{1, -1, 1, 1}
                              : name == "invertalpha" ? glm::vec4{1, 1, 1, -1}
                                                      : glm::vec4{1};
    const glm::vec4 base = name == "scale" ? glm::vec4{0} : (1.0F - factors) * 127.5F;
    const bool is_intensity = name == "makeintensity";
    const bool is_alpha = name == "makealpha";
    return mapped(a, [&](glm::vec4 here, int, int) {
        return is_intensity ? glm::vec4{here.r}
               : is_alpha   ? glm::vec4{255, 255, 255, mean_of(here)}
                            : base + here * factors;
    });
}

std::string text_of(const ImageProgram& program) {
    std::string text = program.name + '(';
    for (const ImageProgram& image : program.images) {
        text += text_of(image);
    }
    return fmt::format("{}{})", text, fmt::join(program.numbers, ","));
}

void add_paths(const ImageProgram& program, std::vector<std::string>& paths) {
    if (program.images.empty() && !program.name.starts_with('_')) {
        paths.push_back(program.name);
    }
    for (const ImageProgram& image : program.images) {
        add_paths(image, paths);
    }
}

/// The face that a way meets, and where, from 0 to 1, as OpenGL has them.
std::pair<std::size_t, glm::vec2> on_cube(glm::vec3 way, bool of_camera) {
    const glm::vec3 size = glm::abs(way);
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t face = 2 * static_cast<std::size_t>(axis) + (way[axis] < 0 ? 1 : 0);
    const glm::vec2 at = std::array<glm::vec2, 6>{{{-way.z, -way.y},
                                                   {way.z, -way.y},
                                                   {way.x, way.z},
                                                   {way.x, -way.z},
                                                   {way.x, -way.y},
                                                   {-way.x, -way.y}}}[face] /
                         size[axis];
    const glm::vec2 turned = std::array<glm::vec2, 6>{{{at.y, at.x},
                                                       {-at.y, -at.x},
                                                       {at.x, -at.y},
                                                       {-at.x, at.y},
                                                       {at.y, at.x},
                                                       {at.y, at.x}}}[face];
    return {face, (of_camera ? turned : at) / 2.0F + 0.5F};
}

} // namespace

std::optional<std::string> Images::find(const std::string& path) const {
    constexpr auto texture = asset::Loader::Kind::texture;
    if (path.empty() || path.starts_with('_')) {
        return built_in(path) ? std::optional{path} : std::nullopt;
    }
    // The loose rules come last, lest a namesake beside the map hide the compressed copy.
    if (!loader_.find(texture, path, nullptr) && loader_.find(texture, "dds/" + path, nullptr)) {
        return "dds/" + path;
    }
    return loader_.find(texture, path, asker_) ? std::optional{path} : std::nullopt;
}

std::vector<std::string> Images::paths_of(const MaterialStage& stage) {
    std::vector<std::string> paths;
    if (stage.cube == MaterialStage::Cube::none) {
        add_paths(stage.image, paths);
        return paths;
    }
    for (const char* face : stage.cube == MaterialStage::Cube::plain ? cube_faces : camera_faces) {
        paths.push_back(core::with_ending(stage.image.path(), face));
    }
    return paths;
}

Images::Pointer Images::of(const ImageProgram& program) const {
    if (program.images.empty()) {
        const std::optional<std::string> path = find(program.name);
        const std::optional<frame::Painter> painter = built_in(program.name);
        return painter
                   ? loader_.cached<Texture>("built in\n" + program.name,
                                             [&] {
                                                 return frame::make_texture(
                                                     program.name, frame::paint(32, 4, *painter));
                                             })
               : path ? loader_.texture(*path, asker_)
                      : nullptr;
    }
    Pointer a = of(program.images.front());
    const Pointer b = program.images.size() > 1 ? of(program.images.back()) : a;
    if (!a || !b) {
        return a;
    }
    return loader_.cached<Texture>("program\n" + text_of(program), [&] {
        return frame::make_texture(a->name, run(program, a->levels[0], b->levels[0]));
    });
}

Images::Pointer Images::of(const MaterialStage& stage) const {
    if (stage.cube != MaterialStage::Cube::none) {
        return panorama(stage);
    }
    return stage.inverted ? of(ImageProgram{"invertcolor", {stage.image}}) : of(stage.image);
}

Images::Pointer Images::panorama(const MaterialStage& stage) const {
    std::vector<Pointer> faces;
    for (const std::string& path : paths_of(stage)) {
        if (!faces.emplace_back(of(ImageProgram{path}))) {
            return nullptr;
        }
    }
    const int height = std::clamp(2 * faces[0]->levels[0].height, 16, 1024);
    return loader_.cached<Texture>("cube\n" + faces[0]->name, [&] {
        return frame::make_texture(
            faces[0]->name, frame::paint(2 * height, height, [&](glm::vec2 place) {
                const float around = place.x * core::pi;
                const float down = (place.y + 1) * core::pi / 2;
                const auto [face, at] = on_cube({std::cos(around) * std::sin(down),
                                                 std::sin(around) * std::sin(down), std::cos(down)},
                                                stage.cube == MaterialStage::Cube::of_camera);
                const Image& image = faces[face]->levels[0];
                const glm::ivec2 size{image.width, image.height};
                const glm::ivec2 nearest =
                    glm::clamp(glm::ivec2{at * glm::vec2{size}}, {0, 0}, size - 1);
                return texel(image, nearest.x, nearest.y) / 255.0F;
            }));
    });
}

} // namespace diorama::idtech
