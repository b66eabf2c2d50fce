#include "games/idtech/script/preprocessor.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include "games/idtech/script/condition.hpp"
#include "games/idtech/script/stock_macros.hpp"
#include "vfs/file_system.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace diorama::idtech::script {
namespace {

constexpr int deepest_include = 32;
/// What opening a file counts as, in bytes, so that many small includes are bounded too.
constexpr std::size_t include_cost = 8192;

/// The words of a text, a line at a time. A backslash at the end joins a line to the next.
class Lines {
public:
    Lines(std::string_view text, int source, Findings& findings)
        : lexer_{text, {}, Dialect::script}, source_{source}, findings_{findings},
          token_{lexer_.next()} {}

    /// Empty at the end.
    Words next() {
        Words line;
        while (token_.kind != Token::Kind::end) {
            const Position at{source_, token_.line, token_.column};
            if (!findings_.afford(at, 0)) {
                return {};
            }
            const bool joins = token_.is("\\");
            if (!joins) {
                line.push_back({token_.kind, token_.text, token_.number, at, spaced_});
            }
            // A backslash in the path of an include is no escape.
            const bool path = line.size() == 2 && line[0].is("#") && line[1].is("include");
            lexer_.set_dialect(path ? Dialect::map : Dialect::script);
            const std::size_t end = lexer_.offset();
            token_ = lexer_.next();
            spaced_ = token_.offset != end;
            if (joins && !token_.starts_line && token_.kind != Token::Kind::end) {
                findings_.fail(at, "outside quotes, a backslash can only end a line");
            }
            const bool joined = joins && token_.line == at.line + 1;
            if (token_.starts_line && !line.empty() && !joined) {
                break;
            }
        }
        if (const auto& error = lexer_.error()) {
            findings_.fail({source_, *error->line, *error->column}, error->message, error->advice);
        }
        return findings_.error() ? Words{} : line;
    }

private:
    Lexer lexer_;
    int source_;
    Findings& findings_;
    Token token_;
    bool spaced_ = true;
};

/// An #if that is open.
struct Branch {
    Position at;
    bool live = false;    ///< The lines that follow count.
    bool settled = false; ///< No later branch can be taken.
    bool last = false;    ///< The #else has come.
};

class Preprocessor {
public:
    Preprocessor(Macros& macros, Findings& findings, const vfs::FileSystem* files = nullptr,
                 std::vector<Source>* sources = nullptr)
        : macros_{macros}, findings_{findings}, files_{files}, sources_{sources} {}

    void read_definitions(const vfs::File& main);
    void read_file(const vfs::File& file);
    void read_text(std::string_view text, int source);
    Words finish() { return std::move(output_); }

private:
    int add_source(const vfs::File& file, std::string_view text);
    void flush();
    bool branch(const Word& name, Cursor& line, std::vector<Branch>& open);
    void obey(const Word& name, Cursor& line, std::span<const Word> rest);
    void include(Position at, std::span<const Word> rest);
    void read_location(const vfs::Location& location, Position at);

