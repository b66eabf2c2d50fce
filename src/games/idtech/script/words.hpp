// Tokens that know their file, and what goes wrong while they are compiled.
#pragma once

#include "games/idtech/format/lexer.hpp"

#include <span>
#include <vector>

namespace diorama::idtech::script {

/// A file that is part of the program.
struct Source {
    std::string name;       ///< For messages.
    std::string path;       ///< Within its layer.
    std::uint64_t hash = 0; ///< Of its decoded text.
};

/// The name of text that comes from no file.
constexpr const char* no_file = "<statements>";

struct Position {
    int source = -1; ///< Negative in text that comes from no file.
    int line = 1;
    int column = 1;
};

struct Word {
    Token::Kind kind = Token::Kind::end;
    std::string text;
    double number = 0;
    Position at;
    bool spaced = false; ///< A blank came before it.
    bool spent = false;  ///< A macro's name inside its own expansion, never to be expanded.

    bool is_name() const { return kind == Token::Kind::name; }
    /// Whether it is this name or punctuation.
    bool is(std::string_view word) const {
        return (is_name() || kind == Token::Kind::punctuation) && text == word;
    }
};

using Words = std::vector<Word>;

/// The words as they were written, but for escapes and the length of blanks.
std::string spell(std::span<const Word> words);

Diagnostic error_at(const std::vector<Source>& sources, Position at, std::string code,
                    std::string message, std::string advice = {});

/// What one compilation has found. Every stage winds down once there is an error.
class Findings {
public:
    explicit Findings(const std::vector<Source>& sources) : sources_{sources} {}

    /// Only the first error is kept.
    void fail(Position at, std::string message, std::string advice = {});
    /// For an error that a name or a file is the cause of, which the game itself may supply.
    void lack(Position at, std::string name, std::string message, std::string advice = {});
    void warn(Position at, std::string code, std::string message, std::string advice = {});
    /// Counts text that was read or made, and fails when there is too much. False after any error.
    bool afford(Position at, std::size_t bytes);

    const std::optional<Diagnostic>& error() const { return error_; }
    /// What `lack` was given, when that was the error.
    const std::string& lacking() const { return lacking_; }
    const std::vector<Diagnostic>& warnings() const { return warnings_; }

private:
    const std::vector<Source>& sources_;
    std::optional<Diagnostic> error_;
    std::string lacking_;
    std::vector<Diagnostic> warnings_;
    std::size_t spent_ = 0;
};

/// After an error it gives only the end.
class Cursor {
public:
    /// `end` is where the end is said to be.
    Cursor(std::span<const Word> words, Position end, Findings& findings);

    const Word& peek(std::size_t ahead = 0) const;
    const Word& next();
    bool at_end() const { return peek().kind == Token::Kind::end; }
    bool accept(std::string_view word);
    void expect(std::string_view word);

    void fail(Position at, std::string message, std::string advice = {});
    /// Fails at the next word, and says what should have been there.
    void miss(std::string_view wanted);
    Findings& findings() const { return findings_; }

    /// Held by each function that may recurse, so that deep input fails before the stack does.
    class Level {
    public:
        explicit Level(Cursor& cursor);
        Level(const Level&) = delete;
        Level& operator=(const Level&) = delete;
        ~Level() { --cursor_.depth_; }

    private:
        Cursor& cursor_;
    };

private:
    std::span<const Word> words_;
    Word end_;
    Findings& findings_;
    std::size_t at_ = 0;
    int depth_ = 0;
};

} // namespace diorama::idtech::script
