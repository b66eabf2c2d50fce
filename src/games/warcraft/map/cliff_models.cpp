#include "games/warcraft/map/cliff_models.hpp"

#include "core/listing.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/map/generated_ground.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

/// In the order in which the names of models spell them.
constexpr std::array<glm::ivec2, 4> named_corners{{{0, 1}, {1, 1}, {1, 0}, {0, 0}}};

/// The letters of the ramps that have models, and the way to the second tile that each covers.
constexpr auto ramps =
    std::to_array<std::pair<std::string_view, glm::ivec2>>({{"HRAA HRAB AARH BARH", {1, 0}},
                                                            {"RHAA RHBA AAHR ABHR", {-1, 0}},
                                                            {"ARHA ARHB RAAH RABH", {0, 1}},
                                                            {"AHRA BHRA HAAR HBAR", {0, -1}}});

std::shared_ptr<const Mesh> mesh_of(const mdx::Geoset& geoset) {
    auto mesh = std::make_shared<Mesh>();
    for (std::size_t i = 0; i < geoset.positions.size(); ++i) {
        Vertex& vertex = mesh->vertices.emplace_back(Vertex{core::plain(geoset.positions[i])});
        vertex.normal = i < geoset.normals.size() ? core::plain(geoset.normals[i]) : vertex.normal;
        vertex.uv[0] = !geoset.uv_sets.empty() && i < geoset.uv_sets[0].size()
                           ? core::plain(geoset.uv_sets[0][i])
                           : Vec2{};
    }
    mesh->indices.assign(geoset.indices.begin(),
                         geoset.indices.end() - std::ssize(geoset.indices) % 3);
    constexpr std::size_t most_indices = 6000; // It is copied for each tile.
    const bool is_sound =
        std::max(mesh->indices.size(), mesh->vertices.size()) <= most_indices &&
        std::ranges::all_of(mesh->indices,
                            [&](std::size_t i) { return i < mesh->vertices.size(); }) &&
        std::ranges::all_of(geoset.positions,
                            [](glm::vec3 one) { return glm::length(one) < 1024; });
    return is_sound ? mesh : nullptr;
}

class Builder {
public:
    Builder(const Relief& relief, const Tileset& tileset, asset::Loader& loader)
        : relief_{relief}, terrain_{relief.terrain()}, tileset_{tileset}, loader_{loader} {}

    void add(glm::ivec2 tile) {
        if (!relief_.is_stepped(tile)) {
            return;
        }
        int level = terrain_.at(tile).level;
        for (const glm::ivec2 step : named_corners) {
            level = std::min<int>(level, terrain_.at(tile + step).level);
        }
        relief_.is_ramp(tile) ? add_ramp(tile, level) : add_cliff(tile, level);
    }

    CliffPieces pieces;

private:
    void add_cliff(glm::ivec2 tile, int level) {
        std::string letters;
        for (const glm::ivec2 step : named_corners) {
            letters += static_cast<char>('A' + std::min(terrain_.at(tile + step).level - level, 2));
        }
        const w3x::Corner* corner = relief_.cliff_corner(tile);
        const CliffType& type = tileset_.cliff_of(corner);
        if (const auto& all = variations(type.model_folder, letters); !all.empty()) {
            pieces.try_emplace(terrain_.index_of(tile),
                               all[(corner ? corner->cliff_variation : 0) % all.size()],
                               texture_of(type), level);
        }
    }

    void add_ramp(glm::ivec2 tile, int level) {
        std::string letters;
        glm::ivec2 highest = tile;
        for (const glm::ivec2 step : named_corners) {
            letters += relief_.letter(tile + step);
            highest = relief_.letter(tile + step) == 'H' ? tile + step : highest;
        }
        const auto kind = std::ranges::find_if(
            ramps, [&](const auto& one) { return core::is_among(letters, one.first); });
        std::ranges::replace(letters, 'R', 'L');
        const CliffType& type = tileset_.cliff_of(&terrain_.at(highest));
        if (kind != ramps.end() && !variations(type.ramp_folder, letters).empty()) {
            pieces[terrain_.index_of(glm::max(tile, tile + kind->second))] = {};
            pieces[terrain_.index_of(glm::min(tile, tile + kind->second))] = {
                variations(type.ramp_folder, letters)[0], texture_of(type), level};
        }
    }

    std::shared_ptr<const Texture> texture_of(const CliffType& type) {
        const auto [place, is_new] = textures_.try_emplace(&type);
        if (is_new) {
            place->second = find_texture(type.texture_path, loader_);
        }
        return place->second ? place->second : rock_texture()->shared_from_this();
    }

    /// Up to the first that is missing.
    const std::vector<std::shared_ptr<const Mesh>>& variations(const std::string& folder,
                                                               const std::string& letters) {
        const auto [place, is_new] =
            meshes_.try_emplace(fmt::format("Doodads/Terrain/{0}/{0}{1}", folder, letters));
        for (std::size_t i = 0; is_new && i < 4 && place->second.size() == i; ++i) {
            if (auto mesh = read_mesh(fmt::format("{}{}.mdx", place->first, i))) {
                place->second.push_back(std::move(mesh));
            }
        }
        return place->second;
    }

    std::shared_ptr<const Mesh> read_mesh(const std::string& path) {
        const std::optional<vfs::File> file =
            loader_.find(DependencyKind::model, path, nullptr)
                ? loader_.read(DependencyKind::model, path, nullptr)
                : std::nullopt;
        if (!file) {
            return nullptr;
        }
        const Result<mdx::Model> model =
            mdx::read_model(file->bytes, file->name, loader_.warnings());
        if (!model) {
            loader_.warn_unreadable(DependencyKind::model, model.error());
        }
        return model && !model->geosets.empty() ? mesh_of(model->geosets[0]) : nullptr;
    }

    const Relief& relief_;
    const w3x::Terrain& terrain_;
    const Tileset& tileset_;
    asset::Loader& loader_;
    std::map<std::string, std::vector<std::shared_ptr<const Mesh>>> meshes_;
    std::map<const CliffType*, std::shared_ptr<const Texture>> textures_;
};

} // namespace

CliffPieces load_cliffs(const Relief& relief, const Tileset& tileset, asset::Loader& loader) {
    Builder builder{relief, tileset, loader};
    TileArea{{0, 0}, relief.terrain().size - 1}.for_each(
        [&](glm::ivec2 tile) { builder.add(tile); });
    return std::move(builder.pieces);
}

} // namespace diorama::warcraft
