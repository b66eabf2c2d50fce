#include "games/wow/play/side_files.hpp"

#include "core/text.hpp"
#include "games/wow/play/paths.hpp"
#include "image/image.hpp"

#include <fmt/core.h>

#include <unordered_map>

namespace diorama::wow {
namespace {

void warn_unused(Diagnostic cause, std::string_view command, asset::Loader& loader) {
    cause.advice = fmt::format("it is not used; make it again with `{}`", command);
    loader.warnings().add(core::as_warning(std::move(cause)));
}

void warn_stale_lightmap(const vfs::Location& root, std::string_view what, asset::Loader& loader) {
    warn_unused(core::warning("stale-lightmap", {lightmap_path(root.name())},
                              fmt::format("{} has changed since its lightmap was baked", what)),
                "diorama bake", loader);
}

/// What is missing now is not compared: a building is often shown without the game's files.
void warn_of_changed_sources(const vfs::Location& location, const wmo::Root& root,
                             const LightmapSources& baked, asset::Loader& loader) {
    std::optional<LightSources> lights;
    if (const auto side = read_beside(location, light_sources_path(location.path), loader)) {
        const Result<LightSources> read = read_light_sources(side->bytes, side->name);
        if (!read) {
            loader.warnings().add(core::as_warning(read.error()));
            return;
        }
        lights = *read;
    }
    for (const auto& [source, sum] : lightmap_sources(location, root, lights, loader)) {
        if (const auto then = baked.find(source);
            sum && then != baked.end() && then->second != sum) {
            loader.warnings().add(
                core::warning("stale-lightmap", {lightmap_path(location.name())},
                              fmt::format("{} {} the light was baked", source,
                                          then->second ? "has changed since" : "was missing when"),
                              "bake it again with `diorama bake`"));
            return;
        }
    }
}

std::shared_ptr<const Texture> load_page(const Layout& layout, std::size_t page,
                                         asset::Loader& loader) {
    const std::string file = lightmap_path(layout.location.name());
    const std::string name = fmt::format("{}, page {}", file, page);
    return loader.cached<Texture>("lightmap\n" + name, [&]() -> std::shared_ptr<Texture> {
        Result<Image> image = image::decode(layout.lightmaps->pages[page], name,
                                            {.max_pixels = loader.limits().image_pixels});
        if (!image) {
            warn_unused(image.error(), "diorama bake", loader);
            return nullptr;
        }
        auto texture = std::make_shared<Texture>();
        texture->name = name;
        texture->levels.push_back(*std::move(image));
        return texture;
    });
}

void split_vertices(const std::vector<LightmapCorner>& corners, Mesh& mesh) {
    std::vector<Vertex> vertices;
    std::unordered_map<std::uint64_t, std::uint32_t> known;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto [u, v, back_shift] = corners[i];
        const auto [entry, is_new] =
            known.emplace(std::uint64_t{mesh.indices[i]} << 32 | std::uint64_t{u} << 16 | v,
                          static_cast<std::uint32_t>(vertices.size()));
        if (is_new) {
            vertices.emplace_back(mesh.vertices[mesh.indices[i]]).lightmap_uv =
                core::plain(glm::vec3{u, v, back_shift} / 65535.0F);
        }
        mesh.indices[i] = entry->second;
    }
    mesh.vertices = std::move(vertices);
}

} // namespace

std::optional<vfs::File> read_beside(const vfs::Location& root, const std::string& path,
                                     asset::Loader& loader) {
    constexpr auto kind = asset::Loader::Kind::other;
    return loader.find(kind, path, &root) ? loader.read(kind, path, &root) : std::nullopt;
}

void warn_if_unfinished(const vfs::Location& location, asset::Loader& loader) {
    if (loader.find(asset::Loader::Kind::other, location.path + ".unfinished", nullptr)) {
        loader.warnings().add(core::warning(
            "building-unfinished", {location.name()},
            "the command that wrote it was cut short, so its files may be a mix of old and new",
            "run that command again"));
    }
}

