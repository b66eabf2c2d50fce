#include "games/idtech/format/decl_file.hpp"

#include "core/text.hpp"
#include "games/idtech/format/lexer.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

using Kind = Token::Kind;

constexpr auto folders = std::to_array<DeclFolder>({
    {"def/", ".def", "entityDef"},
    {"materials/", ".mtr", "material"},
    {"skins/", ".skin", "skin"},
    {"sound/", ".sndshd", "sound"},
    {"fx/", ".fx", "fx"},
    {"particles/", ".prt", "particle"},
    {"af/", ".af", "articulatedFigure"},
    {"newpdas/", ".pda", "pda"},
    {"xdata/", ".xd", "xdata"},
    {"subtitles/", ".subs", "subtitles"},
});

/// The first are in the order of DeclType.
constexpr auto type_words = std::to_array<std::string_view>(
    {"entityDef", "mapDef", "model", "material", "skin", "sound", "table", "particle", "export",
     "fx", "articulatedFigure", "pda", "email", "video", "audio", "xdata", "subtitles"});

/// Empty when the token names no type.
std::string_view type_word(const Token& token) {
    const auto found = std::ranges::find_if(type_words, [&](std::string_view word) {
        return core::equal_ignoring_case(word, token.text);
    });
    return found == type_words.end() ? "" : *found;
}

class Scanner {
public:
    explicit Scanner(const vfs::File& file)
        : file_{file}, text_{file.text()}, lexer_{text_, file.name, Dialect::decl} {
        const std::string extension = vfs::fold(vfs::extension_of(file.location.path));
        const auto folder = std::ranges::find(folders, extension, &DeclFolder::extension);
        usual_type_ = folder == folders.end() ? "material" : folder->usual_type;
    }

    DeclFile run() {
        for (Token token = lexer_.next(); token.kind != Kind::end; token = lexer_.next()) {
            const std::string_view type = type_word(token);
            read(type.empty() ? usual_type_ : type, type.empty() ? token : lexer_.next());
        }
        if (lexer_.error()) {
            found_.cut_short = core::as_warning(*lexer_.error());
            found_.cut_short->code = "decl-syntax";
            found_.cut_short->message += ", so the rest of the file is not read";
        }
        return std::move(found_);
    }

private:
    void read(std::string_view type, const Token& name) {
        if (name.is("{")) {
            slip(name, "", "this block has no name, and is passed over");
            skip_body(name);
            return;
        }
        const Token open = lexer_.next();
        if (!open.is("{")) {
            const std::string_view rest = std::string_view{text_}.substr(name.offset, 256);
            const std::string_view word = rest.substr(0, rest.find_first_of(" \t\n{"));
            slip(name, word,
                 fmt::format("no \"{{\" follows the name \"{}\", so it declares nothing",
                             core::to_utf8(name.text)),
                 "put a name in quotes when it starts with a digit or holds a \"-\"");
            return;
        }
        lexer_.set_dialect(type == "xdata" ? Dialect::escaped_decl : Dialect::decl);
        skip_body(open);
        lexer_.set_dialect(Dialect::decl);
        if (type != "export") {
            found_.entries.push_back(
                {type,
                 {canonical_name(name.text), file_.location, name.line, open.line,
                  text_.substr(open.offset, lexer_.offset() - open.offset)}});
        }
    }

    void skip_body(const Token& open) {
        if (!lexer_.skip_block()) {
            lexer_.fail(open, "this brace is never closed");
        }
    }

    void slip(const Token& at, std::string_view name, std::string message,
              std::string advice = {}) {
        constexpr std::size_t most_slips = 256;
        if (found_.slips.size() < most_slips) {
            found_.slips.push_back(
                {canonical_name(name),
                 core::warning("decl-syntax", {.file = file_.name, .line = at.line},
                               std::move(message), std::move(advice))});
        }
    }

    const vfs::File& file_;
    std::string text_;
    Lexer lexer_;
    std::string_view usual_type_;
    DeclFile found_;
};

} // namespace

std::span<const DeclFolder> decl_folders() {
    return folders;
}

DeclType decl_type(std::string_view word) {
    const auto index = std::ranges::find(type_words, word) - type_words.begin();
    return static_cast<DeclType>(std::min(index, static_cast<std::ptrdiff_t>(DeclType::other)));
}

bool is_decl_file(core::ByteView bytes) {
    const std::string start = start_of(bytes);
    Lexer lexer{start, "", Dialect::decl};
    Token name = lexer.next_word();
    if (!type_word(name).empty()) {
        name = lexer.next_word();
    }
    return (name.kind == Kind::name || name.kind == Kind::string) && lexer.next().is("{");
}

DeclFile scan_decls(const vfs::File& file) {
    return Scanner{file}.run();
}

Diagnostic warning_in(const Decl& decl, int line, std::string code, std::string_view message,
                      std::string advice) {
    return core::warning(std::move(code), {.file = decl.location.name(), .line = line},
                         core::to_utf8(message), std::move(advice));
}

Args read_pairs(const Decl& decl, core::Warnings& warnings) {
    Lexer lexer{decl.body, "", Dialect::decl, decl.body_line};
    lexer.next();
    const std::string place = decl.location.path + ':';
    Args args;
    bool shifted = false;
    for (Token key = lexer.next(); key.kind != Kind::end && !key.is("}"); key = lexer.next()) {
        if (key.kind != Kind::string) {
            warnings.add(warning_in(decl, key.line, "def-defaulted",
                                    fmt::format("the key {} of \"{}\" is not in quotes, so the "
                                                "definition loses all its keys",
                                                key.text, decl.name),
                                    "put every key and value in quotes"));
            args = {};
            args.set("DEFAULTED", "1", place + std::to_string(key.line));
            break;
        }
        Token value = lexer.next();
        // A key that ends a line while its value leads a pair on the next is one string too many.
        if (!shifted && (value.is("}") || (value.starts_line && !lexer.peek().starts_line &&
                                           !lexer.peek().is("}")))) {
            shifted = true;
            warnings.add(warning_in(decl, key.line, "pairs-shifted",
                                    fmt::format("\"{}\" has no value on its line, so from here "
                                                "\"{}\" reads values as keys",
                                                key.text, decl.name),
                                    "write two strings on each line"));
        }
        if (const Arg* old = args.find(key.text);
            old != nullptr && !shifted && old->value != value.text &&
            !core::starts_ignoring_case(key.text, "editor_")) {
            warnings.add(warning_in(decl, key.line, "key-repeated",
                                    fmt::format("\"{}\" sets \"{}\" twice; the last value holds",
                                                decl.name, key.text)));
        }
        args.cover(std::move(key.text), std::move(value.text), place + std::to_string(key.line));
    }
    return args;
}

} // namespace diorama::idtech
