// Building a Doodad from its records.
#include "games/wow/play/doodad.hpp"

#include "asset/axes.hpp"
#include "asset/omissions.hpp"
#include "collision/geometry.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "frame/lace.hpp"
#include "frame/meshes.hpp"
#include "frame/textures.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/part_kinds.hpp"
#include "games/wow/play/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::wow {
namespace {

constexpr std::uint16_t stand_id = 0;
constexpr std::uint16_t death_id = 1;
constexpr float alpha_key_cutoff = 224.0F / 255;

/// `absent` when the lookup is too short. An entry of -1 becomes an index that nothing has.
std::size_t looked_up(const std::vector<std::int16_t>& lookup, std::size_t index,
                      std::size_t absent = SIZE_MAX) {
    return index < lookup.size() ? static_cast<std::size_t>(lookup[index]) : absent;
}

ModelInfo describe(const m2::Model& records, const std::string& file) {
    ModelInfo info{.file = file, .map_units = core::map_units_in_yard};
    for (const m2::Sequence& sequence : records.sequences) {
        info.sequences.push_back({sequence_name(sequence),
                                  std::chrono::milliseconds{sequence.length_ms},
                                  sequence.id != death_id, sequence.move_speed});
    }
    info.showcase.resize(info.sequences.size());
    std::iota(info.showcase.begin(), info.showcase.end(), 0);
    std::ranges::stable_partition(
        info.showcase, [&](std::size_t i) { return records.sequences[i].id == stand_id; });
    return info;
}

Vertex vertex_of(const m2::Vertex& record, std::size_t bone_count) {
    Vertex vertex{core::plain(record.position),
                  core::plain(core::unit_or(record.normal, {0, 0, 1})),
                  {core::plain(record.uv[0]), core::plain(record.uv[1])}};
    float sum = 0;
    for (std::size_t k = 0; k < record.bones.size(); ++k) {
        if (record.bones[k] < bone_count) {
            vertex.bones[k] = record.bones[k];
            sum += vertex.weights[k] = record.weights[k];
        }
    }
    for (float& weight : vertex.weights) {
        weight = sum > 0 ? weight / sum : 0;
    }
    return vertex;
}

void report_omissions(const m2::Model& records, std::string_view file, core::Warnings& warnings) {
    if (records.ribbon_count > 0) {
        warnings.add(
            core::warning("ribbons-not-drawn", {file}, "the ribbons of M2 models are not drawn"));
    }
    if (std::ranges::any_of(records.textures, [](const auto& one) { return one.type != 0; })) {
        warnings.add(core::warning("database-texture", {file},
                                   "the game takes one of its textures, such as a creature's "
                                   "skin, from its databases; a stand-in is drawn"));
    }
    const std::vector<m2::Emitter>& emitters = records.emitters;
    for (const auto& [feature, used] :
         {std::pair{"attachments", records.attachment_count > 0},
          {"events", records.event_count > 0},
          {"lights", records.light_count > 0},
          {"cameras", records.camera_count > 0},
          {"particle tails", std::ranges::any_of(emitters, &m2::Emitter::has_tail)},
          {"emitter splines",
           std::ranges::count(emitters, m2::Emitter::spline_shape, &m2::Emitter::shape) > 0}}) {
        if (used) {
            asset::note_ignored(warnings, file, fmt::format("the {} of M2 models", feature));
        }
    }
}

} // namespace

std::string sequence_name(const m2::Sequence& sequence) {
    constexpr std::array names{"Stand", "Death", "Spell", "Stop", "Walk", "Run", "Dead"};
    const std::string name =
        sequence.id < names.size() ? names[sequence.id] : fmt::format("Animation {}", sequence.id);
    return sequence.variation == 0 ? name : fmt::format("{} - {}", name, sequence.variation + 1);
}

