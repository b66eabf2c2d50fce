// The words and numbers of an ASE or md5mesh file.
#pragma once

#include "core/diagnostics.hpp"
#include "core/math.hpp"

namespace diorama::importing::idtech {

/// After an error it gives only the end and zeros, so a record can be read whole and checked once.
class Words {
public:
    enum class Dialect {
        ase, ///< A colon is a blank.
        md5, ///< It has the comments of C++, and a parenthesis is a word.
    };

    /// `text` is from `File::text`. It and `file` must outlive this.
    Words(std::string_view text, std::string_view file, Dialect dialect)
        : rest_{text}, file_{file}, dialect_{dialect} {}

    bool at_end();
    /// A brace is a word, and so is a string with its quotes, which ends with its line at the
    /// latest. Empty at the end.
    std::string_view next();
    /// Takes the next word only when it is this one, in any case.
    bool accept(std::string_view word);
    void expect(std::string_view word);

    /// The next word, without any quotes.
    std::string_view text();
    /// Finite. It may have a decimal comma, and Windows' `1.#IND` and its like are zero.
    float number();
    glm::vec3 vector();
    int integer();
    /// An integer that is not negative.
    std::uint32_t index();

    /// Of the last word.
    int line() const { return line_; }
    /// Records an error at the last word, unless there is one already.
    void fail(std::string message);
    bool failed() const { return error_.has_value(); }
    Result<> result() const { return error_ ? Result<>{*error_} : Result<>{}; }

private:
    bool is_blank(char c) const;
    bool is_bracket(char c) const;
    std::size_t blanks_ahead() const;
    std::string_view peek();
    void fail_expecting(std::string_view wanted, std::string_view found);

    std::string_view rest_;
    std::string_view file_;
    Dialect dialect_;
    int line_ = 1;
    int line_ahead_ = 1; ///< That on which `rest_` starts.
    std::optional<Diagnostic> error_;
};

} // namespace diorama::importing::idtech
