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
    /// The value that it overrides, such as that of a parent def. That may override another in
    /// turn.
    std::shared_ptr<const Arg> hidden;
};

/// An ordered dictionary whose keys compare without case. Copies share their text.
class Args {
public:
    using List = std::vector<std::shared_ptr<const Arg>>;

    Args() = default;
    Args(std::initializer_list<std::pair<std::string, std::string>> pairs);

    /// An existing key keeps its position and its spelling. An empty key is ignored.
    void set(std::string key, std::string value, std::string origin = "set by the program");
    /// The same, but it remembers the value that it overrides.
    void cover(std::string key, std::string value, std::string origin);
    /// Appends a default value. If the key exists, the default is only remembered as overridden.
    void add_default(const std::shared_ptr<const Arg>& arg);

    const List& all() const { return list_; }
    /// Those whose keys start with `prefix` in any case, in order.
    List with_prefix(std::string_view prefix) const;
    /// Null when the key is absent.
    const Arg* find(std::string_view key) const;

    /// The fallback is used only when the key is absent. A number is read up to the first letter
    /// that does not fit, and is zero if there is none. A flag is such a whole number, so "0.5" and
    /// "true" are both false. The text stays valid until its key is set again.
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
