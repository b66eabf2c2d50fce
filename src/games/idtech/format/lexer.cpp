#include "games/idtech/format/lexer.hpp"

#include "core/diagnostics.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace diorama::idtech {
namespace {

constexpr auto long_punctuation = std::to_array<std::string_view>(
    {">>=", "<<=", "...", "##", "&&", "||", ">=", "<=", "==", "!=", "*=", "/=", "%=",
     "+=",  "-=",  "++",  "--", "&=", "|=", "^=", ">>", "<<", "->", "::", ".*"});

bool is_among(char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
}

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

bool starts_path(char c) {
    return c == '/' || c == '\\' || c == '.';
}

bool is_blank(char c) {
    // To the games, every byte past ASCII is blank.
    return static_cast<signed char>(c) <= ' ';
}

std::string quoted(const Token& token) {
    return token.kind == Token::Kind::end ? "the end of the file"
                                          : fmt::format("\"{}\"", core::to_utf8(token.text));
}

} // namespace

Lexer::Lexer(std::string_view text, std::string_view file, Dialect dialect, int first_line)
    : text_{text.substr(0, text.find('\0'))}, file_{file}, dialect_{dialect}, line_{first_line} {}

char Lexer::at(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
}

void Lexer::skip(std::size_t count) {
    for (; count > 0 && at_ < text_.size(); --count) {
        if (text_[at_++] == '\n') {
            ++line_;
            line_start_ = at_;
        }
    }
}

void Lexer::fail(const Token& at, std::string_view message, std::string advice) {
    if (!error_) {
        error_ = core::error("syntax", {.file = file_, .line = at.line}, std::string{message},
                             std::move(advice));
        error_->column = at.column;
    }
}

/// Answers whether it passed a line break.
bool Lexer::skip_blanks() {
    const int line = line_;
    while (at_ < text_.size()) {
        if (is_blank(at())) {
            skip(1);
        } else if (at() == '/' && at(1) == '/') {
            skip(text_.find('\n', at_) - at_);
        } else if (at() == '/' && at(1) == '*') {
            skip(text_.find("*/", at_ + 1) - at_);
            skip(2);
        } else {
            break;
        }
    }
    return line_ != line;
}

Token Lexer::next() {
    Token token;
    token.starts_line = skip_blanks();
    token.line = line_;
    token.column = static_cast<int>(at_ - line_start_) + 1;
    token.offset = at_;
    if (error_ || at_ == text_.size()) {
        return token;
    }
    if (at() == '"' || at() == '\'') {
        read_quoted(token);
    } else if (is_digit(at()) || (at() == '.' && is_digit(at(1)))) {
        read_number(token);
    } else if (is_letter(at()) || (dialect_ != Dialect::script && starts_path(at()))) {
        read_name(token);
    } else {
        read_punctuation(token);
    }
    if (error_) {
        token.kind = Token::Kind::end;
        token.text.clear();
    }
    return token;
}

Token Lexer::next_word() {
    Token token = next();
    if (token.kind == Token::Kind::name || token.kind == Token::Kind::number) {
        const std::size_t end = at_;
        while (!is_blank(at()) && !is_among(at(), "{}(),\"")) {
            ++at_;
        }
        if (at_ != end) {
            token.kind = Token::Kind::name;
            token.text = text_.substr(token.offset, at_ - token.offset);
        }
    }
    return token;
}

float Lexer::next_float() {
    const bool negative = accept("-");
    const Token token = next();
    if (token.kind != Token::Kind::number || token.number > std::numeric_limits<float>::max()) {
        fail(token, fmt::format("a number belongs here, not {}", quoted(token)));
        return 0;
    }
    return static_cast<float>(negative ? -token.number : token.number);
}

void Lexer::expect(std::string_view word) {
    if (const Token token = next(); !token.is(word)) {
        fail(token, fmt::format("\"{}\" belongs here, not {}", word, quoted(token)));
    }
}

bool Lexer::accept(std::string_view word) {
    Lexer ahead = *this;
    ahead.skip_blanks();
    if (ahead.at() != word.front() || !ahead.next().is(word)) {
        return false;
    }
    skip(ahead.at_ - at_);
    return true;
}

bool Lexer::skip_block() {
    for (std::size_t depth = 1; depth > 0;) {
        skip_blanks();
        if (is_letter(at())) {
            skip_name(); // Most of any file, so it is not copied.
            continue;
        }
        const Token token = next();
        if (token.kind == Token::Kind::end) {
            return false;
        }
        depth += token.is("{") ? 1 : 0;
        depth -= token.is("}") ? 1 : 0;
    }
    return true;
}

