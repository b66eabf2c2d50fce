// Finding the CASC storage that a folder has or lies in, and choosing one of its products.
#include "vfs/installed_game.hpp"

#include "core/paths.hpp"
#include "core/try.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/file_system.hpp"
#include "vfs/locales.hpp"
#include "vfs/path.hpp"

#include <fmt/format.h>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;
using Folder = std::shared_ptr<const FolderLayer>;

std::string flavor_of(const FolderLayer& folder) {
    const std::optional<std::string> path = folder.find(casc::flavor_info_name);
    const Result<core::Bytes> bytes = path ? folder.read(*path, {}) : core::Bytes{};
    return bytes ? casc::read_flavor(*bytes) : "";
}

/// For a product's folder that has lost its `.flavor.info`: the ending of the product's name.
std::optional<std::string> ending_for(std::string_view folder_name) {
    if (folder_name == "_retail_" || folder_name == "_ptr_") {
        return folder_name == "_ptr_" ? "t" : "";
    }
    return folder_name.starts_with('_')
               ? std::optional{std::string{folder_name.substr(0, folder_name.size() - 1)}}
               : std::nullopt;
}

struct Climb {
    Folder top;
    std::string flavor;                ///< The product that a folder on the way says it is for.
    std::optional<std::string> ending; ///< The same by that folder's name.
};

/// To the folder that has `.build.info`, or else nowhere.
Climb climb_from(const Folder& start, Reach reach, const FileSystem& files) {
    Climb climb{start};
    while (!climb.top->find(casc::build_info_name)) {
        const fs::path here = climb.top->real_root();
        const std::string name = fold(core::text_of(here.filename()));
        if (reach == Reach::inside || !is_part_of_a_game(name)) {
            return {start};
        }
        if (const std::optional<std::string> ending = ending_for(name)) {
            climb.flavor = flavor_of(*climb.top);
            climb.ending = ending;
        }
        climb.top = std::make_shared<FolderLayer>(here.parent_path(), files.disk_cache());
    }
    return climb;
}

/// Null unless it holds indexes.
Folder data_folder_of(const FolderLayer& top, Reach reach, const FileSystem& files) {
    const std::optional<fs::path> path = top.subfolder("data");
    Folder data = path ? std::make_shared<FolderLayer>(*path, files.disk_cache()) : nullptr;
    const bool counts =
        data && (reach == Reach::around || is_under(top.real_root(), data->real_root())) &&
        (!data->files_ending("data/", ".idx").empty() || data->find("data/data.i00"));
    return counts ? data : nullptr;
}

/// "w3" or "wow" for the products of those games.
std::string_view game_of(std::string_view product) {
    return product.starts_with("w3") ? "w3" : product.starts_with("wow") ? "wow" : "";
}

Result<casc::Build> choose_build(const std::vector<casc::Build>& builds, const Climb& climb,
                                 std::string_view asked, std::vector<Diagnostic>& notes) {
    const auto named = [&](std::string_view product) {
        return std::ranges::find(builds, product, &casc::Build::product);
    };
    std::vector<std::string> products;
    std::ranges::transform(builds, std::back_inserter(products), &casc::Build::product);
    const std::string game{game_of(products.front())};
    // One choice serves all layers, and so may be meant for the other game.
    const bool is_asked = !asked.empty() && (game_of(asked).empty() || game_of(asked) == game ||
                                             named(asked) != builds.end());
    const std::string wanted = is_asked ? std::string{asked} : climb.flavor;
    if (named(wanted) != builds.end() || products.front().empty()) {
        return named(wanted) != builds.end() ? *named(wanted) : builds.front();
    }
    if (!wanted.empty()) {
        return core::caller_error("unknown-product", climb.top->name(),
                                  fmt::format("the product \"{}\" is not installed here", wanted),
                                  fmt::format("pass --product {}", fmt::join(products, " or ")));
    }
    if (climb.ending && named(game + *climb.ending) != builds.end()) {
        return *named(game + *climb.ending);
    }
    const casc::Build& usual = named(game) != builds.end() ? *named(game) : builds.front();
    if (builds.size() > 1) {
        std::erase(products, usual.product);
        notes.push_back(
            {.code = "product-chosen",
             .severity = Severity::note,
             .file = climb.top->name(),
             .message = fmt::format("of its products, {} is read", usual.product),
             .advice = fmt::format("for another, pass --product {}", fmt::join(products, " or "))});
    }
    return usual;
}

/// The user's, or else one that lies in the game's folder.
Result<std::shared_ptr<const LazyListFile>> list_for(const Folder& top, const FileSystem& files) {
    for (const std::string_view name : list_file_names) {
        if (const auto path = files.edition().list ? std::nullopt : top->find(name)) {
            return files.open_list_file({top, *path});
        }
    }
    return files.edition().list;
}

} // namespace

Result<InstalledGame> open_storage(const Folder& folder, Reach reach, const FileSystem& files) {
    const Climb climb = climb_from(folder, reach, files);
    const FolderLayer& top = *climb.top;
    const std::optional<std::string> info = top.find(casc::build_info_name);
    const Folder data = data_folder_of(top, reach, files);
    if (!info && !data) {
        return InstalledGame{};
    }
    if (!info || !data) {
        return core::error("casc-damaged", {top.name()},
                           info ? "it has a .build.info, but no storage in Data/data"
                                : "it has a storage in Data/data, but no .build.info",
                           "pass the whole of the game's folder, with its hidden files");
    }
    InstalledGame game;
    const Result<casc::Build> build =
        top.read(*info, {})
            .and_then([&](const core::Bytes& bytes) {
                return casc::read_build_info(bytes, top.name_of(*info));
            })
            .and_then([&](const std::vector<casc::Build>& builds) {
                return choose_build(builds, climb, files.edition().product, game.notes);
            });
    DIORAMA_TRY(build);
    const auto list = list_for(climb.top, files);
    DIORAMA_TRY(list);
    const auto layer = casc::StorageLayer::create(
        data, {.name = fmt::format("{} ({})", top.name(),
                                   build->product.empty() ? "CASC" : build->product),
               .build = *build,
               .locales = locales_to_try(files.edition().locale, build->locale),
               .list = *list});
    DIORAMA_TRY(layer);
    game.archives.push_back(*layer);
    return game;
}

} // namespace diorama::vfs
