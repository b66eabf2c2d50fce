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
    {"deform", "deforms"},
    {"guisurf", "GUIs"},
    {"program", "GPU programs"},
    {"fragmentprogram", "GPU programs"},
    {"blendlight", "blended lights"},
    {"mirrorrendermap", "mirrors"},
});

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

class MaterialReader {
public:
    MaterialReader(const Decl& decl, const Decls& decls)
        : lexer_{decl.body, "", Dialect::decl}, decls_{decls} {}

    MaterialDecl run() {
        lexer_.next();
        bool stops_players = false;
        bool is_forced_opaque = false;
        while (const std::optional<std::string> word = next_in_block()) {
            stops_players = stops_players || is_among(*word, {"playerclip", "solid"});
            is_forced_opaque = is_forced_opaque || *word == "forceopaque";
            read_global(*word);
        }
        // The games then add it to black.
        if (std::vector<MaterialStage>& stages = material_.stages;
            is_forced_opaque && !stages.empty() && stages[0].blend == Blend::add_whole) {
            stages[0].blend = Blend::opaque;
        }
        material_.translucent = material_.translucent && !is_forced_opaque;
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

    ImageProgram image(int depth = 0) {
        constexpr int deepest = 8;
        constexpr std::size_t most_images = 2;
        ImageProgram made{lexer_.next_word().text};
        if (depth == deepest || !lexer_.accept("(")) {
            return made;
        }
        made.name = core::lower_case(made.name);
        made.images.push_back(image(depth + 1));
        while (lexer_.accept(",")) {
            if (made.name.starts_with("add") && made.images.size() < most_images) {
                made.images.push_back(image(depth + 1));
            } else {
                made.numbers.push_back(expression().at({}));
            }
        }
        lexer_.accept(")");
        return made;
    }

    Expression expression() { return Expression::read(lexer_, decls_); }

    static std::optional<MaterialStage::Kind> lit_kind(std::string_view word) {
        using enum MaterialStage::Kind;
        return word == "diffusemap"    ? diffuse
               : word == "bumpmap"     ? bump
               : word == "specularmap" ? std::optional{specular}
                                       : std::nullopt;
    }

    void read_global(const std::string& word) {
        if (word == "{") {
            read_stage();
        } else if (const auto kind = lit_kind(word)) {
            material_.has_stages = true;
            material_.stages.push_back({*kind, image()});
        } else if (word == "qer_editorimage") {
            material_.editor_image = image().path();
        } else if (word == "lightfalloffimage") {
            material_.light_falloff = image();
        } else if (is_among(word,
                            {"ambientlight", "ambientcubiclight", "foglight", "blendlight"})) {
            using enum MaterialDecl::LightKind;
            material_.light_kind = word == "foglight"     ? fog
                                   : word == "blendlight" ? blend
                                                          : ambient;
        } else if (word == "sort") {
            const std::string order = next_lower();
            material_.decal = material_.decal || order == "decal";
            material_.portal_sky = material_.portal_sky || order == "portalsky";
            material_.sky = material_.sky || material_.portal_sky;
        } else if (is_among(word, {"nonsolid", "water", "areaportal"})) {
            material_.solid = false;
        }
        material_.two_sided = material_.two_sided || is_among(word, {"twosided", "backsided"});
        material_.no_shadows = material_.no_shadows || word == "noshadows";
        material_.force_shadows = material_.force_shadows || word == "forceshadows";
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
        stage.kind = lit_kind(words).value_or(MaterialStage::Kind::unlit);
        const auto named = std::ranges::find(blend_names, words, &BlendName::words);
        if (named == blend_names.end()) {
            return stage.kind != MaterialStage::Kind::unlit;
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
            Expression value = expression();
            for (int i = range[0]; i < range[1]; ++i) {
                stage.color[i] = value;
                value = lexer_.accept(",") ? expression() : value;
            }
        }
        for (int i = 0; i < 4 && word == "colored"; ++i) {
            stage.color[i] = Expression::parm(i);
        }
    }

    void read_move(const std::string& word, MaterialStage& stage) {
        using enum MaterialStage::Move::Kind;
        constexpr std::size_t most = 16;
        constexpr auto kinds =
            std::to_array<std::pair<std::string_view, MaterialStage::Move::Kind>>(
                {{"translate", translate},
                 {"scroll", translate},
                 {"scale", scale},
                 {"centerscale", center_scale},
                 {"shear", shear},
                 {"rotate", rotate}});
        for (const auto& [name, kind] : kinds) {
            if (name == word && stage.moves.size() < most) {
                MaterialStage::Move& move =
                    stage.moves.emplace_back(MaterialStage::Move{kind, expression()});
                move.b = lexer_.accept(",") ? expression() : move.a;
            }
        }
    }

    void read_texgen(MaterialStage& stage) {
        const std::string kind = next_lower();
        const bool is_sky = kind.find("sky") != std::string::npos;
        material_.sky = material_.sky || is_sky;
        stage.uv_from = is_sky                                  ? UvSource::sky
                        : is_among(kind, {"reflect", "normal"}) ? UvSource::mirror
                                                                : UvSource::first;
        if (kind == "wobblesky") {
            expression();
            expression();
            stage.sky_turns = expression();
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
            } else if (is_among(*word, {"cubemap", "cameracubemap"})) {
                stage.cube = *word == "cubemap" ? MaterialStage::Cube::plain
                                                : MaterialStage::Cube::of_camera;
                stage.image = image();
            } else if (*word == "alphatest") {
                stage.alpha_test = expression();
            } else if (*word == "if") {
                stage.condition = expression();
            } else if (is_among(*word, {"vertexcolor", "inversevertexcolor"})) {
                stage.paint = *word == "vertexcolor" ? MaterialStage::Paint::plain
                                                     : MaterialStage::Paint::inverse;
            } else if (*word == "texgen") {
                read_texgen(stage);
            } else if (is_among(*word, {"maskcolor", "program", "fragmentprogram"})) {
                gives_color = false;
            } else {
                read_move(*word, stage);
                stage.clamped =
                    stage.clamped || is_among(*word, {"clamp", "zeroclamp", "alphazeroclamp"});
                read_color(*word, stage);
            }
        }
        constexpr std::size_t most_stages = 256;
        if (gives_color && !stage.image.name.empty() && material_.stages.size() < most_stages) {
            material_.stages.push_back(std::move(stage));
        }
    }

