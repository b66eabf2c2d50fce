#include "pinned/describe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace diorama::test {
namespace {

std::string words(Vec3 v, int decimals = 2) {
    return fmt::format("{} {} {}", rounded(v.x, decimals), rounded(v.y, decimals),
                       rounded(v.z, decimals));
}

std::string words(Color c) {
    return words(Vec3{c.r, c.g, c.b}) + ' ' + rounded(c.a);
}

/// Its three axes, and then its origin.
std::string words(const Mat4& matrix) {
    std::vector<std::string> columns;
    for (std::size_t i = 0; i < matrix.elements.size(); i += 4) {
        columns.push_back(
            words(Vec3{matrix.elements[i], matrix.elements[i + 1], matrix.elements[i + 2]}));
    }
    return fmt::format("{}", fmt::join(columns, " / "));
}

std::string words(Blend blend) {
    static const std::map<Blend, std::string> names{
        {Blend::opaque, "opaque"},           {Blend::alpha, "alpha"},
        {Blend::additive, "additive"},       {Blend::modulate, "modulate"},
        {Blend::modulate_2x, "modulate-2x"}, {Blend::add_whole, "add-whole"}};
    return names.at(blend);
}

/// By its size and mean colour, since its name holds the folder, and decoders of JPEG differ.
std::string words(const Texture* texture) {
    if (texture == nullptr) {
        return "none";
    }
    const Image& image = texture->levels.front();
    std::array<double, 4> sums{};
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        sums[i % 4] += image.pixels[i];
    }
    const auto mean = [&](std::size_t channel) {
        return static_cast<float>(sums[channel] / 255 / image.width / image.height);
    };
    return fmt::format("{}x{} {}{}", image.width, image.height,
                       words(Color{mean(0), mean(1), mean(2), mean(3)}),
                       texture->stand_in ? " stand-in" : "");
}

std::string words(const Material& material) {
    std::string text =
        fmt::format("{} colour {} opacity {} cutoff {} texture {}", words(material.blend),
                    words(material.color), rounded(material.opacity),
                    rounded(material.alpha_cutoff), words(material.base.texture));
    for (const auto& [word, holds] : {std::pair{"repeat-u", material.base.repeat_u},
                                      {"repeat-v", material.base.repeat_v},
                                      {"sphere-map", material.uv_from == UvSource::sphere},
                                      {"no-depth-test", !material.depth_test},
                                      {"no-depth-write", !material.depth_write},
                                      {"two-sided", material.two_sided},
                                      {"unlit", !material.lit},
                                      {"unfogged", !material.fogged},
                                      {"lightmapped", material.lightmap != nullptr}}) {
        text += holds ? std::string{' '} + word : "";
    }
    return text;
}

Box box_around(std::span<const LooseVertex> corners) {
    Box box{corners.front().position, corners.front().position};
    for (const LooseVertex& corner : corners) {
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
            box.minimum.*axis = std::min(box.minimum.*axis, corner.position.*axis);
            box.maximum.*axis = std::max(box.maximum.*axis, corner.position.*axis);
        }
    }
    return box;
}

/// A hash of every corner's position, UV and colour, in any order. An ordinary hash of rounded
/// numbers would change whenever one of thousands crossed the edge of its rounding; this one moves
/// only as far as they do.
std::string smooth_hash(std::span<const LooseVertex> corners, const Box& box) {
    const double size =
        std::max<double>(1, std::hypot(box.maximum.x - box.minimum.x, box.maximum.y - box.minimum.y,
                                       box.maximum.z - box.minimum.z));
    double sines = 0;
    double cosines = 0;
    for (const auto& [place, uv, color] : corners) {
        const double phase = (19.0 * place.x + 23.0 * place.y + 29.0 * place.z) / size +
                             3.1 * uv.x + 4.3 * uv.y + 2.3 * color.r + 2.9 * color.g +
                             3.7 * color.b + 4.1 * color.a;
        sines += std::sin(phase);
        cosines += std::cos(phase);
    }
    const double scale = std::sqrt(static_cast<double>(corners.size()));
    return rounded(sines / scale) + ' ' + rounded(cosines / scale);
}

std::string geometry_of(const View& view, const Item& item) {
    if (const auto* ellipsoid = std::get_if<Ellipsoid>(&item.geometry)) {
        return fmt::format("centre {} axes {} / {} / {}", words(ellipsoid->center),
                           words(ellipsoid->axes[0]), words(ellipsoid->axes[1]),
                           words(ellipsoid->axes[2]));
    }
    std::vector<LooseVertex> corners;
    for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
        std::ranges::copy(triangle(view, item, i), std::back_inserter(corners));
    }
    if (corners.empty()) {
        return "triangles 0";
    }
    const Box box = box_around(corners);
    return fmt::format("triangles {} from {} to {} hash {}", corners.size() / 3, words(box.minimum),
                       words(box.maximum), smooth_hash(corners, box));
}

