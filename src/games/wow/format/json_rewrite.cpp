// The `rewrite` of json_edits.hpp. It cuts text that has been validated into members, with the
// white space and comments around each.
#include "games/wow/format/json_edits.hpp"
#include "games/wow/format/json_entries.hpp"

#include <algorithm>
#include <set>

namespace diorama::wow::json {
namespace {

using Json = nlohmann::json;
using Text = std::string_view;

Json parsed(Text text) {
    return Json::parse(text, nullptr, true, true);
}

/// Of the comment, string or single character at the start.
std::size_t token_size(Text text) {
    std::size_t size = 1;
    if (text.starts_with("//")) {
        size = text.find('\n');
    } else if (text.starts_with("/*")) {
        size = std::min(text.find("*/", 2), text.size()) + 2;
    } else if (text.starts_with('"')) {
        while (size < text.size() && text[size] != '"') {
            size += text[size] == '\\' ? 2 : 1;
        }
        ++size;
    }
    return std::min(size, text.size());
}

Text take(Text& text, std::size_t size) {
    const Text taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return taken;
}

/// Comments, and the given kinds of white space.
Text take_trivia(Text& text, Text blanks = " \t\r\n") {
    std::size_t size = 0;
    while (size < text.size() && (text[size] == '/' || blanks.find(text[size]) != Text::npos)) {
        size += token_size(text.substr(size));
    }
    return take(text, size);
}

Text take_value(Text& text) {
    if (text.find_first_of("{[\"") != 0) {
        return take(text, text.find_first_of(",]} \t\r\n/"));
    }
    std::size_t size = 0;
    for (int depth = 0; size < text.size() && (size == 0 || depth > 0);
         size += token_size(text.substr(size))) {
        depth += text[size] == '{' || text[size] == '[' ? 1 : 0;
        depth -= text[size] == '}' || text[size] == ']' ? 1 : 0;
    }
    return take(text, size);
}

/// One member of an object, or entry of a list.
struct Item {
    Text lead;
    Text key;
    Text colon; ///< With all between the key and the value.
    Text value;
    Text gap;   ///< Before the comma.
    Text trail; ///< The comments on the rest of its line.
};

struct Container {
    std::vector<Item> items;
    Text closing; ///< Before the closing bracket.
};

Container split(Text text) {
    const bool is_object = text.starts_with('{');
    Container container;
    text = text.substr(1, text.size() - 2);
    for (Text lead = take_trivia(text);; lead = take_trivia(text)) {
        if (text.empty()) {
            container.closing = lead;
            return container;
        }
        Item& item = container.items.emplace_back(Item{lead});
        if (is_object) {
            item.key = take_value(text);
            Text rest = text;
            take_trivia(rest);
            take(rest, 1);
            take_trivia(rest);
            item.colon = take(text, text.size() - rest.size());
        }
        item.value = take_value(text);
        Text rest = text;
        if (const Text gap = take_trivia(rest); take(rest, 1) == ",") {
            item.gap = gap;
            text = rest;
        }
        rest = text;
        const Text trail = take_trivia(rest, " \t");
        const bool ends_line = rest.empty() || rest.starts_with('\n');
        item.trail = ends_line && trail.find('/') != Text::npos ? take(text, trail.size()) : Text{};
    }
}

/// Puts a container together again. The comments of what is taken out go before what comes next.
class Joiner {
public:
    Joiner(char bracket, int depth)
        : text_{bracket}, line_break_{'\n' + std::string(2 * depth + 2, ' ')} {}

    void keep_comments_of(Text text) {
        while (!text.empty()) {
            if (const Text token = take(text, token_size(text)); token.starts_with('/')) {
                orphans_.push_back(token);
            }
        }
    }

    void remove(const Item& item) {
        for (const Text part : {item.lead, item.colon, item.value, item.gap, item.trail}) {
            keep_comments_of(part);
        }
    }

    void add(const Item& item, Text value) {
        const bool is_first = text_.size() == 1;
        text_ += is_first ? "" : ",";
        lead_with(item.lead.empty() && !is_first ? " " : item.lead);
        text_.append(item.key).append(item.colon).append(value).append(item.gap);
        trail_ = item.trail;
    }

