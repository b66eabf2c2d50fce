#include "asset/game.hpp"

#include <algorithm>

namespace diorama::asset {
namespace {

template <class T>
const T* first_with(const std::vector<T>& list, std::string_view key, auto field) {
    const auto found = std::ranges::find(list, key, field);
    return found == list.end() ? nullptr : &*found;
}

void append(auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
}

} // namespace

Games::Games(std::vector<Game> games) : games_{std::move(games)} {
    std::vector<vfs::GameLayout> layouts;
    std::vector<vfs::Extension> extensions;
    for (const Game& game : games_) {
        layouts.push_back(game.layout);
        append(formats_, game.formats);
        append(variants_, game.variants);
        append(codes_, game.codes);
        append(warning_rules_, game.warning_rules);
        append(part_kinds_, game.part_kinds);
    }
    std::ranges::stable_sort(formats_, {}, &Format::is_guessed);
    for (const Format& format : formats_) {
        append(extensions, format.extensions);
    }
    conventions_ = {std::move(layouts), std::move(extensions)};
}

const Format* Games::format_of(core::ByteView bytes) const {
    const auto found =
        std::ranges::find_if(formats_, [&](const Format& format) { return format.sniff(bytes); });
    return found == formats_.end() ? nullptr : &*found;
}

const Variant* Games::variant(std::string_view name) const {
    const auto* found = first_with(variants_, name, &Variant::name);
    return found ? *found : nullptr;
}

const FindingCode* Games::code(std::string_view code) const {
    return first_with(codes_, code, &FindingCode::code);
}

const WarningRule* Games::warning_rule(std::string_view code) const {
    return first_with(warning_rules_, code, &WarningRule::code);
}

PartKind Games::part_kind(std::string_view name) const {
    const PartKind* known = first_with(part_kinds_, name, &PartKind::name);
    return known ? *known : PartKind{name, name, name};
}

} // namespace diorama::asset
