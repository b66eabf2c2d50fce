#include "games/wow/format/light_sources.hpp"

#include "core/math.hpp"
#include "core/text.hpp"
#include "games/wow/format/json_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::wow {
namespace {

using namespace json;
using Kind = LightSource::Kind;

constexpr std::string_view format_name = "diorama-lights";
constexpr std::array<std::string_view, 4> kind_names{"point", "spot", "sun", "ambient"};

Emission read_emission(Fields fields) {
    const Json material = fields.take("material");
    fields.require(material.is_number_unsigned(), "\"material\" must be a material's number");
    Emission emission{material.get<std::size_t>(), glm::vec3{1}, fields.text("texture")};
    fields.read("radiance", emission.radiance, 0);
    fields.finish();
    return emission;
}

std::string line_of(const Emission& emission) {
    return fmt::format(
        R"("material": {}, "radiance": {}{})", emission.material, listed(emission.radiance),
        emission.texture.empty() ? "" : ", \"texture\": " + in_quotes(emission.texture));
}

using json::line_of;

template <class Entry>
std::string lines_of(const std::vector<Entry>& entries) {
    std::string text;
    for (const Entry& entry : entries) {
        text += fmt::format("{}\n    {{{}}}", text.empty() ? "" : ",", line_of(entry));
    }
    return text.empty() ? text : text + "\n  ";
}

} // namespace

LightSource json::read_light(Fields fields) {
    LightSource light{.name = fields.text("name")};
    const auto kind = static_cast<std::size_t>(std::ranges::find(kind_names, fields.text("kind")) -
                                               kind_names.begin());
    fields.require(kind < kind_names.size(), "\"kind\" must be point, spot, sun or ambient");
    light.kind = static_cast<Kind>(kind);
    fields.read("position", light.position, -huge);
    fields.read("direction", light.direction, -huge);
    fields.require(light.direction != glm::vec3{0}, "\"direction\" points nowhere");
    fields.read("color", light.color, 0);
    fields.read("intensity", light.intensity, 0, huge);
    fields.read("range", light.range, 0, huge);
    fields.read("radius", light.radius, 0, huge);
    fields.read("inner_degrees", light.inner_degrees, 0, 180);
    fields.read("outer_degrees", light.outer_degrees, 0, 180);
    fields.finish();
    return light;
}

std::string json::line_of(const LightSource& light) {
    std::string line =
        fmt::format(R"("name": {}, "kind": "{}", "color": {}, "intensity": {})",
                    in_quotes(light.name), kind_names.at(static_cast<std::size_t>(light.kind)),
                    listed(light.color), bounded(light.intensity));
    if (light.is_lamp()) {
        line +=
            fmt::format(R"(, "position": {}, "range": {}, "radius": {})",
                        listed(light.position, -huge), bounded(light.range), bounded(light.radius));
    }
    if (light.kind == Kind::spot || light.kind == Kind::sun) {
        line += R"(, "direction": )" + listed(light.direction, -huge);
    }
    if (light.kind == Kind::spot) {
        line +=
            fmt::format(R"(, "inner_degrees": {}, "outer_degrees": {})",
                        bounded(light.inner_degrees, 0, 180), bounded(light.outer_degrees, 0, 180));
    }
    return line;
}

std::string light_sources_path(std::string_view root_path) {
    return fmt::format("{}.lights", root_path);
}

Result<LightSources> read_light_sources(core::ByteView bytes, std::string_view name) {
    return read_file<LightSources>(
        bytes, name, format_name, LightSources::version, "bad-lights", [](Fields& root) {
            LightSources sources{.keeps_painted_light =
                                     root.flag("keep_painted_light").value_or(false)};
            for (Json& light : root.list("lights")) {
                sources.lights.push_back(read_light(
                    {std::move(light), fmt::format("lights[{}]: ", sources.lights.size())}));
            }
            for (Json& emission : root.list("emissions")) {
                sources.emissions.push_back(
                    read_emission({std::move(emission),
                                   fmt::format("emissions[{}]: ", sources.emissions.size())}));
            }
            root.finish();
            return sources;
        });
}

core::Bytes write_light_sources(const LightSources& sources) {
    const std::string text =
        fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {},\n{}  \"lights\": [{}],\n"
                    "  \"emissions\": [{}]\n}}\n",
                    format_name, sources.keeps_painted_light ? LightSources::version : 1,
                    sources.keeps_painted_light ? "  \"keep_painted_light\": true,\n" : "",
                    lines_of(sources.lights), lines_of(sources.emissions));
    return {text.begin(), text.end()};
}

Result<MergedFile<LightSources>> merge_light_sources(core::ByteView file, std::string_view name,
                                                     const LightSources& base,
                                                     const LightSources& ours) {
    return merge_into(file, name, base, ours, read_light_sources, write_light_sources);
}

} // namespace diorama::wow
