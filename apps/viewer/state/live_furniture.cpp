#include "viewer/state/live_furniture.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/play/paths.hpp"
#include "scene/stage_access.hpp"
#include "vfs/list_file.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace diorama::viewer {
namespace {

/// By the rules by which the building itself would find it.
std::string find_model(const std::string& model, preview::Preview& preview) {
    asset::Loader& loader = StageAccess{preview.stage()}.loader();
    const std::optional<vfs::Location> building = loader.files().find(preview.path());
    if (!building) {
        return {};
    }
    const std::optional<std::uint32_t> id = vfs::id_in(model);
    const std::optional<vfs::Location> found = loader.require(
        DependencyKind::doodad,
        id ? wow::Paths{loader, *building}.by_id(*id, ".m2") : wow::as_m2(model), &*building);
    return found ? found->path : "";
}

} // namespace

void LiveDoodads::update(preview::Preview& preview,
                         std::span<const wow::edit::Doodad* const> doodads) {
    Stage& stage = preview.stage();
    copies_.resize(std::max(copies_.size(), doodads.size()));
    for (std::size_t i = 0; i < copies_.size(); ++i) {
        const wow::edit::Doodad* doodad = i < doodads.size() ? doodads[i] : nullptr;
        Copy& copy = copies_[i];
        if (doodad == nullptr || doodad->model != copy.model) {
            stage.remove(std::exchange(copy.instance, InstanceId::none));
        }
        if (doodad == nullptr) {
            continue;
        }
        const Mat4 transform = core::plain(wow::build::matrix_of(*doodad));
        if (stage.move(copy.instance, transform)) {
            continue;
        }
        const auto [path, is_new] = paths_.try_emplace(doodad->model);
        path->second = is_new ? find_model(doodad->model, preview) : path->second;
        const Result<InstanceId> added =
            path->second.empty() ? Diagnostic{} : stage.add(path->second, {.transform = transform});
        copy = {doodad->model, added ? *added : InstanceId::none};
        path->second = added ? path->second : "";
    }
}

bool LiveDoodads::is_loaded(std::size_t doodad) const {
    return doodad < copies_.size() && copies_[doodad].instance != InstanceId::none;
}

std::optional<std::size_t> LiveDoodads::doodad_of(InstanceId instance) const {
    const auto found = std::ranges::find(copies_, instance, &Copy::instance);
    return found == copies_.end() || instance == InstanceId::none
               ? std::nullopt
               : std::optional<std::size_t>{found - copies_.begin()};
}

Light preview_of(const wow::LightSource& lamp) {
    constexpr float dim = 0.05F; // The brightness at which it is taken to end.
    const float natural = std::sqrt(lamp.intensity / dim);
    const float reach = std::max(lamp.range > 0 ? std::min(lamp.range, natural) : natural, 0.01F);
    LightVolume volume;
    glm::mat4 transform{glm::mat3{reach}};
    if (lamp.kind == wow::LightSource::Kind::spot) {
        const glm::vec3 ahead = core::unit_or(lamp.direction, {0, 0, -1});
        const glm::vec3 aside = core::unit_or(glm::cross({0, 0, 1}, ahead), {0, 1, 0});
        const float width =
            reach * std::tan(glm::radians(std::clamp(lamp.outer_degrees, 1.0F, 80.0F)));
        transform = glm::mat3{ahead * reach, aside * width, glm::cross(ahead, aside) * width};
        volume.shape = LightVolume::Shape::pyramid;
    }
    transform[3] = {lamp.position, 1};
    volume.transform = core::plain(transform);
    return {.position = core::plain(lamp.position),
            .color = core::plain(core::to_display(lamp.color) * 0.6F),
            .volume = volume};
}

} // namespace diorama::viewer
