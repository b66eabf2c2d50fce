#include "tools/bake.hpp"

#include "core/text.hpp"
#include "output/file.hpp"
#include "tools/input.hpp"
#include "vfs/path.hpp"
#include "wow/bake/baker.hpp"
#include "wow/play/building.hpp"
#include "wow/play/paths.hpp"
#include "wow/play/potential_sight.hpp"
#include "wow/play/side_files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::tools {
namespace {

namespace fs = std::filesystem;
using Kind = stage::Loader::Kind;

bool is_same_file(const fs::path& a, const fs::path& b) {
    std::error_code absent;
    return fs::equivalent(a, b, absent);
}

/// Gathers the files of one run. Nothing is written until all are known.
class Bakery {
public:
    Bakery(Opened& opened, const wow::Layout& layout, const fs::path& output)
        : opened_{opened}, loader_{opened.loader}, layout_{layout},
          in_place_{output.empty() || is_same_file(opened.file.name, output)},
          root_path_{in_place_ ? opened.file.name : output.string()} {}

    bool in_place() const { return in_place_; }

    Result<> check_output() const {
        std::error_code absent;
        if (in_place_ && !fs::is_regular_file(root_path_, absent)) {
            return core::caller_error("no-output", root_path_,
                                      "nothing can be saved beside a file in an archive",
                                      "name a copy with -o");
        }
        if (!in_place_ && !core::lower_case(root_path_).ends_with(".wmo")) {
            return core::caller_error("unknown-output", root_path_,
                                      "the name of a building must end in .wmo");
        }
        for (std::size_t i = 0; i < layout_.root.groups.size() && !in_place_; ++i) {
            const std::optional<vfs::Location> own = group_location(i);
            if (is_same_file(group_output(i), opened_.file.name) ||
                (own && (is_same_file(own->name(), root_path_) ||
                         is_same_file(own->name(), group_output(i))))) {
                return core::caller_error("output-is-input", root_path_,
                                          "this name would overwrite a file of the input",
                                          "choose another");
            }
        }
        return {};
    }

    void add_visibility(const wow::VisibilityTable& table) {
        files_.emplace_back(wow::visibility_path(root_path_), wow::write_visibility(table));
    }

    void add_unchanged_copy() {
        for (std::size_t i = 0; i < layout_.root.groups.size(); ++i) {
            const std::string path = wow::Paths{loader_, layout_.location}.group(layout_.root, i);
            if (std::optional<vfs::File> group =
                    loader_.read(Kind::group, path, &layout_.location)) {
                files_.emplace_back(group_output(i), std::move(group->bytes));
            }
        }
        for (const auto path_of : {wow::light_sources_path, wow::lightmap_path}) {
            if (std::optional<vfs::File> side = beside(path_of)) {
                files_.emplace_back(path_of(root_path_), std::move(side->bytes));
            }
        }
        files_.emplace_back(root_path_, opened_.file.bytes);
    }

    Result<wow::bake::Tally> add_lit_copy(const wow::bake::Settings& settings,
                                          const Observer& observer) {
        constexpr std::size_t steps = 1000;
        const std::optional<vfs::File> side = beside(wow::light_sources_path);
        std::optional<wow::LightSources> sources;
        if (side) {
            Result<wow::LightSources> read = wow::read_light_sources(side->bytes, side->name);
            if (!read) {
                return read.error();
            }
            sources = *std::move(read);
        }
        const auto progress = [&](float done) {
            observer.progress(static_cast<std::size_t>(done * steps), steps);
        };
        const wow::bake::LitBuilding lit =
            wow::bake::bake(layout_, std::move(sources), settings, loader_, {progress});

        // Lights that were implied are saved, since the bake replaces the colours that implied
        // them.
        if (!side || !in_place_) {
            files_.emplace_back(wow::light_sources_path(root_path_),
                                side ? side->bytes : wow::write_light_sources(lit.sources));
        }
        for (std::size_t i = 0; i < lit.groups.size(); ++i) {
            if (lit.groups[i]) {
                files_.emplace_back(group_output(i), wow::wmo::write(*lit.groups[i]));
            }
        }
        files_.emplace_back(wow::lightmap_path(root_path_), wow::write_lightmaps(lit.lightmaps));
        files_.emplace_back(root_path_, wow::wmo::write(lit.root));
        return lit.tally;
    }

    /// Those that were found only because they lie with the input.
    void add_dependencies(const vfs::FileSystem& data) {
        std::vector<vfs::Location> needed =
            wow::files_needed(layout_.root, layout_.location, loader_);
        if (const std::optional<vfs::File> side = beside(wow::light_sources_path)) {
            const Result<wow::LightSources> sources =
                wow::read_light_sources(side->bytes, side->name);
            for (const wow::Emission& one :
                 sources ? sources->emissions : std::vector<wow::Emission>{}) {
                if (auto found = loader_.find(Kind::texture, one.texture, &layout_.location)) {
                    needed.push_back(*std::move(found));
                }
            }
        }
        std::set<std::string> seen;
        for (const vfs::Location& location : needed) {
            const std::optional<vfs::Location> shared = data.find(location.path);
            if (location.layer == layout_.location.layer && seen.insert(location.path).second &&
                !(shared && (shared->name() == location.name() ||
                             is_same_file(shared->name(), location.name())))) {
                add_dependency(location);
            }
        }
    }

