#include "batch_command.hpp"

#include "core/diagnostics.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

namespace diorama::cli {
namespace {

Json json_of(const batch::Tally& tally) {
    return {{"rendered", tally.rendered}, {"kept", tally.kept}, {"failed", tally.failed}};
}

std::string text_of(const batch::Tally& tally) {
    return fmt::format("{} rendered, {} done before, {} failed", tally.rendered, tally.kept,
                       tally.failed);
}

} // namespace

void add_batch_options(const Group& group, Arguments& arguments) {
    batch::BatchOptions& options = arguments.batch;
    group.option("--list", "FILE", "Further paths, one a line; may be repeated",
                 [&options](const std::string& file) {
                     if (!file.empty()) {
                         options.lists.push_back(file);
                     }
                     return true;
                 });
    group.option("--format", "png|jpg|webp|gif|mp4|webm|wav|glb", "What to make (default: png)",
                 [&options](const std::string& text) {
                     options.format = core::lower_case(text.substr(text.starts_with('.') ? 1 : 0));
                     return !text.empty();
                 });
    group.flag("--each-sequence", "A folder for each model, with an output for each sequence",
               options.each_sequence);
    group.sets("--no-textures", "Pass over the textures and icons in folders and archives",
               options.textures, false);
    CLI::Option* viewer =
        group.flag("--viewer", "Publish each model and the files it needs, to play on its page",
                   options.viewer);
    needs(group.text("--viewer-files", "DIR", "The web player: the unpacked npm package",
                     options.viewer_files),
          viewer);
    excludes(group.sets("--isolate", "Each subfolder uses only its own files and --data (default)",
                        options.isolate, true),
             group.sets("--no-isolate", "Subfolders share the files of the folder that is named",
                        options.isolate, false));
    group.number("--timeout", "S", "Seconds for one output (default: 120)", options.timeout_s, 1e-3,
                 1e9);
    group.number("--memory", "MB", "For one worker (default: 4096)", options.memory_mb,
                 std::size_t{1}, std::size_t{1} << 40);
    group.option("--shard", "K/N", "Do the Kth of N equal shares, counted from 0 or from 1",
                 [&options](const std::string& text) {
                     const std::vector<std::string_view> parts = core::split(text, "/");
                     const auto shard = parts.size() == 2
                                            ? core::parse_number<std::uint32_t>(parts[0])
                                            : std::nullopt;
                     options.shards =
                         shard ? core::parse_number<std::uint32_t>(parts[1]).value_or(0) : 0;
                     options.shard = options.shards > 0 ? *shard % options.shards : 0;
                     return options.shards > 0 && *shard <= options.shards;
                 });
}

Result<> run_batch(const Arguments& arguments, Console& console) {
    if (arguments.is_worker) {
        return batch::serve(arguments.request, arguments.batch);
    }
    if (arguments.batch.paths.empty() && arguments.batch.lists.empty()) {
        return core::caller_error("usage", {}, "there is nothing to do",
                                  "name a PATH, or pass --list FILE");
    }
    const Result<batch::Batched> batched =
        batch::run(arguments.request, arguments.batch, core::path_of(arguments.output),
                   arguments.words, console.observer(Console::Progress::files));
    DIORAMA_TRY(batched);
    console.found_faults = batched->assets.failed > 0;
    for (const std::string& asset : batched->lacking) {
        console.note_lack(asset);
    }
    if (arguments.json) {
        Json result = json_of(batched->assets);
        result["textures"] = json_of(batched->textures);
        inspect::add_skipped(batched->skipped, result);
        return Console::print(core::to_line(result));
    }
    const auto& [rendered, kept, failed] = batched->textures;
    return arguments.quiet
               ? Result<>{}
               : Console::print(core::printable(fmt::format(
                     "{}: {}{}{}", core::text_of(core::path_of(arguments.output) / "index.html"),
                     text_of(batched->assets),
                     batched->skipped.empty()
                         ? ""
                         : fmt::format(", {} skipped", batched->skipped.size()),
                     rendered + kept + failed == 0
                         ? ""
                         : "; of textures, " + text_of(batched->textures))));
}

} // namespace diorama::cli
