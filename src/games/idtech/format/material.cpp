#include "games/idtech/format/material.hpp"

#include "core/text.hpp"
#include "games/idtech/format/lexer.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

using Kind = Token::Kind;

struct BlendName {
    std::string_view words;
    Blend blend;
    bool inverted = false;
};

constexpr auto blend_names = std::to_array<BlendName>({
    {"blend", Blend::alpha},
    {"add", Blend::add_whole},
    {"filter", Blend::modulate},
    {"modulate", Blend::modulate},
    {"gl_one,gl_zero", Blend::opaque},
    {"gl_src_alpha,gl_one_minus_src_alpha", Blend::alpha},
    {"gl_one,gl_one", Blend::add_whole},
    {"gl_src_alpha,gl_one", Blend::additive},
    {"gl_dst_color,gl_zero", Blend::modulate},
    {"gl_zero,gl_src_color", Blend::modulate},
    {"gl_zero,gl_one_minus_src_color", Blend::modulate, true},
    {"gl_dst_color,gl_src_color", Blend::modulate_2x},
    {"gl_dst_color,gl_one", Blend::modulate_add},
    {"gl_one,gl_one_minus_src_color", Blend::screen},
    {"gl_one_minus_dst_color,gl_one", Blend::screen},
    {"gl_one,gl_one_minus_src_alpha", Blend::premultiplied},
});

struct UnreadWord {
    std::string_view word;
    std::string_view feature;
};

constexpr auto unread_words = std::to_array<UnreadWord>({
    {"bumpmap", "bump and specular maps"},
    {"specularmap", "bump and specular maps"},
    {"cubemap", "cube maps"},
    {"cameracubemap", "cube maps"},
    {"deform", "deforms"},
    {"guisurf", "GUIs"},
    {"program", "GPU programs"},
    {"fragmentprogram", "GPU programs"},
    {"scroll", "texture transforms"},
    {"translate", "texture transforms"},
    {"rotate", "texture transforms"},
    {"shear", "texture transforms"},
    {"centerscale", "texture transforms"},
    {"vertexcolor", "vertex colours"},
    {"inversevertexcolor", "vertex colours"},
});

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

class MaterialReader {
public:
    explicit MaterialReader(const Decl& decl) : lexer_{decl.body, "", Dialect::decl} {}

    MaterialDecl run() {
        lexer_.next();
        bool stops_players = false;
        while (const std::optional<std::string> word = next_in_block()) {
            stops_players = stops_players || is_among(*word, {"playerclip", "solid"});
            read_global(*word);
        }
        material_.solid = material_.solid || stops_players;
        return std::move(material_);
    }

private:
    /// In lower case, and empty for what is quoted. None at the end of the block.
    std::optional<std::string> next_in_block() {
        const Token token = lexer_.next_word();
        if (token.kind == Kind::end || token.is("}")) {
            return std::nullopt;
        }
        return token.kind == Kind::string ? "" : noted(core::lower_case(token.text));
    }

    std::string next_lower() { return noted(core::lower_case(lexer_.next_word().text)); }

    std::string noted(std::string word) {
        if (const auto found = std::ranges::find(unread_words, word, &UnreadWord::word);
            found != unread_words.end()) {
            material_.unread.insert(found->feature);
        }
        return word;
    }

    /// What follows the first image is passed over later, as unknown words.
    std::string image() {
        Token name = lexer_.next_word();
        while (lexer_.accept("(")) {
            name = lexer_.next_word();
        }
        return name.text;
    }

    /// A lone number, if the expression is one. An entity's colour, which is applied anyway, is 1.
    std::optional<float> constant() {
        const Token token = lexer_.peek();
        const bool is_color =
            is_among(core::lower_case(token.text), {"parm0", "parm1", "parm2", "parm3"});
        if (token.kind != Kind::number && !is_color) {
            return std::nullopt;
        }
        lexer_.next();
        const Token after = lexer_.peek();
        if (after.kind == Kind::punctuation ? !after.is(",") && !after.is("}") : after.is("/")) {
            return std::nullopt;
        }
        return is_color ? 1 : static_cast<float>(std::min(token.number, 1e6));
    }

