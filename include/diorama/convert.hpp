// Writing a file in another format. It is part of diorama::tools.
#pragma once

#include "diorama/request.hpp"

namespace diorama {

/// Changes to a model that is read from MDX or MDL, or written as one. A sequence is named as for
/// `PlayOptions::sequence`.
struct ModelEdits {
    using Change = std::pair<std::string, std::string>; ///< The old, then the new.

    float scale = 1;   ///< It is scaled, then turned, then moved.
    Vec3 turn_degrees; ///< About X, then Y, then Z.
    Vec3 move;
    std::vector<Change> renamed_sequences;
    std::vector<std::string> dropped_sequences;
    /// An old path that ends in a slash is a folder. An empty one is all textures at the top.
    std::vector<Change> texture_paths;

    bool operator==(const ModelEdits&) const = default;
};

/// Of the textures that are written. With no height, the width bounds the longer side.
struct TextureSize {
    int width = 0; ///< Zero leaves them as they are.
    int height = 0;
};

struct ConvertOptions {
    std::optional<std::uint32_t> version; ///< Of MDX, MDL or BLP. None is the usual one.
    bool game_dialect = false;            ///< MDL as Reforged writes it, and not as editors do.

    // For glTF.
    int team = 0;
    Variants variants;
    double fps = 30; ///< At which the clips of M2 models and Ecstatica actors are sampled.
    Appearance appearance;
    /// One skeleton and no splines, for Blender. Other programs then show hidden meshes too.
    bool editable = false;

    /// The keys of an imported clip are dropped within this many units, degrees and percent.
    float key_error = 0.05F;
    ModelEdits edits;
    int quality = 90; ///< Of a Warcraft III BLP, from 1 to 100. At 100, a DDS is not compressed.
    TextureSize texture_size;
};

/// The extension of `output` chooses the format. A model's textures may go beside it, and `written`
/// gets the path of every file. The observer hears of all that is lost. On an error no file is
/// left.
Result<> convert_file(const Request& request, const std::filesystem::path& output,
                      const ConvertOptions& options = {}, const Observer& observer = {},
                      std::vector<std::string>* written = nullptr);

/// Converts every texture, or every model, in the folder or archive that the request names, to the
/// same place under `output`. The extension has its dot. It replaces only what it has written
/// itself. A file that fails is a warning, and makes the whole fail once the others are written.
Result<> convert_folder(const Request& request, const std::filesystem::path& output,
                        std::string_view extension, const ConvertOptions& options = {},
                        const Observer& observer = {}, std::vector<std::string>* written = nullptr);

} // namespace diorama