char Lexer::read_escape(const Token& token) {
    constexpr std::string_view written = "\\nrtvbfa'\"?";
    constexpr std::string_view meant = "\\\n\r\t\v\b\f\a'\"?";
    if (is_among(at(), written)) {
        return meant[written.find(text_[at_++])];
    }
    const bool hex = at() == 'x';
    const char* first = text_.data() + at_ + (hex ? 1 : 0);
    unsigned code = UINT8_MAX;
    const char* end = std::from_chars(first, text_.data() + text_.size(), code, hex ? 16 : 10).ptr;
    if (end == first) {
        fail(token, "this string has an unknown escape", "write \\\\ for a backslash");
    }
    at_ = end - text_.data();
    return static_cast<char>(std::min<unsigned>(code, UINT8_MAX));
}

bool Lexer::joins_next_string() {
    if (dialect_ != Dialect::decl && dialect_ != Dialect::escaped_decl) {
        return false;
    }
    Lexer ahead = *this;
    ahead.skip_blanks();
    if (ahead.at() != '\\') {
        return false;
    }
    ahead.skip(1);
    ahead.skip_blanks();
    if (ahead.at() != '"') {
        return false;
    }
    *this = ahead;
    return true;
}

void Lexer::read_quoted(Token& token) {
    const char quote = at();
    const bool escapes = dialect_ == Dialect::script || dialect_ == Dialect::escaped_decl;
    token.kind = quote == '"' ? Token::Kind::string : Token::Kind::literal;
    do {
        for (++at_; at() != quote;) {
            if (at() == '\n' || at() == '\0') {
                fail(token, "this quote is not closed on its line");
                return;
            }
            if (escapes && at() == '\\') {
                ++at_;
                token.text += read_escape(token);
                continue;
            }
            const std::size_t first = at_++;
            while (at() != quote && at() != '\\' && at() != '\n' && at() != '\0') {
                ++at_;
            }
            token.text += text_.substr(first, at_ - first);
        }
        ++at_;
    } while (quote == '"' && joins_next_string());
}

void Lexer::read_number(Token& token) {
    token.kind = Token::Kind::number;
    const char* const end = text_.data() + text_.size();
    const auto read_whole = [&](std::size_t prefix, int base) {
        std::uint64_t whole = UINT64_MAX;
        at_ = std::from_chars(text_.data() + at_ + prefix, end, whole, base).ptr - text_.data();
        token.number = static_cast<double>(whole);
    };
    std::string_view suffixes = "lLuU";
    if (at() == '0' && is_among(at(1), "xXbB")) {
        read_whole(2, is_among(at(1), "xX") ? 16 : 2);
    } else if (at() == '0' && is_digit(at(1))) {
        read_whole(0, 8);
    } else {
        const std::size_t mantissa = text_.find_first_not_of("0123456789.", at_);
        const bool has_exponent = mantissa < text_.size() && text_[mantissa] == 'e';
        const auto [last, failure] =
            core::from_chars(text_.data() + at_, end, token.number, has_exponent);
        const std::string_view digits{text_.data() + at_, last};
        at_ += digits.size();
        if (failure != std::errc{}) {
            token.number = std::numeric_limits<double>::max();
        }
        if (is_among('.', digits) || is_among('e', digits)) {
            suffixes = "fFlL";
            if (at() == '.' || at() == '#') {
                fail(token, "this is not a number");
            }
        }
    }
    token.text = text_.substr(token.offset, at_ - token.offset);
    for (int i = 0; i < 2 && is_among(at(), suffixes); ++i) {
        ++at_;
    }
}

void Lexer::skip_name() {
    while (is_letter(at()) || is_digit(at()) ||
           (dialect_ != Dialect::script && (starts_path(at()) || at() == ':'))) {
        ++at_;
    }
}

void Lexer::read_name(Token& token) {
    skip_name();
    token.kind = Token::Kind::name;
    token.text = text_.substr(token.offset, at_ - token.offset);
}

void Lexer::read_punctuation(Token& token) {
    token.kind = Token::Kind::punctuation;
    const auto longer = std::ranges::find_if(long_punctuation, [&](std::string_view one) {
        return one[0] == at() && text_.substr(at_).starts_with(one);
    });
    if (longer == long_punctuation.end() && !is_among(at(), "*/%+-=&|^~!><.,;:?(){}[]\\#$")) {
        fail(token, fmt::format("the character '{}' has no meaning outside quotes", at()));
    }
    token.text = text_.substr(at_, longer == long_punctuation.end() ? 1 : longer->size());
    at_ += token.text.size();
}

std::string start_of(core::ByteView bytes) {
    constexpr std::size_t enough = std::size_t{64} << 10;
    return core::decode_text(bytes.first(std::min(bytes.size(), enough)));
}

} // namespace diorama::idtech
