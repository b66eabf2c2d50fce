// The grammar that all MDL blocks share: numbers, vectors, lists, tracks and unknown statements.
#pragma once

#include "core/diagnostics.hpp"
#include "games/warcraft/format/mdl_lexer.hpp"
#include "games/warcraft/format/visitor.hpp"

namespace diorama::warcraft::mdx {

/// After the first error the text seems to end, so callers read on and check once.
class Parser : public Lexer {
public:
    using Kind = Token::Kind;

    Parser(std::string_view text, std::string_view file, core::Warnings& warnings)
        : Lexer{text}, file_{file}, warnings_{warnings} {}

    const std::optional<Diagnostic>& error() const { return error_; }
    void fail(int line, std::string message, std::string advice = {});
    void fail_expecting(std::string_view wanted);
    void warn(std::string code, int line, std::string message);

    /// Takes the next token if it is that word.
    bool keyword(std::string_view word);

    /// Warns of the next word, and skips it with its values or its block.
    void skip_unknown();

    /// Reads braces, after any counts, calling `read_item` until they close. It must take a token.
    void block(auto&& read_item) {
        const int line = open_block();
        while (!close_block(line)) {
            read_item();
        }
    }

    /// Reads a block of statements. `read_statement` returns false at a word that it does not know.
    void statements(auto&& read_statement) {
        block([&] {
            keyword("static");
            if (!read_statement()) {
                skip_unknown();
            }
        });
    }

    void read(float& value);
    void read(Text& text);
    void read(CellRange& range);
    void read(Shader& shader);
    void read(BindPose& pose);

    template <std::integral T>
    void read(T& value) {
        value = static_cast<T>(read_integer(sizeof(T)));
    }

    template <glm::length_t N>
    void read(glm::vec<N, float>& vector) {
        read_exactly(N, [&](int i) { read(vector[i]); });
    }

    template <class T, std::size_t N>
    void read(std::array<T, N>& values) {
        read_exactly(N, [&](int i) { read(values[i]); });
    }

    /// Appends to the list.
    template <class T>
    void read(std::vector<T>& list) {
        block([&] { read(list.emplace_back()); });
    }

    /// Whether a track follows the next word, rather than a static value.
    bool track_follows() const;

    template <class T>
    void read(MaybeTrack<T>& track, Channels channels) {
        track.emplace();
        block([&] {
            if (keyword("GlobalSeqId")) {
                read(track->global_sequence);
            } else if (!track->times_ms.empty() || !read_interpolation(track->interpolation)) {
                read_key(*track, channels);
            }
        });
    }

private:
    int open_block();
    bool close_block(int opening_line);
    void skip_block();
    bool read_interpolation(Interpolation& interpolation);
    void read_time(std::int32_t& time_ms);
    void check_length(int line, int found, int wanted);

    /// Takes a signed or an unsigned number of that many bytes: tools write -1 both ways.
    std::int64_t read_integer(std::size_t bytes);

    void read_exactly(int count, auto&& read_number) {
        const int line = peek().line;
        int found = 0;
        if (!at(Kind::open)) {
            fail_expecting("'{'");
        }
        block([&] { read_number(std::min(found++, count - 1)); });
        check_length(line, found, count);
    }

    template <class T>
    void read_key(Track<T>& track, Channels channels) {
        const auto append = [&](std::vector<T>& values) {
            read(values.emplace_back());
            reorder(values.back(), channels);
        };
        const auto read_tangent = [&](std::string_view word, std::vector<T>& tangents) {
            const bool needed = has_tangents(track.interpolation);
            if (keyword(word)) {
                append(tangents);
                tangents.resize(needed ? tangents.size() : 0);
            } else if (needed) {
                fail_expecting(word);
            }
        };
        read_time(track.times_ms.emplace_back());
        append(track.values);
        read_tangent("InTan", track.in_tangents);
        read_tangent("OutTan", track.out_tangents);
    }

    std::string_view file_;
    core::Warnings& warnings_;
    std::optional<Diagnostic> error_;
};

} // namespace diorama::warcraft::mdx
