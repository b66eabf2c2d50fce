// The tokens of id Tech 4's text files: declarations, maps and scripts.
#pragma once

#include "core/bytes.hpp"
#include "diorama/result.hpp"

#include <string_view>

namespace diorama::idtech {

struct Token {
    enum class Kind { end, string, literal, number, name, punctuation };

    Kind kind = Kind::end;
    std::string text;  ///< Without its quotes, and with its escapes undone.
    double number = 0; ///< A number's value. A sign is a token of its own.
    int line = 1;
    int column = 1;
    std::size_t offset = 0;   ///< Of its first byte.
    bool starts_line = false; ///< A line break came before it.

    /// Whether it is this name or punctuation.
    bool is(std::string_view word) const {
        return (kind == Kind::name || kind == Kind::punctuation) && text == word;
    }
};

enum class Dialect {
    decl,         ///< Names may be paths; strings are joined by a backslash between them.
    escaped_decl, ///< The same, with escapes in strings.
    map,          ///< Names may be paths; strings are never joined.
    script,       ///< Escapes in strings. Joining them is left to the preprocessor.
};

/// After an error it gives only the end, so a record can be read whole and checked once.
class Lexer {
public:
    /// `text` is from core::decode_text. It and `file` must outlive the lexer.
    Lexer(std::string_view text, std::string_view file, Dialect dialect, int first_line = 1);

    Token next();
    /// A copy of the lexer reads ahead.
    Token peek() const { return Lexer{*this}.next(); }

    /// Like `next`, but what is not quoted runs on to the next blank, bracket or comma: so
    /// `3d-art/a.tga` is one name.
    Token next_word();
    /// A number with its sign; zero and an error for anything else, or one too large for a float.
    float next_float();
    /// Fails unless the next token is this name or punctuation.
    void expect(std::string_view word);
    /// Takes the next token only when it is this name or punctuation.
    bool accept(std::string_view word);
    /// Passes the brace that closes the one just read. False when the text ends or fails first.
    bool skip_block();

    void set_dialect(Dialect dialect) { dialect_ = dialect; }
    /// Just past the last token.
    std::size_t offset() const { return at_; }

    /// Records an error of the reader's own, unless there is one already.
    void fail(const Token& at, std::string_view message, std::string advice = {});
    const std::optional<Diagnostic>& error() const { return error_; }

private:
    char at(std::size_t ahead = 0) const;
    void skip(std::size_t count);
    bool skip_blanks();
    void read_quoted(Token& token);
    char read_escape(const Token& token);
    bool joins_next_string();
    void read_number(Token& token);
    void skip_name();
    void read_name(Token& token);
    void read_punctuation(Token& token);

    std::string_view text_;
    std::string_view file_;
    Dialect dialect_;
    std::size_t at_ = 0;
    std::size_t line_start_ = 0;
    int line_;
    std::optional<Diagnostic> error_;
};

/// As much of a file's text as it takes to tell what kind it is.
std::string start_of(core::ByteView bytes);

} // namespace diorama::idtech