Doodad::Doodad(m2::Model records, const vfs::File& file, asset::Loader& loader)
    : records_{std::move(records)}, info_{describe(records_, file.name)},
      moves_{has_moving_bones(records_)},
      has_billboards_{std::ranges::any_of(records_.bones, [](const m2::Bone& bone) {
          return asset::axes::billboard_of(bone.flags) != asset::axes::Billboard::none;
      })} {
    std::vector<std::string> paths(records_.textures.size());
    std::ranges::transform(records_.textures, paths.begin(), [&](const m2::Texture& texture) {
        return Paths{loader, file.location}.texture(texture);
    });
    textures_ = loader.textures(paths, &file.location);
    build_mesh();
    for (std::size_t i = 0; i < records_.emitters.size(); ++i) {
        const std::size_t texture = records_.emitters[i].texture;
        emitters_.emplace_back(records_, i,
                               texture < textures_.size() ? textures_[texture].get() : nullptr,
                               loader.limits().particles);
    }
    measure_reach();
    report_omissions(records_, file.name, loader.warnings());
}

void Doodad::build_mesh() {
    mesh_->bone_count = moves_ ? static_cast<std::uint32_t>(records_.bones.size()) : 0;
    for (const m2::Vertex& vertex : records_.vertices) {
        mesh_->vertices.push_back(vertex_of(vertex, mesh_->bone_count));
    }
    frame::measure(*mesh_);

    // A triangle with a corner that does not exist becomes a point, so that the rest keep their
    // places.
    const std::size_t size = records_.vertices.empty() ? 0 : records_.indices.size() / 3 * 3;
    mesh_->indices.assign(records_.indices.begin(),
                          records_.indices.begin() + static_cast<std::ptrdiff_t>(size));
    for (auto corner = mesh_->indices.begin(); corner != mesh_->indices.end(); corner += 3) {
        if (*std::max_element(corner, corner + 3) >= records_.vertices.size()) {
            std::fill_n(corner, 3, 0);
        }
    }
    for (const m2::Batch& record : records_.batches) {
        const m2::Submesh submesh = record.submesh < records_.submeshes.size()
                                        ? records_.submeshes[record.submesh]
                                        : m2::Submesh{};
        if (submesh.index_count >= 3 &&
            std::uint64_t{submesh.first_index} + submesh.index_count <= size) {
            add_batch(record, {mesh_.get(), submesh.first_index, submesh.index_count / 3 * 3});
        }
    }
    std::ranges::stable_sort(batches_, {}, [](const Batch& batch) {
        const bool solid = is_solid(batch.source.filter);
        return std::tuple{!solid, solid ? 0 : batch.source.priority, batch.source.layer};
    });
}

void Doodad::add_batch(const m2::Batch& record, MeshPart part) {
    const m2::Material state = record.material < records_.materials.size()
                                   ? records_.materials[record.material]
                                   : m2::Material{};
    const auto has = [&](std::uint16_t flag) { return (state.flags & flag) != 0; };
    const auto sampler = [&](std::size_t k) {
        const std::size_t i = looked_up(records_.texture_lookup, record.texture + k);
        const std::uint32_t flags = i < textures_.size() ? records_.textures[i].flags : 0;
        return Sampler{i < textures_.size() ? textures_[i].get() : nullptr,
                       (flags & m2::Texture::repeat_u) != 0, (flags & m2::Texture::repeat_v) != 0};
    };
    const auto uv_source = [&](std::size_t k) {
        const std::size_t set = looked_up(records_.uv_set_lookup, record.uv_set + k, 0);
        return set == SIZE_MAX ? UvSource::sphere : set == 1 ? UvSource::second : UvSource::first;
    };

    const std::uint32_t blend = building_blend(state.blend);
    Material material = material_for(blend);
    material.alpha_cutoff = material.alpha_cutoff > 0 ? alpha_key_cutoff : 0;
    material.base = sampler(0);
    material.uv_from = uv_source(0);
    if (material.base.texture == nullptr) {
        // The usual glow, in place of a reflection, would wash out the whole model.
        const bool sheen =
            material.uv_from == UvSource::sphere && material.blend == Blend::additive;
        material.base.texture =
            sheen ? frame::stand_in(frame::StandIn::clear) : frame::stand_in(material.blend, false);
        if (frame::cuts_out(material) && has(m2::Material::two_sided)) {
            frame::stand_in_with_lace(material);
        }
    }
    material.lit = !has(m2::Material::unlit);
    material.fogged = !has(m2::Material::unfogged);
    material.two_sided = has(m2::Material::two_sided);
    material.depth_test = !has(m2::Material::no_depth_test);
    material.depth_write = material.depth_write && !has(m2::Material::no_depth_write);
    if (record.texture_count > 1 && sampler(1).texture != nullptr) {
        material.layers = Layers{.second_from = uv_source(1), .second = sampler(1)};
    }

    Source source = source_for(batch_part.name, blend);
    source.index = record.submesh;
    source.layer = record.layer;
    source.priority = record.priority; // NOLINT(bugprone-signed-char-misuse): it is a number.
    batches_.push_back(
        {part,
         material,
         source,
         static_cast<std::size_t>(record.color),
         looked_up(records_.opacity_lookup, record.opacity),
         {looked_up(records_.uv_transform_lookup, record.uv_transform),
          looked_up(records_.uv_transform_lookup, record.uv_transform + std::size_t{1})}});
}

