// Splitting MDL text into tokens.
#pragma once

#include <string_view>

namespace diorama::warcraft::mdx {

struct Token {
    enum class Kind {
        word,
        number, ///< Anything that starts like one.
        string,
        open,
        close,
        colon,
        arrow, ///< <=
        unclosed_string,
        unclosed_comment,
        end
    };

    Kind kind = Kind::end;
    std::string_view text; ///< A string's text has no quotes.
    int line = 1;
    bool follows_comma = false;

    /// Whether this is that word, in any case.
    bool is(std::string_view keyword) const;
};

/// Commas count as space, since files have too many and too few of them. A copy looks ahead.
class Lexer {
public:
    /// The text must outlive the lexer, and its lines must end in '\n'.
    explicit Lexer(std::string_view text) : rest_{text} { take(); }

    const Token& peek() const { return token_; }
    bool at(Token::Kind kind) const { return token_.kind == kind; }
    Token take();

    /// Takes the next token if it is of that kind.
    bool accept(Token::Kind kind);

private:
    void skip_space();
    void scan();
    void scan_string();
    void cut(Token::Kind kind, std::size_t length);
    void skip_lines(std::size_t length);

    std::string_view rest_;
    int line_ = 1;
    Token token_;
};

} // namespace diorama::warcraft::mdx
