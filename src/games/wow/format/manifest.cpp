#include "games/wow/format/manifest.hpp"

#include "core/extensions.hpp"
#include "games/wow/format/json_fields.hpp"

namespace diorama::wow {

std::string manifest_path(std::string_view model_path) {
    return core::with_ending(model_path, ".manifest.json");
}

Result<Manifest> read_manifest(core::ByteView bytes, std::string_view name) {
    using json::Json;
    try {
        const Json root = Json::parse(json::text_in(bytes));
        Manifest manifest;
        // Textures, skins, animations, groups and the rest each have a list of such entries.
        for (const auto& [kind, entries] : root.items()) {
            for (const Json& entry : entries) {
                if (entry.contains("file") && entry.contains("fileDataID") &&
                    entry["fileDataID"].is_number_unsigned()) {
                    const auto id = entry["fileDataID"].get<std::uint32_t>();
                    manifest.paths.emplace(id, entry["file"].get<std::string>());
                    manifest.textures.insert(manifest.textures.end(), kind == "textures" ? 1 : 0,
                                             id);
                }
            }
        }
        return manifest;
    } catch (const Json::exception& fault) {
        return core::error("bad-manifest", {name}, json::cause_of(fault));
    }
}

} // namespace diorama::wow