    std::string finish(Text closing, char bracket) {
        lead_with(closing);
        return text_ + bracket;
    }

private:
    /// A comment may run to the end of its line, so a new line must follow one.
    void lead_with(Text lead) {
        const bool after_comment = !trail_.empty() || !orphans_.empty();
        text_ += std::exchange(trail_, {});
        for (const Text comment : std::exchange(orphans_, {})) {
            text_.append(line_break_).append(comment);
        }
        text_.append(after_comment && !lead.starts_with('\n') ? line_break_ : "").append(lead);
    }

    std::string text_;
    std::string line_break_;
    Text trail_; ///< Of the last item. It waits for that one's comma.
    std::vector<Text> orphans_;
};

/// A value as it is in the file, what that means, and what it is to mean, with its spelling.
struct Change {
    Text text;
    const Json& before;
    const Json& after;
    Text spelling;
    int depth = 0;
};

std::string rewrite_object(const Change& change);
std::string rewrite_list(const Change& change);

std::string rewrite_value(const Change& change, Joiner& around) {
    const auto& [text, before, after, spelling, depth] = change;
    if (before == after) {
        return std::string{text};
    }
    if (text.starts_with('{') && before.is_object() && after.is_object()) {
        return rewrite_object(change);
    }
    // Reading may have put a list of plain values in another order.
    if (text.starts_with('[') && before.is_array() && after.is_array() &&
        split(text).items.size() == before.size() &&
        (before.empty() || before[0].is_object() || parsed(text) == before)) {
        return rewrite_list(change);
    }
    around.keep_comments_of(text);
    return std::string{spelling};
}

std::string rewrite_object(const Change& change) {
    const Container old = split(change.text);
    const Container fresh = split(change.spelling);
    const auto key_of = [](const Item& item) { return parsed(item.key).get<std::string>(); };
    Joiner joiner{'{', change.depth};
    std::set<std::string> present;
    for (const Item& item : old.items) {
        const std::string key = *present.insert(key_of(item)).first;
        const Json& before = member_of(change.before, key);
        const Json& after = member_of(change.after, key);
        if (after.is_null() && !before.is_null()) {
            joiner.remove(item);
            continue;
        }
        const auto process = std::ranges::find(fresh.items, key, key_of);
        const Text spelling = process == fresh.items.end() ? Text{} : process->value;
        joiner.add(item,
                   rewrite_value({item.value, before, after, spelling, change.depth + 1}, joiner));
    }
    for (const Item& item : fresh.items) {
        if (const std::string key = key_of(item);
            !present.contains(key) &&
            member_of(change.before, key) != member_of(change.after, key)) {
            joiner.add(item, item.value);
        }
    }
    return joiner.finish(old.closing, '}');
}

std::string rewrite_list(const Change& change) {
    const Container old = split(change.text);
    const Container fresh = split(change.spelling);
    const std::vector<std::optional<std::size_t>> origins = origins_of(change.after, change.before);
    const std::set<std::optional<std::size_t>> kept{origins.begin(), origins.end()};
    Joiner joiner{'[', change.depth};
    std::size_t passed = 0;
    const auto pass_to = [&](std::size_t end) {
        for (; passed < end; ++passed) {
            if (!kept.contains(passed)) {
                joiner.remove(old.items[passed]);
            }
        }
    };
    if (old.items.empty()) {
        joiner.keep_comments_of(old.closing);
    }
    for (std::size_t i = 0; i < origins.size(); ++i) {
        const Text spelling = fresh.items[i].value;
        if (const std::optional<std::size_t> origin = origins[i]) {
            pass_to(*origin);
            const Item& item = old.items[*origin];
            joiner.add(item, rewrite_value({item.value, change.before[*origin], change.after[i],
                                            spelling, change.depth + 1},
                                           joiner));
        } else {
            // A value that took another's place takes its comments too.
            pass_to(passed < old.items.size() && !kept.contains(passed) ? passed + 1 : passed);
            joiner.add(fresh.items[i], spelling);
        }
    }
    pass_to(old.items.size());
    return joiner.finish(old.items.empty() ? fresh.closing : old.closing, ']');
}

} // namespace

std::string rewrite(Text text, Text before, Text after) {
    std::string result{take_trivia(text)};
    const Text root = take_value(text);
    Text spelling = after;
    result += rewrite_object({root, parsed(before), parsed(after), take_value(spelling)});
    return result.append(text);
}

} // namespace diorama::wow::json