    Result<std::vector<std::string>> write() const {
        if (const Result<> written = output::write_files(files_); !written) {
            return written.error();
        }
        std::vector<std::string> paths;
        for (const auto& [path, bytes] : files_) {
            paths.push_back(path.string());
        }
        return paths;
    }

private:
    std::optional<vfs::File> beside(std::string (*path_of)(std::string_view)) const {
        return wow::read_beside(layout_.location, path_of(layout_.location.path), loader_);
    }

    std::optional<vfs::Location> group_location(std::size_t index) const {
        return loader_.find(Kind::group,
                            wow::Paths{loader_, layout_.location}.group(layout_.root, index),
                            &layout_.location);
    }

    /// In place, a group keeps its file, however that is spelled.
    std::string group_output(std::size_t index) const {
        const std::optional<vfs::Location> own = in_place_ ? group_location(index) : std::nullopt;
        return own && own->layer == layout_.location.layer
                   ? own->name()
                   : wow::wmo::group_path(root_path_, index);
    }

    void add_dependency(const vfs::Location& location) {
        const std::string_view folder = vfs::folder_of(layout_.location.path);
        const fs::path target =
            fs::path{root_path_}.parent_path() /
            vfs::clean(location.path.substr(location.path.starts_with(folder) ? folder.size() : 0))
                .text;
        Result<vfs::File> file = loader_.files().read(location);
        std::error_code absent;
        if (!file) {
            loader_.warnings().add(core::as_warning(file.error()));
        } else if (!fs::exists(target, absent)) {
            files_.emplace_back(target.string(), std::move(file->bytes));
        } else if (!holds(target, file->bytes)) {
            loader_.warnings().add(
                core::warning("not-copied", {target.string()},
                              fmt::format("it differs from {}, and is left as it is", file->name),
                              "delete it to have it replaced"));
        }
    }

    bool holds(const fs::path& path, const core::Bytes& bytes) const {
        vfs::FileSystem disk{loader_.limits()};
        const Result<vfs::Location> location = disk.locate(path.string());
        const Result<vfs::File> file = location ? disk.read(*location) : location.error();
        return file && file->bytes == bytes;
    }

    Opened& opened_;
    stage::Loader& loader_;
    const wow::Layout& layout_;
    bool in_place_;
    std::string root_path_;
    /// The root comes last, so that it never names a file that is not there yet.
    output::FileSet files_;
};

double mean_visible(const wow::VisibilityTable& table) {
    const auto seen = std::ranges::count_if(
        std::span{table.entries}.first(table.groups * table.groups),
        [](std::uint8_t entry) { return (entry & wow::VisibilityTable::may_be_seen) != 0; });
    return static_cast<double>(seen) / static_cast<double>(std::max<std::size_t>(table.groups, 1));
}

} // namespace

Result<Baked> bake(const Request& request, const BakeOptions& options, const fs::path& output,
                   const Observer& observer) {
    if (output.empty() && !options.visibility_only) {
        return core::caller_error("no-output", request.input.file,
                                  "baking rewrites the building, so it needs an output",
                                  "name a copy with -o, or the input itself to replace it");
    }
    const Result<std::unique_ptr<Opened>> input = open_input(request);
    if (!input) {
        return input.error();
    }
    stage::Loader& loader = (*input)->loader;
    const Result<wow::Layout> layout = wow::read_layout((*input)->file, loader);
    if (!layout) {
        return layout.error();
    }
    // A side file that is made again need not have been sound.
    std::vector<Diagnostic> warnings = loader.warnings().take();
    std::erase_if(warnings, [&](const Diagnostic& one) {
        const std::string file = core::lower_case(one.file);
        return file.ends_with(wow::visibility_path("")) ||
               (!options.visibility_only && file.ends_with(wow::lightmap_path("")));
    });

    Bakery bakery{**input, *layout, output};
    if (const Result<> safe = bakery.check_output(); !safe) {
        return safe.error();
    }
    std::string path;
    if (const Result<Files> data = mount_data(request.input, path); data && !bakery.in_place()) {
        bakery.add_dependencies(data->system());
    }
    const wow::VisibilityTable table =
        wow::compute_visibility(layout->root, layout->graph, loader.workers());
    bakery.add_visibility(table);
    Baked baked{.groups = table.groups, .mean_visible = mean_visible(table)};
    if (!options.visibility_only) {
        const Result<wow::bake::Tally> tally = bakery.add_lit_copy(options.light, observer);
        if (!tally) {
            return tally.error();
        }
        baked.light = *tally;
    } else if (!bakery.in_place()) {
        bakery.add_unchanged_copy();
    }

    std::ranges::move(loader.warnings().take(), std::back_inserter(warnings));
    if (const Result<> fit = report(warnings, request.input, observer); !fit) {
        return fit.error();
    }
    Result<std::vector<std::string>> written = bakery.write();
    if (!written) {
        return written.error();
    }
    baked.outputs = *std::move(written);
    return baked;
}

} // namespace diorama::tools
