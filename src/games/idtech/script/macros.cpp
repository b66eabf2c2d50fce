#include "games/idtech/script/macros.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::idtech::script {
namespace {

constexpr std::size_t most_parameters = 64;
constexpr int deepest_arguments = 64;

class Expander {
public:
    Expander(const Macros& macros, Findings& findings) : macros_{macros}, findings_{findings} {}

    Words expand(Words input, int depth);

private:
    void close_finished(Words& ahead);
    std::vector<Words> take_arguments(Words& ahead, const Word& name, const Macro& macro);
    Words substitute(const Word& name, const Macro& macro, const std::vector<Words>& arguments,
                     int depth);
    void paste(Word& left, const Word& right);

    const Macros& macros_;
    Findings& findings_;
    std::set<std::string> open_; ///< The macros whose expansions are being read.
};

/// `ahead` holds what is yet to be read, last word first. In it, an end that bears a macro's name
/// marks where the expansion of that macro stops.
void Expander::close_finished(Words& ahead) {
    while (!ahead.empty() && ahead.back().kind == Token::Kind::end) {
        open_.erase(ahead.back().text);
        ahead.pop_back();
    }
}

Words Expander::expand(Words input, int depth) {
    Words ahead = std::move(input);
    std::ranges::reverse(ahead);
    Words output;
    for (; !ahead.empty() && !findings_.error(); close_finished(ahead)) {
        Word word = std::move(ahead.back());
        ahead.pop_back();
        const auto found = word.is_name() ? macros_.find(word.text) : macros_.end();
        word.spent = word.spent || (found != macros_.end() && open_.contains(word.text));
        bool expands = found != macros_.end() && !word.spent;
        std::vector<Words> arguments;
        if (expands && found->second.takes_arguments) {
            close_finished(ahead);
            expands = !ahead.empty() && ahead.back().is("(");
            if (expands) {
                arguments = take_arguments(ahead, word, found->second);
            }
        }
        if (!expands) {
            output.push_back(std::move(word));
        } else if (depth == deepest_arguments) {
            findings_.fail(word.at, "macros are nested too deeply in each other's arguments");
        } else if (!findings_.error()) {
            Words body = substitute(word, found->second, arguments, depth);
            open_.insert(word.text);
            ahead.push_back({.text = word.text});
            std::move(body.rbegin(), body.rend(), std::back_inserter(ahead));
        }
    }
    return output;
}

std::vector<Words> Expander::take_arguments(Words& ahead, const Word& name, const Macro& macro) {
    ahead.pop_back();
    std::vector<Words> arguments(1);
    for (int level = 0;;) {
        close_finished(ahead);
        if (ahead.empty()) {
            findings_.fail(name.at, fmt::format("the arguments of {} are not closed", name.text));
            return {};
        }
        Word word = std::move(ahead.back());
        ahead.pop_back();
        level += word.is("(") ? 1 : word.is(")") ? -1 : 0;
        if (level < 0) {
            break;
        }
        if (level == 0 && word.is(",")) {
            arguments.emplace_back();
        } else {
            arguments.back().push_back(std::move(word));
        }
    }
    if (macro.parameters.empty() && arguments.size() == 1 && arguments[0].empty()) {
        arguments.clear();
    }
    if (arguments.size() != macro.parameters.size()) {
        findings_.fail(name.at, fmt::format("the macro {} takes {} argument(s), not {}", name.text,
                                            macro.parameters.size(), arguments.size()));
    }
    return arguments;
}

Words Expander::substitute(const Word& name, const Macro& macro,
                           const std::vector<Words>& arguments, int depth) {
    const auto argument_at = [&](std::size_t i) -> const Words* {
        if (i >= macro.body.size() || !macro.body[i].is_name()) {
            return nullptr;
        }
        const auto found = std::ranges::find(macro.parameters, macro.body[i].text);
        return found == macro.parameters.end() ? nullptr
                                               : &arguments[found - macro.parameters.begin()];
    };
    const auto pastes_at = [&](std::size_t i) {
        return i < macro.body.size() && macro.body[i].is("##");
    };
    Words output;
    std::size_t run_start = 0; // Where the words that are being pasted together begin.
    for (std::size_t i = 0; i < macro.body.size() && findings_.afford(name.at, 0); ++i) {
        if (pastes_at(i)) {
            continue;
        }
        const bool pasted = i > 0 && pastes_at(i - 1);
        run_start = pasted ? run_start : output.size();
        Words piece{macro.body[i]};
        piece[0].at = name.at;
        if (macro.body[i].is("#") && argument_at(i + 1)) {
            piece[0].kind = Token::Kind::string;
            piece[0].text = spell(*argument_at(++i));
        } else if (const Words* argument = argument_at(i)) {
            for (const Word& word : *argument) {
                findings_.afford(name.at, word.text.size());
            }
            piece = pasted || pastes_at(i + 1) ? *argument : expand(*argument, depth + 1);
        }
        for (Word& word : piece) {
            findings_.afford(name.at, word.text.size());
            if (pasted && &word == piece.data() && output.size() > run_start) {
                paste(output.back(), word);
            } else {
                output.push_back(std::move(word));
            }
        }
    }
    return output;
}

void Expander::paste(Word& left, const Word& right) {
    const std::string text = left.text + right.text;
    findings_.afford(left.at, text.size());
    if (left.kind != Token::Kind::string || right.kind != Token::Kind::string) {
        const std::string written = spell({&left, 1}) + spell({&right, 1});
        Lexer lexer{written, {}, Dialect::script};
        const Token token = lexer.next();
        if (token.kind == Token::Kind::end || lexer.offset() != written.size()) {
            findings_.fail(left.at,
                           fmt::format("## makes {:.40}, which is not one token", written));
            return;
        }
        left.kind = token.kind;
        left.number = token.number;
    }
    left.text = text;
    left.spent = false;
}

} // namespace

void define(Cursor& line, Macros& macros) {
    if (!line.peek().is_name()) {
        line.miss("the name of a macro");
    }
    const std::string name = line.next().text;
    Macro macro;
    macro.takes_arguments = !line.peek().spaced && line.accept("(");
    if (macro.takes_arguments && !line.accept(")")) {
        do {
            if (!line.peek().is_name() || macro.parameters.size() == most_parameters) {
                line.miss(line.peek().is_name() ? "fewer parameters" : "the name of a parameter");
            }
            macro.parameters.push_back(line.next().text);
        } while (line.accept(","));
        line.expect(")");
    }
    while (!line.at_end()) {
        macro.body.push_back(line.next());
    }
    macros[name] = std::move(macro);
}

Words expand(Words words, const Macros& macros, Findings& findings) {
    return Expander{macros, findings}.expand(std::move(words), 0);
}

} // namespace diorama::idtech::script
