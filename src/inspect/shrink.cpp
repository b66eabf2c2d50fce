#include "diorama/shrink.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "diorama/check.hpp"
#include "inspect/confirm.hpp"
#include "inspect/whole_map.hpp"
#include "output/file.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama {
namespace {

using inspect::WholeMap;
using vfs::MpqItem;

class Shrinker {
public:
    Shrinker(WholeMap map, vfs::FileSystem layers, int threads)
        : map_{std::move(map)}, layers_{std::move(layers)}, workers_{threads} {
        layers_.mount(map_.layer);
        shrunk_.size_before = map_.size;
    }

    void drop_unused(const Checked& checked) {
        std::set<std::string> unused;
        for (const Finding& finding : checked.findings) {
            if (finding.code->code == "import-unused") {
                unused.insert(finding.file);
            }
        }
        std::ranges::copy_if(
            checked.notes, std::back_inserter(shrunk_.notes),
            [](const std::string& note) { return note.ends_with("is called unused."); });
        Shrunk::Step& step = shrunk_.steps.emplace_back(Shrunk::Step{"unused"});
        std::erase_if(map_.contents.items, [&](const MpqItem& item) {
            const bool is_unused = unused.contains(map_.name_of(item));
            if (is_unused) {
                count(item, item.stored_size, step);
            }
            return is_unused;
        });
    }

    /// Of the members of one format. What is meant to change nothing is confirmed to.
    Result<> reduce(std::string name, std::string_view signature, float error) {
        map_.pack(workers_);
        Shrunk::Step& step = shrunk_.steps.emplace_back(Shrunk::Step{std::move(name)});
        for (MpqItem& item : map_.contents.items) {
            if (!core::as_text(item.bytes).starts_with(signature)) {
                continue;
            }
            const vfs::File before{
                {map_.layer, label_of(item)}, label_of(item), item.bytes, map_.code_page};
            vfs::File after = before;
            asset::Loader loader{layers_, api::games(), {.threads = 1}};
            const auto document = loader.open(before);
            after.bytes = document ? (*document)->reduce(error) : core::Bytes{};
            core::Bytes packed = vfs::mpq_pack(after.bytes);
            if (after.bytes.empty() || packed.size() >= item.packed.size()) {
                continue;
            }
            const Result<bool> is_alike =
                error > 0 ? true : confirmer_.plays_alike(before, after, layers_);
            DIORAMA_TRY(is_alike);
            if (*is_alike) {
                count(item, item.packed.size() - packed.size(), step);
                item.bytes = std::move(after.bytes);
                item.packed = std::move(packed);
            } else {
                shrunk_.notes.push_back(
                    label_of(item) +
                    " keeps its idle keys, since it would have played otherwise without them.");
            }
        }
        return {};
    }

    Result<Shrunk> write(const output::Target& target) {
        Result<core::Bytes> bytes = map_.write(workers_);
        Shrunk::Step duplicates{"duplicates"};
        for (std::set<std::string_view> seen; const MpqItem& item : map_.contents.items) {
            if (!item.packed.empty() && !seen.insert(core::as_text(item.packed)).second) {
                count(item, item.packed.size(), duplicates);
            }
        }
        shrunk_.steps.push_back(std::move(duplicates));
        if (map_.archive && bytes->size() >= map_.size) {
            bytes = map_.archive->read_all(layers_.limits());
            DIORAMA_TRY(bytes);
            shrunk_ = {.size_before = map_.size,
                       .notes = {"It cannot be made smaller, so it was copied as it is."}};
        }
        shrunk_.size_after = bytes->size();
        std::int64_t rest = static_cast<std::int64_t>(map_.size) - std::ssize(*bytes);
        std::ranges::for_each(shrunk_.steps, [&](const Shrunk::Step& step) { rest -= step.saved; });
        shrunk_.steps.push_back({"compression", rest});
        DIORAMA_TRY(output::write_file(target, *bytes));
        return shrunk_;
    }

private:
    std::string label_of(const MpqItem& item) const {
        return item.name.empty() ? fmt::format("(nameless {:016x})", item.checks)
                                 : map_.code_page.to_utf8(item.name);
    }

    void count(const MpqItem& item, std::uint64_t saved, Shrunk::Step& step) const {
        step.saved += static_cast<std::int64_t>(saved);
        step.files.push_back(label_of(item));
    }

    WholeMap map_;
    vfs::FileSystem layers_;
    core::Workers workers_;
    inspect::Confirmer confirmer_;
    Shrunk shrunk_;
};

} // namespace

Result<Shrunk> shrink_map(const Request& request, const std::filesystem::path& output,
                          const ShrinkOptions& options) {
    if (!inspect::is_map_name(output)) {
        return core::caller_error("unknown-output", core::text_of(output),
                                  "the extension is not that of a map", "use .w3x or .w3m");
    }
    std::string path;
    const Result<Files> data = api::mount_data(request.input, path);
    DIORAMA_TRY(data);
    Result<WholeMap> map = WholeMap::read(path, data->system());
    DIORAMA_TRY(map);
    const output::Gate gate{data->system()};
    DIORAMA_TRY(gate.admit(output));

    Shrinker shrinker{*std::move(map), data->system(), request.play.stage.threads};
    if (!options.keep_unused) {
        const Result<Checked> checked = check_files(
            request.input, {.paths = {request.input.file}, .mentions = options.mentions});
        DIORAMA_TRY(checked);
        shrinker.drop_unused(*checked);
    }
    DIORAMA_TRY(shrinker.reduce("idle-keys", "MDLX", 0));
    DIORAMA_TRY(options.key_error > 0 ? shrinker.reduce("keys", "MDLX", options.key_error)
                                      : Result<>{});
    DIORAMA_TRY(options.texture_error > 0
                    ? shrinker.reduce("textures", "BLP1", options.texture_error)
                    : Result<>{});
    return shrinker.write({output, gate});
}

} // namespace diorama