    Lexer lexer_;
    const Decls& decls_;
    MaterialDecl material_;
};

} // namespace

bool MaterialStage::is_constant() const {
    return condition.is_constant() && alpha_test.is_constant() && sky_turns.at({}) == 0 &&
           std::ranges::all_of(color, &Expression::is_constant) &&
           std::ranges::all_of(
               moves, [](const Move& one) { return one.a.is_constant() && one.b.is_constant(); });
}

glm::vec4 MaterialStage::color_at(const Terms& terms) const {
    return {color[0].at(terms), color[1].at(terms), color[2].at(terms), color[3].at(terms)};
}

UvTransform MaterialStage::uv_at(const Terms& terms) const {
    if (cube != Cube::none) {
        return {{}, {}, {sky_turns.at(terms) * terms.seconds / 60, 0}};
    }
    const auto about_middle = [](const glm::mat2& axes) {
        glm::mat3 whole{axes};
        whole[2] = {glm::vec2{0.5F} - axes * glm::vec2{0.5F}, 1};
        return whole;
    };
    glm::mat3 all{1};
    for (const Move& move : moves) {
        const float a = move.a.at(terms);
        const float b = move.b.at(terms);
        const glm::vec2 turn{std::cos(2 * core::pi * a), std::sin(2 * core::pi * a)};
        all *= move.kind == Move::Kind::translate      ? glm::mat3{1, 0, 0, 0, 1, 0, a, b, 1}
               : move.kind == Move::Kind::scale        ? glm::mat3{glm::mat2{a, 0, 0, b}}
               : move.kind == Move::Kind::center_scale ? about_middle({a, 0, 0, b})
               : move.kind == Move::Kind::shear        ? about_middle({1, b, a, 1})
                                                : about_middle({turn.x, turn.y, -turn.y, turn.x});
    }
    return {{all[0].x, all[0].y}, {all[1].x, all[1].y}, {all[2].x, all[2].y}};
}

MaterialDecl read_material(const Decl& decl, const Decls& decls) {
    return MaterialReader{decl, decls}.run();
}

} // namespace diorama::idtech
