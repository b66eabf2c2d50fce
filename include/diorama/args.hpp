// The keys and values that an entity spawns with, each with where it came from.
#pragma once

#include "diorama/geometry.hpp"

#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace diorama {

struct Arg {
    std::string key;
    std::string value;
    std::string origin; ///< Such as "def/x.def:12", or the rule that made it.
    /// What would have held without it, then what that one hides, and so on.
    std::shared_ptr<const Arg> hidden;
};

/// An ordered dictionary whose keys compare without case. Copies share their text.
class Args {
public:
    using List = std::vector<std::shared_ptr<const Arg>>;

    Args() = default;
    Args(std::initializer_list<std::pair<std::string, std::string>> pairs);

    /// A key that is there keeps its place and its spelling. An empty key is ignored.
    void set(std::string key, std::string value, std::string origin = "set by the program");
    /// The same, and the old value is remembered as hidden.
    void cover(std::string key, std::string value, std::string origin);
    /// Appends a default whose key is absent. Otherwise it is remembered as hidden.
    void add_default(const std::shared_ptr<const Arg>& arg);

    const List& all() const { return list_; }
    /// Those whose keys start with `prefix` in any case, in order.
    List with_prefix(std::string_view prefix) const;
    /// Null when the key is absent.
    const Arg* find(std::string_view key) const;

    /// The fallback is for an absent key only. Numbers are read as far as they go, and what is no
    /// number is zero: so "0.5" and "true" are both false. The text holds until its key is set.
    std::string_view text(std::string_view key, std::string_view fallback = {}) const;
    float number(std::string_view key, float fallback = 0) const;
    int integer(std::string_view key, int fallback = 0) const;
    bool flag(std::string_view key, bool fallback = false) const;
    Vec3 vector(std::string_view key, Vec3 fallback = {}) const;

private:
    struct IgnoringCase {
        bool operator()(std::string_view a, std::string_view b) const;
    };

    void put(Arg arg, bool remember);
    void replace(std::size_t index, Arg arg);

    List list_;
    std::map<std::string_view, std::size_t, IgnoringCase> places_; ///< The keys lie in `list_`.
};

} // namespace diorama
