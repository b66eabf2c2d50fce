#include "games/warcraft/format/mdl_lexer.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace diorama::warcraft::mdx {
namespace {

using Kind = Token::Kind;

/// Text pasted from a web page is indented with these, in UTF-8 or in Windows-1252.
bool is_no_break_space(char c) {
    return c == '\xC2' || c == '\xA0';
}

bool is_space(char c) {
    return static_cast<unsigned char>(c) <= ' ' || c == ',' || is_no_break_space(c);
}

bool ends_word(char c) {
    return is_space(c) || c == '{' || c == '}' || c == ':' || c == '"' || c == '<' || c == '/';
}

bool starts_number(char c) {
    return (c >= '0' && c <= '9') || c == '-' || c == '+' || c == '.';
}

} // namespace

bool Token::is(std::string_view keyword) const {
    return kind == Kind::word && text.size() == keyword.size() &&
           core::equal_ignoring_case(text, keyword);
}

Token Lexer::take() {
    const Token taken = token_;
    token_.follows_comma = false;
    skip_space();
    token_.line = line_;
    scan();
    return taken;
}

bool Lexer::accept(Kind kind) {
    const bool found = at(kind);
    if (found) {
        take();
    }
    return found;
}

void Lexer::skip_space() {
    while (!rest_.empty()) {
        if (is_space(rest_[0])) {
            token_.follows_comma = token_.follows_comma || rest_[0] == ',';
            line_ += rest_[0] == '\n' ? 1 : 0;
            rest_.remove_prefix(1);
        } else if (rest_.starts_with("//")) {
            rest_.remove_prefix(std::min(rest_.find('\n'), rest_.size()));
        } else if (rest_.starts_with("/*") && rest_.find("*/", 2) != std::string_view::npos) {
            skip_lines(rest_.find("*/", 2) + 2);
        } else {
            return;
        }
    }
}

void Lexer::scan() {
    if (rest_.empty()) {
        cut(Kind::end, 0);
    } else if (rest_[0] == '{') {
        cut(Kind::open, 1);
    } else if (rest_[0] == '}') {
        cut(Kind::close, 1);
    } else if (rest_[0] == ':') {
        cut(Kind::colon, 1);
    } else if (rest_[0] == '"') {
        scan_string();
    } else if (rest_.starts_with("<=")) {
        cut(Kind::arrow, 2);
    } else if (rest_.starts_with("/*")) {
        cut(Kind::unclosed_comment, rest_.size());
    } else {
        const auto length = std::find_if(rest_.begin() + 1, rest_.end(), ends_word) - rest_.begin();
        cut(starts_number(rest_[0]) ? Kind::number : Kind::word, length);
    }
}

/// A string may span lines, but one that also holds a brace has lost its closing quote.
void Lexer::scan_string() {
    constexpr std::size_t none = std::string_view::npos;
    const std::size_t end = rest_.find('"', 1);
    const std::string_view text = rest_.substr(1, end - 1);
    if (end == none || (text.find('\n') != none && text.find_first_of("{}") != none)) {
        cut(Kind::unclosed_string, std::min(rest_.find('\n'), rest_.size()));
        return;
    }
    token_.kind = Kind::string;
    token_.text = text;
    skip_lines(end + 1);
}

void Lexer::cut(Kind kind, std::size_t length) {
    token_.kind = kind;
    token_.text = rest_.substr(0, length);
    rest_.remove_prefix(length);
}

void Lexer::skip_lines(std::size_t length) {
    line_ += static_cast<int>(std::ranges::count(rest_.substr(0, length), '\n'));
    rest_.remove_prefix(length);
}

} // namespace diorama::warcraft::mdx