/// A line for each of its copies that a room lights.
std::string room_lights_of(const View& view, const Item& item) {
    std::string text;
    const auto* range = std::get_if<MeshRange>(&item.geometry);
    for (std::uint32_t i = 0; range != nullptr && i < range->copy_count; ++i) {
        if (const RoomLight& light = view.copies[range->first_copy + i].light; light.daylight < 1) {
            text += fmt::format("  copy {} daylight {} ambient {} direct {} towards {}\n", i,
                                rounded(light.daylight), words(light.ambient), words(light.color),
                                words(light.towards));
        }
    }
    return text;
}

std::string lighting_of(const View& view) {
    std::string text;
    std::string volumes;
    for (const Light& light : view.lights) {
        if (light.volume) {
            volumes += fmt::format("lamp {} colour {}\n", words(light.volume->transform),
                                   words(light.color == Vec3{} ? light.ambient : light.color));
        } else {
            text += fmt::format("light {} {} colour {} ambient {}\n",
                                light.directional ? "towards" : "at", words(light.position),
                                words(light.color), words(light.ambient));
        }
    }
    text += volumes;
    if (view.fog) {
        text += fmt::format("fog {} from {} to {}\n", words(view.fog->color),
                            rounded(view.fog->start), rounded(view.fog->end));
    }
    return text;
}

} // namespace

std::string rounded(double number, int decimals) {
    const std::string text = fmt::format("{:.{}f}", number, decimals);
    return text.find_first_not_of("-0.") == std::string::npos && text.starts_with('-')
               ? text.substr(1)
               : text;
}

std::string hash_of(std::span<const std::uint8_t> bytes) {
    return fmt::format("{:016x}", std::accumulate(bytes.begin(), bytes.end(),
                                                  std::uint64_t{0xCBF29CE484222325},
                                                  [](std::uint64_t hash, std::uint8_t byte) {
                                                      return (hash ^ byte) * 0x100000001B3;
                                                  }));
}

std::string describe(std::span<const NodePosition> pose) {
    std::string text;
    for (const NodePosition& node : pose) {
        text +=
            fmt::format("node {} parent {} at {}\n", node.id, node.parent, words(node.position));
    }
    return text;
}

std::string describe(const View& view) {
    std::string text = lighting_of(view);
    for (const Whereabouts& building : view.buildings) {
        text += fmt::format("in group {} seeing {}\n",
                            building.group ? std::to_string(*building.group) : "none",
                            fmt::join(building.visible_groups, " "));
    }
    for (const Pass pass : all_passes) {
        for (const Item& item : view.items(pass)) {
            const Source& source = item.source;
            text += fmt::format("{} {} {} layer {} depth {} priority {} : {} : {}\n{}",
                                to_string(pass), source.kind, source.index, source.layer,
                                source.depth, source.priority, geometry_of(view, item),
                                words(item.material), room_lights_of(view, item));
        }
    }
    return text;
}

std::string describe(std::span<const Event> events) {
    std::string text;
    for (const Event& event : events) {
        text += fmt::format("{} ms {} {} node \"{}\" depth {} at {}{}{}\n",
                            rounded(static_cast<double>(event.time.count()) / 1000), event.family,
                            event.id, event.node, event.depth, words(event.position),
                            event.resolved ? "" : " unresolved",
                            event.sound.empty() ? "" : " sound " + event.sound);
    }
    return text;
}

std::string describe(std::span<const SoundCue> cues) {
    std::string text;
    for (const SoundCue& cue : cues) {
        text += fmt::format("{} ms {} at {} volume {} pitch {} distances {}{}{}{}\n",
                            rounded(static_cast<double>(cue.time.count()) / 1000),
                            cue.sound ? "file " + hash_of(cue.sound->bytes) : "silence",
                            words(cue.position), rounded(cue.volume, 3), rounded(cue.pitch, 3),
                            words(Vec3{cue.min_distance, cue.max_distance, cue.cutoff_distance}),
                            cue.positional ? "" : " everywhere", cue.loops ? " loops" : "",
                            cue.channel == 0 ? "" : " on-a-channel");
    }
    return text;
}

std::string describe(const Census& census) {
    return fmt::format("alive: children {} carried {} particles {} decals {}\n", census.children,
                       census.carried, census.particles, census.decals);
}

std::string describe(const std::optional<RayHit>& hit) {
    return hit ? fmt::format("hit at {} normal {}\n", words(hit->position), words(hit->normal))
               : "no hit\n";
}

std::string describe(const Level& level) {
    std::string text;
    if (const std::optional<Camera> camera = level.camera()) {
        text += fmt::format("camera at {} fov {} veil {}\n", words(camera->eye),
                            rounded(camera->fov_degrees), words(level.veil()));
    }
    for (const Entity* entity : level.entities()) {
        text += fmt::format("{} {} place {}{}{}{}{}\n", entity->class_name(), entity->name(),
                            words(entity->world_transform()),
                            entity->master() ? " on " + entity->master()->name() : "",
                            entity->sequence().empty() ? "" : " plays " + entity->sequence(),
                            entity->hidden() ? " hidden" : "", entity->busy() ? " busy" : "");
    }
    return text;
}

} // namespace diorama::test
