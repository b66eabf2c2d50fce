// `bake_building`: lights a building, works out its tables, and saves the result.
#include "diorama/building.hpp"

#include "api/input.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/bake/baker.hpp"
#include "games/wow/build/building_files.hpp"
#include "games/wow/build/dependencies.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/potential_sight.hpp"
#include "games/wow/play/side_files.hpp"
#include "platform/disk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama {
namespace {

namespace fs = std::filesystem;
using wow::BuildingFiles;
using Kind = asset::Loader::Kind;

/// Gathers the files of one run. None takes its name until all are known.
class Bakery {
public:
    Bakery(asset::Loader& loader, const wow::Layout& layout, std::string root_path, bool in_place,
           BuildingFiles& files)
        : loader_{loader}, layout_{layout}, in_place_{in_place}, root_path_{std::move(root_path)},
          files_{files}, own_lights_{beside(wow::light_sources_path)} {}

    Result<> add_unchanged_copy() {
        for (std::size_t i = 0; i < layout_.root.groups.size(); ++i) {
            if (const auto group = loader_.read(Kind::group, group_name(i), &layout_.location)) {
                DIORAMA_TRY(files_.add_group(group_output(i), group->bytes));
            }
        }
        if (const std::optional<vfs::File> lightmap = beside(wow::lightmap_path)) {
            DIORAMA_TRY(files_.add_derived(wow::lightmap_path(root_path_), lightmap->bytes));
        }
        return own_lights_ ? files_.add_lights(own_lights_->bytes, loader_.warnings()) : Result<>{};
    }

    /// The input's lights file, with the edits that were made to an earlier copy of it.
    Result<std::optional<wow::LightSources>> lights() const {
        std::optional<wow::LightSources> sources;
        if (own_lights_) {
            auto read = wow::read_light_sources(own_lights_->bytes, own_lights_->name);
            DIORAMA_TRY(read);
            sources = *std::move(read);
        }
        if (in_place_) {
            return sources;
        }
        const auto edited =
            files_.edited_lights(own_lights_ ? std::optional{own_lights_->bytes} : std::nullopt);
        DIORAMA_TRY(edited);
        return *edited ? (*edited)->contents : sources;
    }

    /// All but the root. `given` is what `lights` gave.
    Result<> add_lit_copy(wow::bake::LitBuilding& lit,
                          const std::optional<wow::LightSources>& given) {
        // Lights that were implied are saved, since the bake replaces the colours that implied
        // them.
        const bool are_implied = !given || given->keeps_painted_light;
        if (are_implied || (own_lights_ && !in_place_)) {
            DIORAMA_TRY(files_.add_lights(are_implied ? wow::write_light_sources(lit.sources)
                                                      : own_lights_->bytes,
                                          loader_.warnings()));
        }
        for (std::size_t i = 0; i < lit.groups.size(); ++i) {
            if (lit.groups[i]) {
                DIORAMA_TRY(files_.add_group(group_output(i), wow::wmo::write(*lit.groups[i])));
            }
        }
        lit.lightmaps.sources = wow::lightmap_sources(layout_.location, lit.root,
                                                      are_implied ? lit.sources : *given, loader_);
        return files_.add_derived(wow::lightmap_path(root_path_),
                                  wow::write_lightmaps(lit.lightmaps));
    }

private:
    std::optional<vfs::File> beside(std::string (*path_of)(std::string_view)) const {
        return wow::read_beside(layout_.location, path_of(layout_.location.path), loader_);
    }

    std::string group_name(std::size_t index) const {
        return wow::Paths{loader_, layout_.location}.group(layout_.root, index);
    }

    /// In place, a group keeps its file, however that is spelled.
    std::string group_output(std::size_t index) const {
        const std::optional<vfs::Location> own =
            in_place_ ? loader_.find(Kind::group, group_name(index), &layout_.location)
                      : std::nullopt;
        return own && own->layer == layout_.location.layer
                   ? own->name()
                   : wow::wmo::group_path(root_path_, index);
    }

