#include "games/ecstatica/export.hpp"

#include "core/try.hpp"
#include "games/ecstatica/play/simulation_draw.hpp"
#include "model/sample/recorder.hpp"

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::ecstatica {
namespace {

using core::plain;

constexpr int rings = 12;
constexpr int segments = 20;
constexpr float thinnest = 0.5F;

glm::vec3 size_of(const Part& part) {
    return glm::max(glm::abs(glm::vec3{part.now[half_axes]}), thinnest);
}

/// Each part has a joint, and under it one that stretches its shape. Each point has one.
class Puppet {
public:
    Puppet(const FantAsset& asset, const Thing& rest) : asset_{asset}, rest_{rest} {
        const std::vector<glm::mat4> frames = frames_of(rest);
        for (const Part& part : rest.parts) {
            const std::string name =
                part.id < 0 ? "Cut off" : asset.catalogue.name(Table::part, part.id);
            const std::size_t joint = rig.joints.size();
            rig.joints.push_back(
                {name, part.parent < 0 ? std::nullopt : std::optional<std::size_t>{2 * part.parent},
                 frames[joint], true});
            rig.joints.push_back({name + " shape", joint, frames[joint]});
            add_shape(part, name, joint + 1);
        }
        for (const Point& point : rest.points) {
            rig.joints.push_back(
                {fmt::format("Point {}", point.id), std::nullopt, frames[rig.joints.size()]});
        }
        std::ranges::for_each(rest.faces, [this](const Face& face) { add_face(face); });
    }

    sampling::Sample sample(const Thing& thing) const {
        sampling::Sample made{frames_of(thing)};
        for (const auto& [piece, is_part, index] : pieces_) {
            const bool shows =
                is_part
                    ? !thing.parts[index].has(Part::hidden) && thing.parts[index].id >= 0 &&
                          thing.parts[index].now[half_axes] != Vector{0}
                    : index < thing.faces.size() && (thing.faces[index].flags & Face::hidden) == 0;
            if (shows) {
                made.pieces.push_back(piece);
            }
        }
        return made;
    }

    /// What the thing shows now, and a sample of it does not.
    void note_losses(const Thing& thing, std::set<std::string>& losses) const {
        const auto is_textured = [](const auto& one) { return one.texture >= 0; };
        if (std::ranges::any_of(thing.parts, is_textured) ||
            std::ranges::any_of(thing.faces, is_textured)) {
            losses.emplace("textures");
        }
        if (thing.parts.size() > rest_.parts.size() || thing.faces.size() > rest_.faces.size()) {
            losses.emplace("the parts and triangles that actions add");
        }
        for (std::size_t i = 0; i < rest_.parts.size(); ++i) {
            if (thing.parts[i].has(Part::shadow)) {
                losses.emplace("shadows and beams");
            }
            if (thing.parts[i].now[colour] != rest_.parts[i].now[colour]) {
                losses.emplace("the animation of colours");
            }
        }
    }

    sampling::Rig rig;

private:
    struct Entry {
        sampling::Sample::Piece piece;
        bool is_part;
        std::size_t index;
    };

    std::vector<glm::mat4> frames_of(const Thing& thing) const {
        std::vector<glm::mat4> frames;
        for (std::size_t i = 0; i < rest_.parts.size(); ++i) {
            const Part& part = thing.parts[i];
            const glm::mat4 frame = to_stage * frame_of(part);
            const glm::vec3 stretch = size_of(part) / size_of(rest_.parts[i]);
            frames.push_back(std::isnormal(glm::determinant(frame)) ? frame : glm::mat4{1});
            frames.emplace_back(frames.back() * glm::mat4{glm::mat3{stretch.x, 0, 0, 0, stretch.y,
                                                                    0, 0, 0, stretch.z}});
        }
        for (const Point& point : rest_.points) {
            const glm::vec3 place =
                core::transform_point(to_stage, thing.place_of(point.id).value_or(Vector{0}));
            frames.push_back(core::to_glm(placement(plain(place))));
        }
        return frames;
    }

    void add_vertex(glm::vec3 position, glm::vec3 normal, std::size_t joint) {
        mesh_.indices.push_back(static_cast<std::uint32_t>(mesh_.vertices.size()));
        mesh_.vertices.push_back({.position = plain(position),
                                  .normal = plain(normal),
                                  .bones = {static_cast<std::uint32_t>(joint)},
                                  .weights = {1}});
    }

    /// The colour is that of the middle of its lit sphere.
    void add_piece(std::string name, std::size_t first, int colour, bool is_part, std::size_t index,
                   Material material) {
        const Image& sphere = asset_.appearance.sphere_of(colour)->levels[0];
        const std::uint8_t* rgb =
            &sphere.pixels[static_cast<std::size_t>(sphere.height / 2 * sphere.width +
                                                    sphere.width / 2) *
                           4];
        material.color = plain(glm::vec4{rgb[0], rgb[1], rgb[2], 255} / 255.0F);
        const MeshPart part{&mesh_, static_cast<std::uint32_t>(first),
                            static_cast<std::uint32_t>(mesh_.indices.size() - first)};
        pieces_.push_back({{part, material, std::move(name)}, is_part, index});
    }

    void add_shape(const Part& part, const std::string& name, std::size_t joint) {
        if (part.has(Part::shadow)) {
            return;
        }
        const glm::mat4& frame = rig.joints[joint].bind;
        const glm::vec3 size = size_of(part);
        const std::size_t first = mesh_.indices.size();
        const auto add_quad = [&](const std::array<glm::vec3, 4>& corners,
                                  std::optional<glm::vec3> normal) {
            const auto start = static_cast<std::uint32_t>(mesh_.vertices.size());
            for (const glm::vec3& corner : corners) {
                add_vertex(core::transform_point(frame, corner * size),
                           core::transform_vector(frame, normal.value_or(corner / size)), joint);
            }
            mesh_.indices.insert(mesh_.indices.end(), {start, start + 2});
        };
        for (int side = 0; side < 6 && part.has(Part::box); ++side) {
            const glm::mat3 axes{side % 2 == 0 ? 1.0F : -1.0F};
            const glm::vec3 out = axes[side / 2];
            const glm::vec3 u = axes[(side / 2 + 1) % 3];
            const glm::vec3 v = glm::cross(out, u);
            add_quad({out - u - v, out + u - v, out + u + v, out - u + v}, out);
        }
        const auto on_sphere = [](int ring, int segment) {
            const float down = core::pi * ring / rings;
            const float round = 2 * core::pi * segment / segments;
            return glm::vec3{std::sin(down) * std::cos(round), std::sin(down) * std::sin(round),
                             std::cos(down)};
        };
        for (int i = 0; i < rings * segments && !part.has(Part::box); ++i) {
            const int ring = i / segments;
            add_quad({on_sphere(ring, i), on_sphere(ring + 1, i), on_sphere(ring + 1, i + 1),
                      on_sphere(ring, i + 1)},
                     {});
        }
        add_piece(name, first, part.now[colour].x, true, &part - rest_.parts.data(),
                  part.has(Part::smoke) ? Material{.blend = Blend::alpha, .opacity = 0.45F}
                                        : Material{});
    }

    void add_face(const Face& face) {
        std::vector<std::size_t> joints;
        for (const int id : face.points) {
            if (const auto point = std::ranges::find(rest_.points, id, &Point::id);
                point != rest_.points.end()) {
                joints.push_back(2 * rest_.parts.size() + (point - rest_.points.begin()));
            }
        }
        if (joints.size() < 3) {
            return;
        }
        const auto place = [&](std::size_t corner) {
            return glm::vec3{rig.joints[joints[corner]].bind[3]};
        };
        const std::size_t first = mesh_.indices.size();
        // Its front is clockwise, and a quad's corners run as in a strip.
        constexpr std::array<std::size_t, 6> corners{0, 2, 1, 2, 3, 1};
        for (const std::size_t corner : std::span{corners}.first(joints.size() == 3 ? 3 : 6)) {
            add_vertex(place(corner), glm::cross(place(2) - place(0), place(1) - place(0)),
                       joints[corner]);
        }
        add_piece(fmt::format("Triangle {}", face.id), first, face.front, false,
                  &face - rest_.faces.data(), {.two_sided = (face.flags & Face::two_sided) != 0});
    }

    const FantAsset& asset_;
    const Thing& rest_;
    Mesh mesh_;
    std::vector<Entry> pieces_;
};

} // namespace

Result<> export_actor(const FantAsset& asset, std::size_t actor, double fps,
                      model::Model& exported) {
    const ModelInfo& info = asset.info();
    const Catalogue& catalogue = asset.catalogue;

    if (asset.actors.empty()) {
        return core::error("not-a-model", {info.file}, "it has no actor to export");
    }
    const auto cast = [&](std::optional<Simulation>& simulation) -> Performer& {
        simulation.emplace(catalogue).add(asset.actors[actor]);
        simulation->solve();
        return simulation->performers().front();
    };
    std::optional<Simulation> resting;
    const Puppet puppet{asset, cast(resting).thing};

    std::vector<std::size_t> actions;
    for (std::size_t i = 0; i < asset.sequences.size(); ++i) {
        if (asset.sequences[i].first == Table::action) {
            actions.push_back(i);
        }
    }
    exported.lose("scenes", asset.sequences.size() - actions.size());
    exported.lose("sounds", catalogue.sounds.size());
    exported.lose("other actors", asset.actors.size() - 1);
    std::optional<Simulation> simulation;
    std::int64_t ticks = 0;
    std::map<std::size_t, std::vector<model::ClipEvent>> cues;
    const auto play = [&](std::optional<std::size_t> sequence, Time time) {
        if (time == Time{}) {
            Performer& lead = cast(simulation);
            simulation->start(
                lead, sequence ? &catalogue.actions.at(asset.sequences[*sequence].second) : nullptr,
                false);
            simulation->solve();
            ticks = 0;
            cues.erase(sequence.value_or(0));
        }
        for (; ticks < std::llround(core::to_seconds(time) * catalogue.ticks_a_second()); ++ticks) {
            simulation->tick();
        }
        for (const GameEvent& game_event : std::exchange(simulation->game_events, {})) {
            cues[sequence.value_or(0)].push_back(
                {fmt::format("{} {}", game_event.family, game_event.id), time});
        }
        puppet.note_losses(simulation->performers().front().thing, exported.losses);
        return puppet.sample(simulation->performers().front().thing);
    };
    DIORAMA_TRY(record(info, actions, puppet.rig, play, fps, exported));
    for (std::size_t i = 0; i < actions.size(); ++i) {
        exported.clips[i].events = cues[actions[i]];
    }
    return {};
}

} // namespace diorama::ecstatica
