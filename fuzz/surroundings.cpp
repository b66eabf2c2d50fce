#include "core/paths.hpp"
#include "core/text.hpp"
#include "demo/sources.hpp"
#include "fuzz/targets.hpp"
#include "support/dungeon.hpp"

#include <fstream>
#include <sstream>

namespace diorama::fuzz {

Folder stored(std::string_view folder) {
    namespace fs = std::filesystem;
    const fs::path root = core::path_of(DIORAMA_FUZZ_FOLDER) / core::path_of(folder);
    Folder files;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator{root, absent}) {
        if (entry.is_regular_file()) {
            std::ostringstream bytes;
            bytes << std::ifstream{entry.path(), std::ios::binary}.rdbuf();
            files[core::text_of(entry.path().lexically_relative(root))] = bytes.str();
        }
    }
    return files;
}

const Folder& surroundings() {
    static const Folder all = [] {
        Folder files = stored("surroundings");
        for (const auto& [path, bytes] : demo::make_text_sources()) {
            files.emplace(core::lower_case(path), core::as_text(bytes));
        }
        test::Carving rooms;
        rooms.carve(0, {{0, 0, 0}, {2, 2, 1}});
        rooms.carve(1, {{2, 0, 0}, {3, 2, 1}});
        rooms.add_door({{2, 0, 0}, {2, 2, 1}});
        test::Dungeon dungeon{rooms};
        dungeon.add_doodad_set("Feast", {}, {0, 1});
        for (const auto& [path, bytes] : dungeon.files()) {
            // Its textures are slow to decode, and tiny ones stand in.
            if (!path.ends_with(".tga")) {
                files.emplace(core::lower_case(path), bytes);
            }
        }
        return files;
    }();
    return all;
}

} // namespace diorama::fuzz
