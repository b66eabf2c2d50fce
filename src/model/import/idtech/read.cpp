#include "model/import/idtech/read.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "model/import/idtech/readers.hpp"

namespace diorama::importing {
namespace idtech {

void Import::differs_in_game(std::string_view how, std::string advice) {
    Diagnostic difference = core::warning("mesh-differs-in-game", {file.name},
                                          "id Tech 4 " + std::string{how}, std::move(advice));
    difference.severity = reading == Reading::whole ? Severity::note : Severity::warning;
    loader.warnings().add(std::move(difference));
}

Result<> Import::count_triangles(std::size_t more) {
    triangles += more;
    if (triangles > loader.limits().triangles) {
        return core::over_limit(file.name, loader.limits(), &Limits::triangles, triangles);
    }
    return {};
}

model::Node& Import::add_object(std::string_view name, std::vector<model::Surface> surfaces) {
    model::Model& model = mesh.model;
    model.meshes.push_back({core::to_utf8(name), std::move(surfaces)});
    return model.nodes.emplace_back(
        model::Node{.name = model.meshes.back().name, .mesh = model.meshes.size() - 1});
}

std::optional<model::TextureUse> Import::picture(std::string_view path) {
    if (path.empty()) {
        return std::nullopt;
    }
    const auto [place, is_new] = pictures.try_emplace(std::string{path}, pictures.size());
    if (is_new) {
        mesh.model.textures.push_back({.name = place->first});
    }
    return model::TextureUse{.texture = place->second};
}

} // namespace idtech

Result<MeshFile> read_idtech_mesh(const vfs::File& file, Kind kind, asset::Loader& loader,
                                  Reading reading) {
    idtech::Import import{file, loader, reading, {.kind = kind}};
    DIORAMA_TRY(kind == Kind::ase   ? idtech::read_ase(import)
                : kind == Kind::lwo ? idtech::read_lwo(import)
                                    : idtech::read_md5mesh(import));
    return std::move(import.mesh);
}

} // namespace diorama::importing
