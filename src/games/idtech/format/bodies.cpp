#include "games/idtech/format/bodies.hpp"

#include "core/text.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/format/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

using Kind = Token::Kind;

Lexer inside(const Decl& decl) {
    Lexer lexer{decl.body, "", Dialect::decl, decl.body_line};
    lexer.next();
    return lexer;
}

bool ends_block(const Token& token) {
    return token.kind == Kind::end || token.is("}");
}

/// Runs one declaration's statements over what it inherited. Adds each anim's name to `declared`.
void run_statements(Lexer& lexer, ModelDecl& model, std::vector<std::string>& declared) {
    for (Token word = lexer.next(); !ends_block(word); word = lexer.next()) {
        if (word.is("mesh") || word.is("skin")) {
            (word.is("mesh") ? model.mesh : model.skin) = lexer.next_word().text;
        } else if (word.is("offset")) {
            lexer.expect("(");
            model.offset = glm::vec3{lexer.next_float(), lexer.next_float(), lexer.next_float()};
            lexer.expect(")");
        } else if (word.is("anim") || word.is("remove")) {
            const std::string name = lexer.next_word().text;
            model.anims.erase(name);
            if (word.is("anim")) {
                model.anims.emplace(name, lexer.next_word().text);
                declared.push_back(name);
            }
        } else if (word.is("{")) {
            lexer.skip_block();
        } else if (word.is("(")) {
            while (!ends_block(lexer.peek()) && !lexer.next().is(")")) {
            }
        }
    }
}

} // namespace

std::string_view ModelDecl::file_of(std::string_view anim) const {
    if (const auto exact = anims.find(anim); exact != anims.end()) {
        return exact->second;
    }
    const auto numbered = variants.find(anim);
    return numbered == variants.end() ? std::string_view{} : numbered->second;
}

ModelDecl read_model(const Decl& decl, const Decls& decls, core::Warnings& warnings) {
    std::vector<const Decl*> chain{&decl};
    std::set<const Decl*> seen{&decl};
    for (Lexer lexer = inside(decl); lexer.accept("inherit"); lexer = inside(*chain.back())) {
        const Token name = lexer.next_word();
        const Decl* parent = decls.find(DeclType::model, name.text);
        if (parent == nullptr || !seen.insert(parent).second) {
            warnings.add(warning_in(
                *chain.back(), name.line, parent ? "inherit-cycle" : "parent-missing",
                fmt::format("the model \"{}\" inherits from \"{}\", which {}", chain.back()->name,
                            name.text, parent ? "inherits from it" : "no layer defines")));
            break;
        }
        if (chain.size() > most_ancestors) {
            warnings.add_once({}, too_many_ancestors(decl));
            break;
        }
        chain.push_back(parent);
    }
    ModelDecl model;
    std::vector<std::string> declared;
    for (; !chain.empty(); chain.pop_back()) {
        Lexer lexer = inside(*chain.back());
        if (lexer.accept("inherit")) {
            lexer.next_word();
        }
        run_statements(lexer, model, declared);
        if (const std::optional<Diagnostic>& error = lexer.error()) {
            warnings.add(warning_in(*chain.back(), *error->line, "decl-syntax", error->message));
        }
    }
    // Backwards, so that one that was declared again counts from there, and the earliest wins.
    std::set<std::string_view> counted;
    for (auto name = declared.rbegin(); name != declared.rend(); ++name) {
        if (model.anims.contains(*name) && counted.insert(*name).second) {
            model.variants[name->substr(0, name->find_last_not_of("0123456789") + 1)] =
                model.anims[*name];
        }
    }
    return model;
}

std::optional<std::string> Skin::replacement(std::string_view material) const {
    const std::string name = canonical_name(material);
    for (const auto& [from, to] : swaps) {
        if (from == name || from == "*") {
            return to;
        }
    }
    return std::nullopt;
}

Skin read_skin(const Decl& decl) {
    Skin skin;
    Lexer lexer = inside(decl);
    for (Token from = lexer.next_word(); !ends_block(from); from = lexer.next_word()) {
        std::string to = lexer.next_word().text;
        if (!core::equal_ignoring_case(from.text, "model")) {
            skin.swaps.emplace_back(canonical_name(from.text), std::move(to));
        }
    }
    return skin;
}

SoundDecl read_sound(const Decl& decl) {
    SoundDecl sound;
    Lexer lexer = inside(decl);
    for (Token token = lexer.next_word(); !ends_block(token); token = lexer.next_word()) {
        const std::string word = core::lower_case(token.text);
        if (word == "volume") {
            sound.decibels = lexer.next_float();
        } else if (word == "mindistance" || word == "maxdistance") {
            (word == "mindistance" ? sound.min_metres : sound.max_metres) = lexer.next_float();
        } else if (word == "looping" || word == "global") {
            (word == "looping" ? sound.looping : sound.global) = true;
        } else if (word == "description" || word == "leadin") {
            lexer.next_word();
        } else if (word.ends_with(".wav") || word.ends_with(".ogg") || word.ends_with(".mp3") ||
                   word.ends_with(".flac")) {
            sound.files.push_back(token.text);
        }
    }
    return sound;
}

} // namespace diorama::idtech
