#include "tools/bake.hpp"

#include "output/file.hpp"
#include "tools/input.hpp"
#include "wow/play/building.hpp"
#include "wow/play/paths.hpp"
#include "wow/play/potential_sight.hpp"

#include <algorithm>

namespace diorama::tools {
namespace {

using Outputs = std::vector<std::pair<std::string, core::Bytes>>;

/// The root comes last, so that it never names a group that is not there yet.
Outputs copy_of(const wow::Layout& layout, Opened& opened, const std::string& root_path) {
    Outputs outputs;
    for (std::size_t i = 0; i < layout.root.groups.size(); ++i) {
        const std::string path = wow::Paths{opened.loader, layout.location}.group(layout.root, i);
        if (std::optional<vfs::File> group =
                opened.loader.read(stage::Loader::Kind::group, path, &layout.location)) {
            outputs.emplace_back(wow::wmo::group_path(root_path, i), std::move(group->bytes));
        }
    }
    outputs.emplace_back(root_path, opened.file.bytes);
    return outputs;
}

} // namespace

Result<Baked> bake_visibility(const Request& request, const std::filesystem::path& output,
                              const Observer& observer) {
    const Result<std::unique_ptr<Opened>> input = open_input(request);
    if (!input) {
        return input.error();
    }
    Opened& opened = **input;
    const Result<wow::Layout> layout = wow::read_layout(opened.file, opened.loader);
    if (!layout) {
        return layout.error();
    }
    std::error_code absent;
    const bool in_place =
        output.empty() || std::filesystem::equivalent(opened.file.name, output, absent);
    if (in_place && !std::filesystem::is_regular_file(opened.file.name, absent)) {
        return core::caller_error("no-output", opened.file.name,
                                  "nothing can be saved beside a file in an archive",
                                  "name a copy with -o");
    }
    const std::string root_path = in_place ? opened.file.name : output.string();
    Outputs outputs = in_place ? Outputs{} : copy_of(*layout, opened, root_path);
    const wow::VisibilityTable table =
        wow::compute_visibility(layout->root, layout->graph, opened.loader.workers());
    outputs.emplace_back(wow::visibility_path(root_path), wow::write_visibility(table));

    std::vector<Diagnostic> warnings = opened.loader.warnings().take();
    std::erase_if(warnings, [&](const Diagnostic& one) {
        return in_place && one.file == outputs.back().first;
    });
    if (const Result<> fit = report(warnings, request.input, observer); !fit) {
        return fit.error();
    }
    Baked baked{.groups = table.groups};
    for (const auto& [path, bytes] : outputs) {
        if (const Result<> written = output::write_file(path, bytes); !written) {
            return written.error();
        }
        baked.outputs.push_back(path);
    }
    const auto seen = std::ranges::count_if(
        std::span{table.entries}.first(table.groups * table.groups),
        [](std::uint8_t entry) { return (entry & wow::VisibilityTable::may_be_seen) != 0; });
    baked.mean_visible =
        static_cast<double>(seen) / static_cast<double>(std::max<std::size_t>(table.groups, 1));
    return baked;
}

} // namespace diorama::tools
