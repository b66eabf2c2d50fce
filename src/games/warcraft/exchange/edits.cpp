#include "games/warcraft/exchange/edits.hpp"

#include "asset/names.hpp"
#include "collision/geometry.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/exchange/timeline.hpp"
#include "games/warcraft/format/walk.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::warcraft {
namespace {

template <class T>
void for_each_value(mdx::MaybeTrack<T>& track, const auto& visit) {
    if (track) {
        for (auto* list : {&track->values, &track->in_tangents, &track->out_tangents}) {
            std::ranges::for_each(*list, visit);
        }
    }
}

void transform_extents(mdx::Model& model, const glm::mat4& matrix) {
    const auto transform = [&](mdx::Extent& extent) {
        // All zero is "none", and so is one that is inside out.
        if (extent.minimum != extent.maximum && !is_inverted(extent)) {
            const core::Bounds box =
                collision::transformed({extent.minimum, extent.maximum}, matrix);
            extent = {extent.radius * core::scale_of(matrix).x, box.low, box.high};
        }
    };
    transform(model.extent);
    for (mdx::Sequence& sequence : model.sequences) {
        transform(sequence.extent);
    }
    for (mdx::Geoset& geoset : model.geosets) {
        transform(geoset.extent);
        std::ranges::for_each(geoset.sequence_extents, transform);
    }
}

void transform_cameras(mdx::Model& model, const glm::mat4& matrix) {
    for (mdx::Camera& camera : model.cameras) {
        camera.eye = core::transform_point(matrix, camera.eye);
        camera.target = core::transform_point(matrix, camera.target);
        for (auto* track : {&camera.eye_offset, &camera.target_offset}) {
            for_each_value(
                *track, [&](glm::vec3& value) { value = core::transform_vector(matrix, value); });
        }
    }
}

/// For a matrix that does not turn.
void transform_points(mdx::Model& model, const glm::mat4& matrix) {
    const auto transform = [&](glm::vec3& point) { point = core::transform_point(matrix, point); };
    for (mdx::Geoset& geoset : model.geosets) {
        std::ranges::for_each(geoset.positions, transform);
    }
    std::ranges::for_each(model.pivots, transform);
    for (mdx::BindPose& pose : model.bind_poses) {
        transform(pose[3]);
    }
    transform_cameras(model, matrix);
    transform_extents(model, matrix);
}

/// Billboards, emitters and what the game attaches all depend on the axes of their nodes, so the
/// model is not turned itself: it hangs under a helper that is.
void turn_model(mdx::Model& model, const glm::mat4& matrix, std::set<std::string>& losses) {
    if (model.sequences.empty()) {
        add_sequence(model, "Stand");
    }
    std::set<std::int32_t> starts;
    for (const mdx::Sequence& sequence : model.sequences) {
        starts.insert(static_cast<std::int32_t>(sequence.start_ms));
    }
    // It must be no id that a node has, or that a pivot answers to.
    constexpr std::int32_t id = INT32_MAX;
    mdx::for_each_node(model, [&](const Subject&, mdx::Node& node) {
        node.parent_id = node.parent_id == mdx::no_id ? id : node.parent_id;
        if ((node.flags & mdx::Node::own_rotation) != 0) {
            losses.emplace("the turn of the nodes that inherit no rotation");
        }
    });
    const glm::quat turn = glm::quat_cast(matrix);
    model.helpers.push_back({.name = {"Turn"}, .object_id = id});
    model.helpers.back().tracks.rotation = {
        .times_ms = {starts.begin(), starts.end()},
        .values = std::vector(starts.size(), glm::vec4{turn.x, turn.y, turn.z, turn.w})};
    Findings unsaid;
    renumber(model, unsaid);
    transform_cameras(model, matrix);
    transform_extents(model, matrix);
}

/// With the keys that no other sequence holds. A track keeps its last, or it would play otherwise.
void drop_sequence(mdx::Model& model, std::ptrdiff_t index) {
    const mdx::Sequence dropped = model.sequences[index];
    model.sequences.erase(model.sequences.begin() + index);
    for (mdx::Geoset& geoset : model.geosets) {
        if (indexes(index, geoset.sequence_extents)) {
            geoset.sequence_extents.erase(geoset.sequence_extents.begin() + index);
        }
    }
    const auto kept_of = [&](const std::vector<std::int32_t>& times) {
        std::vector<std::size_t> kept;
        for (std::size_t key = 0; key < times.size(); ++key) {
            const auto holds = [time = std::int64_t{times[key]}](const mdx::Sequence& sequence) {
                return time >= sequence.start_ms && time <= sequence.end_ms;
            };
            if (!holds(dropped) || std::ranges::any_of(model.sequences, holds) ||
                (kept.empty() && key + 1 == times.size())) {
                kept.push_back(key);
            }
        }
        return kept;
    };
    const auto pick = [](const std::vector<std::size_t>& kept, auto&... lists) {
        const auto one = [&](auto& list) {
            for (std::size_t i = 0; i < kept.size() && !list.empty(); ++i) {
                list[i] = list[kept[i]];
            }
            list.resize(std::min(list.size(), kept.size()));
        };
        (one(lists), ...);
    };
    mdx::for_each_track(model, [&](const Subject&, std::string_view, auto& track) {
        if (track->global_sequence == mdx::no_id) {
            pick(kept_of(track->times_ms), track->times_ms, track->values, track->in_tangents,
                 track->out_tangents);
        }
    });
    for (mdx::EventObject& event : model.events) {
        if (event.global_sequence == mdx::no_id) {
            pick(kept_of(event.times_ms), event.times_ms);
        }
    }
}

/// In lower case, with the game's slashes.
std::string folded(std::string_view path) {
    std::string text = vfs::fold(path);
    std::ranges::replace(text, '/', '\\');
    return text;
}

} // namespace

