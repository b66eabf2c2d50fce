// Building a Doodad from its records.
#include "games/wow/play/doodad.hpp"

#include "asset/axes.hpp"
#include "asset/omissions.hpp"
#include "collision/geometry.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "frame/meshes.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "games/wow/play/doodad_skins.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/paths.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::wow {
namespace {

constexpr std::uint16_t stand_id = 0;
constexpr std::uint16_t death_id = 1;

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
    std::ranges::transform(records.attachments, std::back_inserter(info.sockets), attachment_name);
    for (const m2::Camera& camera : records.cameras) {
        info.cameras.push_back(camera_name(camera, info.cameras.size()));
    }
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
    const std::vector<m2::Emitter>& emitters = records.emitters;
    for (const auto& [feature, used] :
         {std::pair{"events", records.event_count > 0},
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
      has_billboards_{std::ranges::any_of(records_.bones,
                                          [](const m2::Bone& bone) {
                                              return asset::axes::billboard_of(bone.flags) !=
                                                     asset::axes::Billboard::none;
                                          })},
      skin_types_{skin_types(records_)}, geoset_ids_{geoset_ids_of(records_)},
      most_particles_{loader.limits().particles} {
    build_mesh();
    usual_ = std::make_shared<Outfit>(
        records_, *mesh_,
        loader.textures(Paths{loader, file.location}.textures(records_), &file.location),
        std::span<const std::uint16_t>{}, most_particles_);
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
}

std::size_t Doodad::slot_of(std::size_t texture) const {
    const auto slot = std::ranges::find(skin_types_, records_.textures[texture].type);
    return slot == skin_types_.end() ? SIZE_MAX : slot - skin_types_.begin();
}

std::shared_ptr<const Outfit> Doodad::outfit_for(const asset::Setup& setup) const {
    if (setup.skins.empty() && setup.geosets.empty()) {
        return usual_;
    }
    std::vector<std::shared_ptr<const Texture>> worn = usual_->textures;
    for (std::size_t i = 0; i < worn.size(); ++i) {
        worn[i] = slot_of(i) < setup.skins.size() ? setup.skins[slot_of(i)] : worn[i];
    }
    return std::make_shared<Outfit>(records_, *mesh_, std::move(worn), setup.geosets,
                                    most_particles_);
}

void Doodad::report_skins(const asset::Setup& setup, core::Warnings& warnings) const {
    const std::shared_ptr<const Outfit> outfit = outfit_for(setup);
    for (std::size_t i = 0; i < outfit->textures.size(); ++i) {
        if (records_.textures[i].type == 0 || !outfit->is_drawn[i] ||
            slot_of(i) < setup.skins.size()) {
            continue;
        }
        const std::string which =
            skin_types_.size() > 1 && slot_of(i) < skin_types_.size()
                ? fmt::format("skin {} of its {}", slot_of(i) + 1, skin_types_.size())
                : "its skin";
        const std::string cause = fmt::format("the game takes {} from its databases", which);
        if (!outfit->textures[i]) {
            warnings.add(core::warning("database-texture", {info_.file},
                                       cause + "; a stand-in is drawn",
                                       "name a texture with --skin, once for each skin"));
            continue;
        }
        Diagnostic note = core::warning(
            "skin-guessed", {info_.file},
            fmt::format("{}; {} is drawn", cause, core::to_utf8(outfit->textures[i]->name)),
            "--skin chooses another");
        note.severity = Severity::note;
        warnings.add(std::move(note));
    }
}

std::vector<std::pair<MeshPart, Material>> Doodad::solid_batches() const {
    std::vector<std::pair<MeshPart, Material>> solid;
    for (const DoodadBatch& batch : usual_->batches) {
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
    const auto add_reach = [&rest](const auto& effect) {
        rest.add(effect.reach().low);
        rest.add(effect.reach().high);
    };
    std::ranges::for_each(usual_->emitters, add_reach);
    std::ranges::for_each(usual_->ribbons, add_reach);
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
        bones_.pose({records_, cue, length * look / looks}, nullptr, bones);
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
    Result<std::shared_ptr<const Doodad>> doodad = make_doodad(*std::move(records), file, loader);
    if (doodad) {
        (*doodad)->report_skins({}, loader.warnings());
    }
    return doodad;
}

Result<std::shared_ptr<const Doodad>> make_doodad(m2::Model records, const vfs::File& file,
                                                  asset::Loader& loader) {
    if (const std::size_t nodes = records.bones.size() + records.emitters.size() +
                                  records.ribbons.size() + records.lights.size() +
                                  records.attachments.size();
        nodes > loader.limits().nodes) {
        return core::over_limit(file.name, loader.limits(), &Limits::nodes, nodes);
    }
    if (const std::size_t count = records.sequences.size(); count > loader.limits().sequences) {
        return core::over_limit(file.name, loader.limits(), &Limits::sequences, count);
    }
    return std::make_shared<Doodad>(std::move(records), file, loader);
}

} // namespace diorama::wow