LightmapSources lightmap_sources(const vfs::Location& location, const wmo::Root& root,
                                 const std::optional<LightSources>& lights,
                                 const asset::Loader& loader) {
    core::ByteWriter materials;
    materials.write_array(root.materials);
    materials.write_array(root.texture_names);
    LightmapSources sources{
        {"a material", source_checksum(materials.finish())},
        {"the lights file",
         lights ? std::optional{source_checksum(write_light_sources(*lights))} : std::nullopt}};
    for (const auto& [kind, path, found] :
         files_needed(root, location, lights.value_or(LightSources{}), loader)) {
        const auto [source, is_new] =
            sources.try_emplace(fmt::format("the {} \"{}\"", to_string(kind), core::to_utf8(path)));
        if (is_new && found && kind != asset::Loader::Kind::other) {
            if (const Result<vfs::File> file = loader.files().read(*found)) {
                source->second = source_checksum(file->bytes);
            }
        }
    }
    return sources;
}

std::optional<VisibilityTable> load_visibility(const vfs::Location& location, const wmo::Root& root,
                                               asset::Loader& loader) {
    const std::optional<vfs::File> side =
        read_beside(location, visibility_path(location.path), loader);
    if (!side) {
        return std::nullopt;
    }
    Result<VisibilityTable> table = read_visibility(side->bytes, side->name);
    if (table && table->fingerprint == visibility_fingerprint(root) &&
        table->groups == root.groups.size()) {
        return *std::move(table);
    }
    warn_unused(table ? core::warning("stale-visibility", {side->name},
                                      "the building has changed since this table was made")
                      : table.error(),
                "diorama bake --visibility-only", loader);
    return std::nullopt;
}

std::optional<Lightmaps> load_lightmaps(const vfs::Location& location, const wmo::Root& root,
                                        asset::Loader& loader) {
    const std::optional<vfs::File> side =
        read_beside(location, lightmap_path(location.path), loader);
    if (!side) {
        return std::nullopt;
    }
    Result<Lightmaps> lightmaps = read_lightmaps(side->bytes, side->name);
    if (!lightmaps) {
        warn_unused(lightmaps.error(), "diorama bake", loader);
        return std::nullopt;
    }
    if (lightmaps->fingerprint != lightmap_fingerprint(root) ||
        lightmaps->groups.size() != root.groups.size()) {
        warn_stale_lightmap(location, "the building", loader);
        return std::nullopt;
    }
    if (!lightmaps->sources.empty()) {
        warn_of_changed_sources(location, root, lightmaps->sources, loader);
    }
    return *std::move(lightmaps);
}

bool has_lightmap(const Layout& layout, std::size_t index, const wmo::Group& group,
                  asset::Loader& loader) {
    if (!layout.lightmaps) {
        return false;
    }
    const GroupLightmap& own = layout.lightmaps->groups[index];
    if (own.fingerprint != lightmap_fingerprint(group)) {
        warn_stale_lightmap(layout.location, fmt::format("group {}", index), loader);
        return false;
    }
    return !own.corners.empty() && own.page < layout.lightmaps->pages.size();
}

std::shared_ptr<const Texture> apply_lightmap(const Layout& layout, std::size_t index,
                                              const wmo::Group& group, Mesh& mesh,
                                              asset::Loader& loader) {
    if (!has_lightmap(layout, index, group, loader)) {
        return nullptr;
    }
    const GroupLightmap& own = layout.lightmaps->groups[index];
    const auto corners = unpack_corners(own.corners, mesh.indices.size());
    if (!corners) {
        warn_stale_lightmap(layout.location, fmt::format("group {}", index), loader);
        return nullptr;
    }
    std::shared_ptr<const Texture> page = load_page(layout, own.page, loader);
    if (page) {
        split_vertices(*corners, mesh);
    }
    return page;
}

} // namespace diorama::wow
