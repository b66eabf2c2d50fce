#include "diorama/args.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace diorama {
namespace {

/// A deep chain of parents must not make every key long.
constexpr std::size_t most_hidden = 16;

/// The chain `first`, then the chain `rest` without what is in the first already.
std::shared_ptr<const Arg> joined(const Arg* first, const Arg* rest) {
    std::vector<const Arg*> chain;
    for (const Arg* arg : {first, rest}) {
        for (; arg != nullptr && chain.size() < most_hidden; arg = arg->hidden.get()) {
            if (std::ranges::none_of(chain, [&](const Arg* kept) {
                    return kept->origin == arg->origin && kept->value == arg->value;
                })) {
                chain.push_back(arg);
            }
        }
    }
    std::shared_ptr<const Arg> head;
    for (; !chain.empty(); chain.pop_back()) {
        const Arg& last = *chain.back();
        head = std::make_shared<Arg>(Arg{last.key, last.value, last.origin, head});
    }
    return head;
}

} // namespace

bool Args::IgnoringCase::operator()(std::string_view a, std::string_view b) const {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    return a.size() != b.size() ? a.size() < b.size()
                                : std::ranges::lexicographical_compare(a, b, {}, lower, lower);
}

Args::Args(std::initializer_list<std::pair<std::string, std::string>> pairs) {
    for (const auto& [key, value] : pairs) {
        set(key, value);
    }
}

void Args::replace(std::size_t index, Arg arg) {
    auto place = places_.extract(list_[index]->key);
    list_[index] = std::make_shared<Arg>(std::move(arg));
    place.key() = list_[index]->key;
    places_.insert(std::move(place));
}

void Args::put(Arg arg, bool remember) {
    const auto found = places_.find(arg.key);
    if (found == places_.end()) {
        add_default(std::make_shared<Arg>(std::move(arg)));
        return;
    }
    const Arg& old = *list_[found->second];
    arg.key = old.key;
    arg.hidden = remember ? joined(&old, nullptr) : nullptr;
    replace(found->second, std::move(arg));
}

void Args::set(std::string key, std::string value, std::string origin) {
    put({std::move(key), std::move(value), std::move(origin)}, false);
}

void Args::cover(std::string key, std::string value, std::string origin) {
    put({std::move(key), std::move(value), std::move(origin)}, true);
}

void Args::add_default(const std::shared_ptr<const Arg>& arg) {
    if (arg->key.empty()) {
        return;
    }
    if (const auto [place, is_new] = places_.emplace(arg->key, list_.size()); is_new) {
        list_.push_back(arg);
    } else if (const std::shared_ptr<const Arg> own = list_[place->second]; own != arg) {
        replace(place->second, *joined(own.get(), arg.get()));
    }
}

Args::List Args::with_prefix(std::string_view prefix) const {
    List found;
    std::ranges::copy_if(list_, std::back_inserter(found), [&](const auto& arg) {
        return core::starts_ignoring_case(arg->key, prefix);
    });
    return found;
}

const Arg* Args::find(std::string_view key) const {
    const auto found = places_.find(key);
    return found == places_.end() ? nullptr : list_[found->second].get();
}

std::string_view Args::text(std::string_view key, std::string_view fallback) const {
    const Arg* arg = find(key);
    return arg ? arg->value : fallback;
}

float Args::number(std::string_view key, float fallback) const {
    if (const Arg* arg = find(key)) {
        fallback = 0;
        core::read_floats(arg->value, {&fallback, 1});
    }
    return fallback;
}

int Args::integer(std::string_view key, int fallback) const {
    if (const Arg* arg = find(key)) {
        const std::string_view digits = core::trim(arg->value);
        fallback = 0;
        std::from_chars(digits.data() + (digits.starts_with('+') ? 1 : 0),
                        digits.data() + digits.size(), fallback);
    }
    return fallback;
}

bool Args::flag(std::string_view key, bool fallback) const {
    return integer(key, fallback ? 1 : 0) != 0;
}

Vec3 Args::vector(std::string_view key, Vec3 fallback) const {
    const Arg* arg = find(key);
    if (arg == nullptr) {
        return fallback;
    }
    std::array<float, 3> numbers{};
    core::read_floats(arg->value, numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

} // namespace diorama
