#include "asset/names.hpp"

#include "asset/loader.hpp"
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::asset {
namespace {

std::optional<std::size_t> find_name(std::span<const std::string> names, std::string_view wanted) {
    if (const auto index = core::parse_number<std::size_t>(wanted);
        index && *index < names.size()) {
        return index;
    }
    const std::vector<std::string> wanted_words = words_of(wanted);
    std::optional<std::size_t> best;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (vfs::fold(core::trim(names[i])) == vfs::fold(wanted)) {
            return i;
        }
        const std::vector<std::string> words = words_of(names[i]);
        if (!wanted_words.empty() && words.size() < fewest &&
            std::ranges::includes(words, wanted_words)) {
            best = i;
            fewest = words.size();
        }
    }
    return best;
}

Result<> dress(const Asset& asset, const Appearance& appearance, Loader& loader, Setup& setup) {
    const std::string& file = asset.info().file;
    for (const std::string& path : appearance.skins) {
        Result<std::shared_ptr<const Texture>> skin = loader.named_texture(path);
        DIORAMA_TRY(skin);
        if (setup.skins.size() < asset.skin_slots()) {
            setup.skins.push_back(*std::move(skin));
            continue;
        }
        loader.warnings().add(core::warning("skin-not-used", {file},
                                            fmt::format("it has no {}texture for {} to replace",
                                                        asset.skin_slots() == 0 ? "" : "further ",
                                                        core::to_utf8(path))));
    }
    asset.report_skins(setup, loader.warnings());

    const std::span<const std::uint16_t> ids = asset.geoset_ids();
    for (const std::uint16_t id : appearance.geosets) {
        // The first two variants of a group often stand for wearing nothing.
        const auto next = std::ranges::lower_bound(ids, id);
        if (next == ids.end() || (*next != id && (*next / 100 != id / 100 || id % 100 > 1))) {
            loader.warnings().add(
                core::warning("no-such-geoset", {file}, fmt::format("it has no geoset {}", id),
                              ids.empty() ? "" : fmt::format("it has {}", fmt::join(ids, ", "))));
            continue;
        }
        setup.geosets.push_back(id);
    }
    return {};
}

} // namespace

std::vector<std::string> words_of(std::string_view name) {
    std::vector<std::string> words;
    for (const std::string_view word : core::split(name, " \t-_,0123456789")) {
        if (!core::equal_ignoring_case(word, "ref")) {
            words.push_back(vfs::fold(word));
        }
    }
    std::ranges::sort(words);
    return words;
}

Result<std::size_t> choose(std::span<const std::string> names, std::string_view wanted,
                           std::string_view what, std::string_view file) {
    if (const std::optional<std::size_t> found = find_name(names, core::trim(wanted))) {
        return *found;
    }
    std::string choices;
    constexpr std::size_t most_listed = 60;
    for (std::size_t i = 0; i < std::min(names.size(), most_listed); ++i) {
        choices +=
            fmt::format("{} {} \"{}\"", i == 0 ? "it has these:" : ",", i, core::trim(names[i]));
    }
    choices += names.size() > most_listed ? " and more, which `diorama info` lists" : "";
    return core::caller_error(fmt::format("no-such-{}", what), file,
                              fmt::format("the model has no {} \"{}\"", what, wanted),
                              names.empty() ? "it has none at all" : choices);
}

Result<Playback> choose_playback(const ModelInfo& model, const PlayOptions& options,
                                 std::optional<std::size_t> typical) {
    Playback playback{.offset = std::max(options.offset, Time{}), .cross_fade = options.cross_fade};
    if (options.sequence.empty()) {
        if (!model.showcase.empty()) {
            playback.sequence = typical.value_or(model.showcase.front());
        }
    } else if (!core::equal_ignoring_case(options.sequence, "none")) {
        std::vector<std::string> names(model.sequences.size());
        std::ranges::transform(model.sequences, names.begin(), &Sequence::name);
        const Result<std::size_t> chosen = choose(names, options.sequence, "sequence", model.file);
        DIORAMA_TRY(chosen);
        playback.sequence = *chosen;
    }
    playback.loop =
        playback.sequence && options.loop.value_or(model.sequences[*playback.sequence].loops);
    return playback;
}

Result<Setup> choose_setup(const Asset& asset, const Variants& variants,
                           const Appearance& appearance, Loader& loader) {
    Setup setup;
    DIORAMA_TRY(dress(asset, appearance, loader, setup));
    for (const auto& [name, wanted] : variants) {
        if (wanted.empty()) {
            continue;
        }
        const Variant* variant = loader.games().variant(name);
        if (variant == nullptr) {
            return core::caller_error("no-such-variant", asset.info().file,
                                      fmt::format("no game has a variant called \"{}\"", name));
        }
        if (variant->may_be_none && core::equal_ignoring_case(wanted, "none")) {
            setup.choices.emplace(variant, std::nullopt);
            continue;
        }
        const Result<std::size_t> index =
            choose(asset.choices(*variant), wanted, variant->noun, asset.info().file);
        DIORAMA_TRY(index);
        setup.choices.emplace(variant, *index);
    }
    return setup;
}

} // namespace diorama::asset