void scale_model(mdx::Model& model, float factor) {
    const auto stretch = [factor](auto& value) { value *= factor; };
    const auto stretch_all = [&](auto&... lengths) {
        ((stretch(lengths.value), for_each_value(lengths.track, stretch)), ...);
    };
    transform_points(model, glm::scale(glm::mat4{1}, glm::vec3{factor}));
    mdx::for_each_node(model, [&](const Subject&, mdx::Node& node) {
        for_each_value(node.tracks.translation, stretch);
    });
    for (mdx::Sequence& sequence : model.sequences) {
        stretch(sequence.move_speed);
    }
    for (mdx::Light& light : model.lights) {
        stretch_all(light.attenuation_start, light.attenuation_end, light.shadow_start,
                    light.shadow_end);
    }
    for (mdx::ModelEmitter& emitter : model.model_emitters) {
        stretch_all(emitter.speed, emitter.gravity);
    }
    for (mdx::ParticleEmitter& emitter : model.particle_emitters) {
        stretch_all(emitter.speed, emitter.gravity, emitter.length, emitter.width);
        std::ranges::for_each(emitter.sizes, stretch);
    }
    for (mdx::RibbonEmitter& ribbon : model.ribbon_emitters) {
        stretch_all(ribbon.height_above, ribbon.height_below);
        stretch(ribbon.gravity);
    }
    for (mdx::Camera& camera : model.cameras) {
        stretch(camera.near_clip);
        stretch(camera.far_clip);
    }
    for (mdx::CollisionShape& shape : model.collision_shapes) {
        std::ranges::for_each(shape.points, stretch);
        stretch(shape.radius);
    }
}

glm::mat4 turn_of(Vec3 degrees) {
    return glm::mat4_cast(glm::quat{core::to_glm(degrees) * core::radians_per_degree});
}

