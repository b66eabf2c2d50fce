#include "games/idtech/script/words.hpp"

#include "core/diagnostics.hpp"

#include <fmt/core.h>

namespace diorama::idtech::script {

std::string spell(std::span<const Word> words) {
    std::string text;
    for (const Word& word : words) {
        const std::string_view quote = word.kind == Token::Kind::string    ? "\""
                                       : word.kind == Token::Kind::literal ? "'"
                                                                           : "";
        text.append(word.spaced && !text.empty() ? " " : "");
        text.append(quote).append(word.text).append(quote);
    }
    return text;
}

Diagnostic error_at(const std::vector<Source>& sources, Position at, std::string code,
                    std::string message, std::string advice) {
    const std::string file = at.source < 0 ? no_file : sources[at.source].name;
    Diagnostic error = core::error(std::move(code), {.file = file, .line = at.line},
                                   std::move(message), std::move(advice));
    error.column = at.column;
    return error;
}

void Findings::fail(Position at, std::string message, std::string advice) {
    if (!error_) {
        error_ = error_at(sources_, at, "script-invalid", std::move(message), std::move(advice));
    }
}

void Findings::lack(Position at, std::string name, std::string message, std::string advice) {
    if (!error_) {
        lacking_ = std::move(name);
    }
    fail(at, std::move(message), std::move(advice));
}

void Findings::warn(Position at, std::string code, std::string message, std::string advice) {
    if (warnings_.size() < Limits{}.warnings) {
        warnings_.push_back(core::as_warning(
            error_at(sources_, at, std::move(code), std::move(message), std::move(advice))));
    }
}

bool Findings::afford(Position at, std::size_t bytes) {
    constexpr std::size_t budget = std::size_t{128} << 20;
    spent_ += bytes + sizeof(Word);
    if (spent_ > budget) {
        fail(at, "the script grows too large here, with its includes and macros");
    }
    return !error_;
}

Cursor::Cursor(std::span<const Word> words, Position end, Findings& findings)
    : words_{words}, end_{.at = end}, findings_{findings} {}

const Word& Cursor::peek(std::size_t ahead) const {
    return findings_.error() || at_ + ahead >= words_.size() ? end_ : words_[at_ + ahead];
}

const Word& Cursor::next() {
    const Word& word = peek();
    ++at_;
    return word;
}

bool Cursor::accept(std::string_view word) {
    const bool found = peek().is(word);
    at_ += found ? 1 : 0;
    return found;
}

void Cursor::expect(std::string_view word) {
    if (!accept(word)) {
        miss(fmt::format("'{}'", word));
    }
}

void Cursor::fail(Position at, std::string message, std::string advice) {
    findings_.fail(at, std::move(message), std::move(advice));
}

void Cursor::miss(std::string_view wanted) {
    fail(peek().at, at_end() ? fmt::format("expected {}, but the text ends", wanted)
                             : fmt::format("expected {}, but found '{:.40}'", wanted, peek().text));
}

Cursor::Level::Level(Cursor& cursor) : cursor_{cursor} {
    constexpr int deepest = 128;
    if (++cursor.depth_ > deepest) {
        cursor.fail(cursor.peek().at, "this is nested too deeply");
    }
}

} // namespace diorama::idtech::script
