#include "games/warcraft/installation.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/casc.hpp"
#include "vfs/path.hpp"

#include <array>

namespace diorama::warcraft {
namespace {

constexpr auto hd_roots = std::to_array<std::string_view>(
    {"_hd.w3mod/_locales/enus.w3mod/", "_hd.w3mod/", "war3.w3mod/_hd.w3mod/_locales/enus.w3mod/",
     "war3.w3mod/_hd.w3mod/"});
constexpr auto roots_before = std::to_array<std::string_view>({"_locales/enus.w3mod/"});
constexpr auto roots_after =
    std::to_array<std::string_view>({"war3.w3mod/_locales/enus.w3mod/", "war3.w3mod/",
                                     "_deprecated.w3mod/", "war3.w3mod/_deprecated.w3mod/"});
constexpr auto model_extensions = std::to_array<std::string_view>({".mdx", ".mdl"});

Result<std::vector<std::string>> installed_archives(const vfs::FolderLayer& folder) {
    std::vector<std::string> found;
    for (const char* name : {"deprecated.mpq", "war3.mpq", "war3local.mpq", "war3x.mpq",
                             "war3xlocal.mpq", "war3patch.mpq", "war3mod.mpq"}) {
        if (auto spelling = folder.find(name)) {
            found.push_back(*std::move(spelling));
        }
    }
    DIORAMA_TRY(found.empty() ? vfs::refuse_casc(folder) : Result<>{});
    return found;
}

std::optional<std::filesystem::path> reforged_root_of(const std::filesystem::path& real_file) {
    std::filesystem::path root;
    for (const std::filesystem::path& part : real_file.parent_path()) {
        const std::string name = vfs::fold(core::text_of(part));
        if (name == "war3.w3mod") {
            return root / part;
        }
        if (name == "_hd.w3mod") {
            return root;
        }
        root /= part;
    }
    return std::nullopt;
}

bool is_in_hd_overlay(std::string_view path) {
    return ('/' + core::lower_case(path)).find("/_hd.w3mod/") != std::string::npos;
}

bool is_portrait(std::string_view path) {
    return core::lower_case(core::without_extension(path)).ends_with("portrait");
}

std::string portrait_of(std::string_view path) {
    return core::with_ending(path, "_portrait").append(vfs::extension_of(path));
}

} // namespace

vfs::GameLayout file_layout() {
    return {.installed_archives = installed_archives,
            .extracted_root = reforged_root_of,
            .roots_before = roots_before,
            .roots_after = roots_after,
            .hd_roots = hd_roots,
            .is_hd = is_in_hd_overlay,
            .model_extensions = model_extensions,
            .is_accessory = is_portrait,
            .portrait_of = portrait_of};
}

} // namespace diorama::warcraft