std::vector<std::pair<MeshPart, Material>> Doodad::solid_batches() const {
    std::vector<std::pair<MeshPart, Material>> solid;
    for (const Batch& batch : batches_) {
        if (is_solid(batch.source.filter)) {
            solid.emplace_back(batch.part, batch.material);
        }
    }
    return solid;
}

Cue Doodad::standing() const {
    return {info_.showcase.empty() ? std::nullopt : std::optional{info_.showcase[0]}};
}

/// The authored box is often wrong, so the model is watched through a pass, and given a margin.
void Doodad::measure_reach() {
    core::Bounds rest{core::to_glm(mesh_->bounds.minimum), core::to_glm(mesh_->bounds.maximum)};
    for (const DoodadEmitter& emitter : emitters_) {
        rest.add(emitter.reach().low);
        rest.add(emitter.reach().high);
    }
    reach_ = rest;
    if (!moves_) {
        return;
    }
    constexpr int looks = 16;
    const Cue cue = standing();
    Time length = cue.sequence ? info_.sequences[*cue.sequence].duration : Time{};
    for (const std::uint32_t loop_ms : records_.global_loops_ms) {
        length = std::max<Time>(length, std::chrono::milliseconds{loop_ms});
    }
    std::vector<Mat4> bones;
    for (int look = 0; look < looks; ++look) {
        bones.clear();
        Moment{records_, cue, length * look / looks}.pose(nullptr, bones);
        for (const Mat4& bone : bones) {
            const core::Bounds posed = collision::transformed(rest, core::to_glm(bone));
            reach_.add(posed.low);
            reach_.add(posed.high);
        }
    }
    reach_ = collision::grown(reach_, glm::length(rest.size()) * (has_billboards_ ? 0.5F : 0.1F));
}

Result<std::shared_ptr<const Doodad>> load_doodad(const vfs::File& file, asset::Loader& loader) {
    Result<m2::Model> records = read_m2(file, loader);
    DIORAMA_TRY(records);
    return make_doodad(*std::move(records), file, loader);
}

Result<std::shared_ptr<const Doodad>> make_doodad(m2::Model records, const vfs::File& file,
                                                  asset::Loader& loader) {
    if (const std::size_t nodes = records.bones.size() + records.emitters.size();
        nodes > loader.limits().nodes) {
        return core::over_limit(file.name, loader.limits(), &Limits::nodes, nodes);
    }
    if (const std::size_t count = records.sequences.size(); count > loader.limits().sequences) {
        return core::over_limit(file.name, loader.limits(), &Limits::sequences, count);
    }
    return std::make_shared<Doodad>(std::move(records), file, loader);
}

} // namespace diorama::wow