    void read_global(const std::string& word) {
        if (word == "{") {
            read_stage();
        } else if (is_among(word, {"diffusemap", "bumpmap", "specularmap"})) {
            material_.has_stages = true;
            if (std::string path = image(); word == "diffusemap") {
                material_.stages.push_back({.image = std::move(path), .diffuse = true});
            }
        } else if (word == "qer_editorimage") {
            material_.editor_image = image();
        } else if (word == "sort") {
            const std::string order = next_lower();
            material_.decal = material_.decal || order == "decal";
            material_.sky = material_.sky || order == "portalsky";
        } else if (is_among(word, {"nonsolid", "water", "areaportal"})) {
            material_.solid = false;
        }
        material_.two_sided = material_.two_sided || is_among(word, {"twosided", "backsided"});
        material_.translucent = material_.translucent || word == "translucent";
        material_.decal =
            material_.decal || word == "polygonoffset" || word.ends_with("decal_macro");
        material_.solid = material_.solid && !word.ends_with("decal_macro");
        material_.utility =
            material_.utility || word.ends_with("clip") ||
            is_among(word, {"nonsolid", "areaportal", "noshadows", "forceshadows", "collision"});
    }

    /// Answers whether the stage gives colour.
    bool read_blend(MaterialStage& stage) {
        std::string words = next_lower();
        if (lexer_.accept(",")) {
            words += ',' + next_lower();
        }
        stage.diffuse = words == "diffusemap";
        const auto named = std::ranges::find(blend_names, words, &BlendName::words);
        if (named == blend_names.end()) {
            return stage.diffuse;
        }
        stage.blend = named->blend;
        stage.inverted = named->inverted;
        return true;
    }

    void read_color(const std::string& word, MaterialStage& stage) {
        constexpr auto channels = std::to_array<std::pair<std::string_view, std::array<int, 2>>>({
            {"red", {0, 1}},
            {"green", {1, 2}},
            {"blue", {2, 3}},
            {"alpha", {3, 4}},
            {"rgb", {0, 3}},
            {"rgba", {0, 4}},
            {"color", {0, 4}},
        });
        for (const auto& [name, range] : channels) {
            if (name != word) {
                continue;
            }
            std::optional<float> value = constant();
            for (int i = range[0]; i < range[1]; ++i) {
                stage.varies = stage.varies || !value;
                stage.color[i] = std::min(value.value_or(1), 1.0F);
                value = lexer_.accept(",") ? constant() : value;
            }
        }
    }

    void read_stage() {
        MaterialStage stage;
        bool gives_color = true;
        material_.has_stages = true;
        while (const std::optional<std::string> word = next_in_block()) {
            if (*word == "blend") {
                gives_color = read_blend(stage) && gives_color;
            } else if (*word == "map") {
                stage.image = image();
            } else if (*word == "alphatest") {
                stage.alpha_test = constant().value_or(0.5F);
            } else if (*word == "scale") {
                stage.scale.x = constant().value_or(1);
                stage.scale.y = lexer_.accept(",") ? constant().value_or(1) : 1;
            } else if (*word == "texgen") {
                material_.sky = next_lower().find("sky") != std::string::npos || material_.sky;
            } else if (is_among(*word, {"maskcolor", "program", "fragmentprogram"})) {
                gives_color = false;
            } else {
                stage.varies = stage.varies || *word == "if";
                stage.clamped =
                    stage.clamped || is_among(*word, {"clamp", "zeroclamp", "alphazeroclamp"});
                read_color(*word, stage);
            }
        }
        if (stage.varies) {
            material_.unread.insert("expressions");
        }
        if (gives_color && !stage.image.empty()) {
            material_.stages.push_back(std::move(stage));
        }
    }

    Lexer lexer_;
    MaterialDecl material_;
};

} // namespace

MaterialDecl read_material(const Decl& decl) {
    return MaterialReader{decl}.run();
}

} // namespace diorama::idtech
