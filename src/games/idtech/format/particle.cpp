#include "games/idtech/format/particle.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

using Stage = ParticleStage;

constexpr auto numbers = std::to_array<std::pair<std::string_view, float Stage::*>>({
    {"count", &Stage::count},
    {"time", &Stage::time},
    {"cycles", &Stage::cycles},
    {"timeoffset", &Stage::time_offset},
    {"deadtime", &Stage::dead_time},
    {"bunching", &Stage::bunching},
    {"animationframes", &Stage::animation_frames},
    {"animationrate", &Stage::animation_rate},
    {"angle", &Stage::angle},
    {"fadein", &Stage::fade_in},
    {"fadeout", &Stage::fade_out},
    {"fadeindex", &Stage::fade_index},
    {"randomdistribution", &Stage::random_distribution},
    {"entitycolor", &Stage::entity_color},
});

constexpr auto curves = std::to_array<std::pair<std::string_view, LifeCurve Stage::*>>(
    {{"speed", &Stage::speed},
     {"size", &Stage::size},
     {"aspect", &Stage::aspect},
     {"rotation", &Stage::rotation}});

class StageReader {
public:
    StageReader(Lexer& lexer, const Decls& decls) : lexer_{lexer}, decls_{decls} {}

    Stage read() {
        for (Token token = lexer_.next(); token.kind != Token::Kind::end && !token.is("}");
             token = lexer_.next()) {
            read_value_of(core::lower_case(token.text));
        }
        return stage_;
    }

private:
    /// Quoted or not. It reads nothing unless a number comes next.
    std::optional<float> number() {
        Lexer ahead = lexer_;
        const float sign = ahead.accept("-") ? -1 : 1;
        const Token token = ahead.next();
        auto value = static_cast<float>(std::min(token.number, 1e6));
        if (token.kind != Token::Kind::number) {
            value = NAN;
            core::read_floats(token.kind == Token::Kind::string ? token.text : "", {&value, 1});
        }
        if (std::isnan(value)) {
            return std::nullopt;
        }
        lexer_ = ahead;
        return sign * std::clamp(value, -1e6F, 1e6F);
    }

    void read_numbers(std::span<float> all) {
        std::ranges::generate(all, [this] { return number().value_or(0); });
    }

    template <class Kind>
    void read_choice(Stage::Choice<Kind>& choice, std::initializer_list<std::string_view> names) {
        const auto found = std::ranges::find(names, core::lower_case(lexer_.next().text));
        choice.kind = found == names.end() ? Kind{} : static_cast<Kind>(found - names.begin());
        read_numbers(choice.numbers);
    }

    LifeCurve curve() {
        const std::optional<float> from = number();
        if (!from) {
            return {.table = read_table(lexer_.next().text, decls_)};
        }
        return {*from, lexer_.accept("to") ? number().value_or(*from) : *from};
    }

    void read_value_of(const std::string& word) {
        for (const auto& [name, member] : numbers) {
            stage_.*member = name == word ? number().value_or(0) : stage_.*member;
        }
        for (const auto& [name, member] : curves) {
            if (name == word) {
                stage_.*member = curve();
            }
        }
        if (word == "material") {
            stage_.material = lexer_.next_word().text;
        } else if (word == "distribution") {
            read_choice(stage_.distribution, {"rect", "cylinder", "sphere"});
        } else if (word == "direction") {
            read_choice(stage_.direction, {"cone", "outward"});
        } else if (word == "orientation") {
            read_choice(stage_.orientation, {"view", "aimed", "x", "y", "z"});
        } else if (word == "custompath") {
            read_choice(stage_.custom_path, {"standard", "helix", "flies", "spherical"});
        } else if (word == "color" || word == "fadecolor" || word == "offset") {
            std::array<float, 4> read{};
            read_numbers(read);
            const glm::vec4 value{read[0], read[1], read[2], read[3]};
            stage_.offset = word == "offset" ? glm::vec3{value} : stage_.offset;
            stage_.color = word == "color" ? value : stage_.color;
            stage_.fade_color = word == "fadecolor" ? value : stage_.fade_color;
        } else if (word == "gravity") {
            stage_.world_gravity = lexer_.accept("world");
            stage_.gravity = number().value_or(0);
        }
    }

    Lexer& lexer_;
    const Decls& decls_;
    Stage stage_;
};

} // namespace

float LifeCurve::greatest() const {
    float most = table ? 1 : std::max(std::abs(from), std::abs(to));
    for (const float value : table ? std::span{table->values} : std::span<const float>{}) {
        most = std::max(most, std::abs(value));
    }
    return most;
}

std::vector<ParticleStage> read_particle(const Decl& decl, const Decls& decls) {
    constexpr std::size_t most_stages = 32;
    std::vector<Stage> stages;
    Lexer lexer{decl.body, "", Dialect::decl};
    lexer.next();
    for (Token token = lexer.next(); token.kind != Token::Kind::end && stages.size() < most_stages;
         token = lexer.next()) {
        if (token.is("{")) {
            stages.push_back(StageReader{lexer, decls}.read());
        }
    }
    return stages;
}

} // namespace diorama::idtech