void place_model(mdx::Model& model, const ModelEdits& edits, std::set<std::string>& losses) {
    if (edits.scale != 1) {
        scale_model(model, edits.scale);
        const auto has_child = [](const mdx::Attachment& one) { return !one.path.value.empty(); };
        if (!model.model_emitters.empty() || !model.popcorn_emitters.empty() ||
            std::ranges::any_of(model.attachments, has_child)) {
            losses.emplace("the scale of the other models and effects that it starts");
        }
    }
    if (edits.turn_degrees != Vec3{}) {
        turn_model(model, turn_of(edits.turn_degrees), losses);
    }
    if (edits.move != Vec3{}) {
        transform_points(model, glm::translate(glm::mat4{1}, core::to_glm(edits.move)));
    }
}

Result<> edit_sequences(mdx::Model& model, const ModelEdits& edits, std::string_view file) {
    std::vector<std::string> names;
    names.reserve(model.sequences.size());
    for (const mdx::Sequence& sequence : model.sequences) {
        names.push_back(core::to_utf8(sequence.name.value));
    }
    for (const auto& [from, to] : edits.renamed_sequences) {
        const Result<std::size_t> index = asset::choose(names, from, "sequence", file);
        DIORAMA_TRY(index);
        model.sequences[*index].name = {to};
    }
    std::set<std::size_t, std::greater<>> dropped;
    for (const std::string& name : edits.dropped_sequences) {
        const Result<std::size_t> index = asset::choose(names, name, "sequence", file);
        DIORAMA_TRY(index);
        dropped.insert(*index);
    }
    for (const std::size_t index : dropped) {
        drop_sequence(model, static_cast<std::ptrdiff_t>(index));
    }
    return {};
}

Result<> edit_texture_paths(mdx::Model& model, Pictures& pictures, const ModelEdits& edits,
                            const vfs::File& file) {
    for (const auto& [from, to] : edits.texture_paths) {
        const std::string wanted = folded(from);
        const bool is_folder = wanted.empty() || wanted.ends_with('\\');
        if (!is_folder && to.empty()) {
            return core::caller_error("usage", file.name,
                                      fmt::format(R"("{}" is given no new path)", from));
        }
        const char* slash = is_folder && !to.empty() && !folded(to).ends_with('\\') ? "\\" : "";
        std::set<std::string> all;
        for (const mdx::Texture& texture : model.textures) {
            all.insert(texture.path.value);
        }
        all.erase("");
        bool is_found = false;
        for (const std::string& path : all) {
            const std::string text = file.code_page.to_utf8(path);
            // A model's new textures can all be put in a folder, but the game's own cannot.
            const bool is_meant =
                wanted.empty()
                    ? pictures.contains(path) || path.find_first_of("/\\") == std::string::npos
                : is_folder ? folded(text).starts_with(wanted)
                            : folded(text) == wanted;
            if (is_meant) {
                std::string changed =
                    to + slash + (is_folder ? text.substr(std::min(from.size(), text.size())) : "");
                std::ranges::replace(changed, '/', '\\');
                repath(model, pictures, path,
                       file.code_page.is_given() ? file.code_page.encode(changed) : changed);
                is_found = true;
            }
        }
        if (!is_found) {
            return core::caller_error("unknown-texture", file.name,
                                      fmt::format(R"(it has no texture at "{}")", from),
                                      all.empty() ? "" : "it has " + core::some_of(all, 12));
        }
    }
    return {};
}

mdx::Sequence& add_sequence(mdx::Model& model, std::string name) {
    constexpr std::uint32_t length_ms = 1000;
    const std::uint32_t start = next_start_ms(model.sequences);
    for (mdx::Geoset& geoset : model.geosets) {
        geoset.sequence_extents.resize(model.sequences.size() + 1, geoset.extent);
    }
    return model.sequences.emplace_back(mdx::Sequence{.name = {std::move(name)},
                                                      .start_ms = start,
                                                      .end_ms = start + length_ms,
                                                      .extent = model.extent});
}

} // namespace diorama::warcraft