    Macros& macros_;
    Findings& findings_;
    const vfs::FileSystem* files_;
    std::vector<Source>* sources_;
    std::string definitions_; ///< The name of the file that was included unasked.
    int depth_ = 0;
    Words unexpanded_;
    Words output_;
};

int Preprocessor::add_source(const vfs::File& file, std::string_view text) {
    const Source source{file.name, file.location.path, core::stable_hash(text)};
    const auto found = std::ranges::find_if(*sources_, [&](const Source& one) {
        return one.hash == source.hash && one.name == source.name;
    });
    const auto index = static_cast<int>(found - sources_->begin());
    if (found == sources_->end()) {
        sources_->push_back(source);
    }
    return index;
}

void Preprocessor::read_definitions(const vfs::File& main) {
    auto found = files_->find("script/tdm_defs.script");
    found = found ? found : files_->find("script/doom_defs.script");
    if (found && found->name() != main.name) {
        read_location(*found, {add_source(main, main.text())});
        definitions_ = found->name();
    }
}

void Preprocessor::read_location(const vfs::Location& location, Position at) {
    if (const auto file = files_->read(location)) {
        read_file(*file);
    } else {
        findings_.fail(at,
                       fmt::format("cannot read {}: {}", location.name(), file.error().message));
    }
}

void Preprocessor::read_file(const vfs::File& file) {
    const std::string text = file.text();
    const int source = add_source(file, text);
    if (findings_.afford({source}, text.size() + include_cost)) {
        ++depth_;
        read_text(text, source);
        --depth_;
    }
}

void Preprocessor::read_text(std::string_view text, int source) {
    Lines lines{text, source, findings_};
    std::vector<Branch> open;
    for (Words line = lines.next(); !line.empty(); line = lines.next()) {
        const bool live = open.empty() || open.back().live;
        if (!line[0].is("#")) {
            if (live) {
                std::ranges::move(line, std::back_inserter(unexpanded_));
            }
        } else if (line.size() > 1) {
            flush();
            const auto rest = std::span<const Word>{line}.subspan(2);
            Cursor cursor{rest, line.back().at, findings_};
            if (!branch(line[1], cursor, open) && live) {
                obey(line[1], cursor, rest);
            }
        }
    }
    flush();
    if (!open.empty()) {
        findings_.fail(open.back().at, "this #if has no #endif");
    }
}

void Preprocessor::flush() {
    for (std::size_t i = 1; i < unexpanded_.size(); ++i) {
        const auto macro = macros_.find(unexpanded_[i].text);
        if (macro != macros_.end() && macro->second.is_stock && unexpanded_[i].is_name() &&
            std::ranges::any_of(std::array{"float", "boolean", "vector", "string"},
                                [&](const char* type) { return unexpanded_[i - 1].is(type); })) {
            macros_.erase(macro);
        }
    }
    for (Word& word : expand(std::exchange(unexpanded_, {}), macros_, findings_)) {
        if (word.kind == Token::Kind::string && !output_.empty() &&
            output_.back().kind == Token::Kind::string) {
            output_.back().text += word.text;
        } else {
            output_.push_back(std::move(word));
        }
    }
}

/// False when the directive is not one of the #if family.
bool Preprocessor::branch(const Word& name, Cursor& line, std::vector<Branch>& open) {
    if (name.is("if") || name.is("ifdef") || name.is("ifndef")) {
        open.push_back({.at = name.at, .settled = !open.empty() && !open.back().live});
    } else if (!name.is("elif") && !name.is("else") && !name.is("endif")) {
        return false;
    }
    if (open.empty() || (open.back().last && !name.is("endif"))) {
        line.fail(name.at, fmt::format("this #{} belongs to no #if", name.text));
    } else if (name.is("endif")) {
        open.pop_back();
    } else {
        Branch& current = open.back();
        current.last = name.is("else");
        if (current.settled || current.last) {
            current.live = !current.settled;
        } else if (name.is("if") || name.is("elif")) {
            current.live = holds(line, macros_);
        } else if (line.peek().is_name()) {
            current.live = macros_.contains(line.peek().text) == name.is("ifdef");
        } else {
            line.miss("the name of a macro");
        }
        current.settled = current.settled || current.live;
    }
    return true;
}

void Preprocessor::obey(const Word& name, Cursor& line, std::span<const Word> rest) {
    if (name.is("define")) {
        define(line, macros_);
    } else if (name.is("undef")) {
        if (!line.peek().is_name()) {
            line.miss("the name of a macro");
        }
        macros_.erase(line.peek().text);
    } else if (name.is("include")) {
        include(name.at, rest);
    } else if (name.is("error")) {
        line.fail(name.at, "#error " + spell(rest));
    } else if (name.is("warning")) {
        findings_.warn(name.at, "script-warning", "#warning " + spell(rest));
    } else if (!name.is("pragma")) {
        line.fail(name.at, fmt::format("#{} is not a directive", name.text));
    }
}

void Preprocessor::include(Position at, std::span<const Word> rest) {
    const bool quoted = !rest.empty() && rest[0].kind == Token::Kind::string;
    if (!quoted && (rest.size() < 3 || !rest.front().is("<") || !rest.back().is(">"))) {
        return findings_.fail(at, "#include needs a path in quotes");
    }
    if (!files_) {
        return findings_.fail(at, "only a script file can include another");
    }
    if (depth_ > deepest_include) {
        return findings_.fail(at, "includes are nested too deeply",
                              "see whether a file includes itself");
    }
    const std::string path = quoted ? rest[0].text : spell(rest.subspan(1, rest.size() - 2));
    const std::string folder{vfs::folder_of((*sources_)[at.source].path)};
    for (const vfs::CleanPath& tried : {vfs::clean(folder + path), vfs::clean(path)}) {
        if (const auto found = tried.escaped ? std::nullopt : files_->find(tried.text)) {
            if (found->name() != definitions_) {
                read_location(*found, at);
            }
            return;
        }
    }
    // What a game's own definitions and events hold is built in.
    const std::string name = vfs::fold(vfs::file_name_of(vfs::clean(path).text));
    if (!name.ends_with("_defs.script") && name != "doom_events.script" &&
        name != "tdm_events.script") {
        findings_.lack(at, path, fmt::format("there is no \"{}\" to include", path),
                       "it must lie in the mounted files, beside this script or from their root");
    }
    findings_.afford(at, include_cost);
}

} // namespace

Macros built_in_macros() {
    const std::string text = stock_macros();
    const std::vector<Source> none;
    Findings findings{none};
    Macros macros;
    Preprocessor{macros, findings}.read_text(text, -1);
    for (auto& [name, macro] : macros) {
        macro.is_stock = true;
    }
    return macros;
}

Words preprocess(const vfs::File& file, const vfs::FileSystem& files, std::vector<Source>& sources,
                 Macros& macros, Findings& findings) {
    Preprocessor preprocessor{macros, findings, &files, &sources};
    preprocessor.read_definitions(file);
    preprocessor.read_file(file);
    return preprocessor.finish();
}

Words preprocess(std::string_view text, Macros macros, Findings& findings) {
    Preprocessor preprocessor{macros, findings};
    preprocessor.read_text(text, -1);
    return preprocessor.finish();
}

} // namespace diorama::idtech::script
