#include "model/import/idtech/words.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::importing::idtech {

bool Words::is_blank(char c) const {
    return static_cast<std::uint8_t>(c) <= ' ' || (dialect_ == Dialect::ase && c == ':');
}

bool Words::is_bracket(char c) const {
    return c == '{' || c == '}' || (dialect_ == Dialect::md5 && (c == '(' || c == ')'));
}

/// The length of the blank or the comment that comes next.
std::size_t Words::blanks_ahead() const {
    if (dialect_ == Dialect::md5 && rest_.starts_with("//")) {
        return std::min(rest_.find('\n'), rest_.size());
    }
    if (dialect_ == Dialect::md5 && rest_.starts_with("/*")) {
        return std::min(rest_.find("*/", 2), rest_.size() - 2) + 2;
    }
    return !rest_.empty() && is_blank(rest_.front()) ? 1 : 0;
}

bool Words::at_end() {
    while (const std::size_t length = blanks_ahead()) {
        line_ahead_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
        rest_.remove_prefix(length);
    }
    return rest_.empty();
}

std::string_view Words::peek() {
    if (at_end()) {
        return {};
    }
    if (rest_.front() == '"') {
        const std::size_t end = std::min(rest_.find_first_of("\"\n", 1), rest_.size());
        return rest_.substr(0, rest_.substr(end).starts_with('"') ? end + 1 : end);
    }
    const auto ends_word = [&](char c) { return is_blank(c) || is_bracket(c) || c == '"'; };
    const auto length = std::ranges::find_if(rest_, ends_word) - rest_.begin();
    return rest_.substr(0, std::max<std::size_t>(length, 1));
}

std::string_view Words::next() {
    const std::string_view word = peek();
    rest_.remove_prefix(word.size());
    line_ = word.empty() ? line_ : line_ahead_;
    return word;
}

bool Words::accept(std::string_view word) {
    return core::equal_ignoring_case(peek(), word) && !next().empty();
}

void Words::expect(std::string_view word) {
    if (!accept(word)) {
        fail_expecting(fmt::format("'{}'", word), next());
    }
}

std::string_view Words::text() {
    std::string_view word = next();
    if (word.starts_with('"')) {
        word.remove_prefix(1);
        word.remove_suffix(word.ends_with('"') ? 1 : 0);
    } else if (word.empty() || is_bracket(word.front())) {
        fail_expecting("a name", word);
    }
    return word;
}

float Words::number() {
    const std::string_view word = next();
    std::optional<float> value = core::parse_number<float>(word);
    if (!value) {
        // 3ds Max writes numbers as the user's Windows does.
        std::string spelled{word};
        std::ranges::replace(spelled, ',', '.');
        value = spelled.find("1.#") <= 1 ? 0 : core::parse_number<float>(spelled);
    }
    if (!value) {
        fail_expecting("a number", word);
    }
    return value && std::isfinite(*value) ? *value : 0;
}

glm::vec3 Words::vector() {
    return {number(), number(), number()};
}

int Words::integer() {
    const std::string_view word = next();
    const std::optional<int> value = core::parse_number<int>(word);
    if (!value) {
        fail_expecting("a whole number", word);
    }
    return value.value_or(0);
}

std::uint32_t Words::index() {
    const int value = integer();
    if (value < 0) {
        fail(fmt::format("a count or an index is {}, which is below zero", value));
    }
    return static_cast<std::uint32_t>(std::max(value, 0));
}

void Words::fail(std::string message) {
    if (!error_) {
        error_ = core::error("mesh-damaged", {.file = file_, .line = line_}, std::move(message));
    }
    rest_ = {};
}

void Words::fail_expecting(std::string_view wanted, std::string_view found) {
    constexpr std::size_t most_shown = 40;
    fail(found.empty() ? fmt::format("the file ends where {} should be", wanted)
                       : fmt::format("'{}' stands where {} should be",
                                     core::printable(found.substr(0, most_shown)), wanted));
}

} // namespace diorama::importing::idtech