    asset::Loader& loader_;
    const wow::Layout& layout_;
    bool in_place_;
    std::string root_path_;
    BuildingFiles& files_;
    std::optional<vfs::File> own_lights_;
};

Result<> check_output(const std::string& input, const std::string& root, bool in_place) {
    if (in_place && !platform::is_file(core::path_of(root))) {
        return core::caller_error("no-output", root,
                                  "nothing can be saved beside a file in an archive",
                                  "name a copy with -o");
    }
    if (!in_place && !core::lower_case(root).ends_with(".wmo")) {
        return core::caller_error("unknown-output", root,
                                  "the name of a building must end in .wmo");
    }
    // A bake in place leaves each group whole, so another one mends what it left half done.
    const Result<output::Receipt> receipt = output::Receipt::open(core::path_of(input));
    if (receipt && !receipt->unfinished().empty() &&
        (!in_place || receipt->unfinished() != BuildingFiles::by_bake_in_place)) {
        return core::error("building-unfinished", {input},
                           fmt::format("a {} of it was cut short, so its files may be a mix of old "
                                       "and new",
                                       receipt->unfinished()),
                           "run that command again first");
    }
    return {};
}

/// But for those about the side files that this run makes again.
std::vector<Diagnostic> warnings_of_loading(asset::Loader& loader, const BakeOptions& options) {
    std::vector<Diagnostic> warnings = loader.warnings().take();
    std::erase_if(warnings, [&](const Diagnostic& one) {
        const std::string file = core::lower_case(one.file);
        return file.ends_with(wow::visibility_path("")) ||
               (!options.visibility_only &&
                (file.ends_with(wow::lightmap_path("")) || one.code == "building-unfinished"));
    });
    return warnings;
}

double mean_visible(const wow::VisibilityTable& table) {
    const auto seen = std::ranges::count_if(
        std::span{table.entries}.first(table.groups * table.groups),
        [](std::uint8_t entry) { return (entry & wow::VisibilityTable::may_be_seen) != 0; });
    return static_cast<double>(seen) / static_cast<double>(std::max<std::size_t>(table.groups, 1));
}

} // namespace

Result<Baked> bake_building(const Request& request, const fs::path& output,
                            const BakeOptions& options, const Observer& observer) {
    if (output.empty() && !options.visibility_only) {
        return core::caller_error("no-output", request.input.file,
                                  "baking rewrites the building, so it needs an output",
                                  "name a copy with -o, or the input itself to replace it");
    }
    const Result<std::unique_ptr<api::Opened>> input = api::open_input(request);
    DIORAMA_TRY(input);
    asset::Loader& loader = (*input)->loader;
    const Result<wow::Layout> layout = wow::read_layout((*input)->file, loader);
    DIORAMA_TRY(layout);
    const vfs::File& file = (*input)->file;
    const bool in_place =
        output.empty() || platform::is_same_file(core::path_of(file.name), output);
    const std::string root_path = in_place ? file.name : core::text_of(output);
    DIORAMA_TRY(check_output(file.name, root_path, in_place));
    std::vector<Diagnostic> warnings = warnings_of_loading(loader, options);

    const wow::VisibilityTable table =
        wow::compute_visibility(layout->root, layout->graph, loader.workers());
    Baked baked{.groups = table.groups, .mean_visible = mean_visible(table)};
    const std::string table_path = wow::visibility_path(root_path);
    if (in_place && options.visibility_only) {
        DIORAMA_TRY(api::report(warnings, request.input, observer));
        DIORAMA_TRY(output::write_file({core::path_of(table_path)}, wow::write_visibility(table)));
        baked.outputs = {table_path};
        return baked;
    }

    Result<BuildingFiles> files = BuildingFiles::open(
        root_path, layout->root,
        in_place ? BuildingFiles::by_bake_in_place : BuildingFiles::by_bake, loader.files());
    DIORAMA_TRY(files);
    Bakery bakery{loader, *layout, root_path, in_place, *files};
    const Result<std::optional<wow::LightSources>> lights = bakery.lights();
    DIORAMA_TRY(lights);
    if (!in_place) {
        DIORAMA_TRY(wow::add_dependencies(layout->root, lights->value_or(wow::LightSources{}),
                                          layout->location, request.input, loader, *files));
    }
    DIORAMA_TRY(files->add_derived(table_path, wow::write_visibility(table)));

    core::Bytes root = file.bytes;
    if (options.visibility_only) {
        DIORAMA_TRY(bakery.add_unchanged_copy());
    } else {
        constexpr std::size_t steps = 1000;
        const auto progress = [&](float done) {
            observer.progress(static_cast<std::size_t>(done * steps), steps);
        };
        Result<wow::bake::LitBuilding> lit = wow::bake::bake(
            *layout, *lights, options.light, loader, {progress, observer.wants_stop});
        DIORAMA_TRY(lit);
        DIORAMA_TRY(bakery.add_lit_copy(*lit, *lights));
        root = wow::wmo::write(lit->root);
        baked.light = lit->tally;
    }

    std::ranges::move(loader.warnings().take(), std::back_inserter(warnings));
    DIORAMA_TRY(api::report(warnings, request.input, observer));
    Result<std::vector<std::string>> written = files->commit(root, observer);
    DIORAMA_TRY(written);
    baked.outputs = *std::move(written);
    return baked;
}

} // namespace diorama
