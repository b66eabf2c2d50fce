#include "games/idtech/game/difficulty.hpp"

#include "core/random.hpp"
#include "core/text.hpp"
#include "games/idtech/game/origin.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::idtech {
namespace {

constexpr std::string_view default_settings = "atdm:difficulty_settings_default";
constexpr std::string_view map_settings = "atdm:difficulty_settings";

std::string out_of_range(std::string_view value) {
    return fmt::format("the difficulty is {}, and must be from 0 to {}", value, hardest_difficulty);
}

float number_in(std::string_view text) {
    float number = 0;
    core::read_floats(text, {&number, 1});
    return number;
}

} // namespace

Result<int> choose_difficulty(std::optional<int> asked, const Map& map, std::string_view file) {
    const auto is_level = [](int level) { return level >= 0 && level <= hardest_difficulty; };
    if (asked && !is_level(*asked)) {
        return core::caller_error("bad-difficulty", file, out_of_range(std::to_string(*asked)));
    }
    if (asked || map.entities.empty()) {
        return asked.value_or(0);
    }
    const Args& world = map.entities.front().args;
    if (!is_level(world.integer("difficulty"))) {
        return core::error("bad-difficulty",
                           {.file = file, .line = place_of(world, "difficulty").line},
                           out_of_range(world.text("difficulty")));
    }
    return world.integer("difficulty");
}

bool joins_world(const Args& own) {
    const std::string_view def = own.text("classname");
    return core::equal_ignoring_case(def, "func_group") ||
           (core::equal_ignoring_case(def, "func_static") && own.flag("inline"));
}

Difficulty::Difficulty(int level, const Map& map, Decls& decls, core::Warnings& warnings)
    : level_{level}, decls_{decls}, warnings_{warnings} {
    if (const EntityDef* defaults = decls.entity_def(default_settings)) {
        dark_mod_ = true;
        learn(defaults->args);
    }
    for (const MapEntity& entity : map.entities) {
        if (core::equal_ignoring_case(entity.args.text("classname"), map_settings)) {
            learn(entity.args);
        }
    }
    if (const EntityDef* menu = decls.entity_def("difficultyMenu")) {
        name_ = menu->args.text(fmt::format("diff{}default", level));
    }
    if (!map.entities.empty()) {
        name_ =
            std::string{map.entities[0].args.text(fmt::format("difficulty{}Name", level), name_)};
    }
}

std::vector<Difficulty::Rule> Difficulty::rules_in(const Args& args, std::string_view verb) const {
    const std::string prefix = fmt::format("diff_{}_{}_", level_, verb);
    std::vector<Rule> rules;
    for (const auto& arg : args.with_prefix(prefix)) {
        const std::optional<int> index = core::parse_number<int>(arg->key.substr(prefix.size()));
        if (!index) {
            warnings_.add(core::warning(
                "difficulty-rule", place_of(*arg),
                fmt::format("\"{}\" is no rule, since it does not end in a number", arg->key)));
        } else if (!arg->value.empty()) {
            const auto part = [&](std::string_view name) {
                return std::string{args.text(fmt::format("diff_{}_{}_{}", level_, name, *index))};
            };
            if (args.find(fmt::format("diff_{}_arg_{}", level_, *index)) == nullptr) {
                warnings_.add(core::warning(
                    "difficulty-rule", place_of(*arg),
                    fmt::format("\"{}\" has no \"diff_{}_arg_{}\", so it empties \"{}\"", arg->key,
                                level_, *index, arg->value)));
            }
            rules.push_back({part("class"), arg->value, part("arg"),
                             fmt::format("rule {} at {}", arg->key, arg->origin)});
        }
    }
    return rules;
}

void Difficulty::learn(const Args& settings) {
    const std::vector<Rule> rules = rules_in(settings, "change");
    std::set<std::pair<std::string_view, std::string_view>> replaced;
    for (const Rule& rule : rules) {
        replaced.emplace(rule.def, rule.key);
    }
    for (auto& [def, known] : class_rules_) {
        std::erase_if(known,
                      [&](const Rule& old) { return replaced.contains({old.def, old.key}); });
    }
    for (const Rule& rule : rules) {
        class_rules_[rule.def].push_back(rule);
    }
    for (const Rule& rule : rules_in(settings, "cvar")) {
        run(rule, cvars_);
    }
}

void Difficulty::run(const Rule& rule, Args& args) {
    const std::string_view argument = rule.argument;
    if (argument == "_IGNORE") {
        return;
    }
    if (argument.find_first_of("+*-") != 0 || argument.find(' ') != std::string_view::npos) {
        args.cover(rule.key, rule.argument, rule.origin);
        return;
    }
    const float old = args.number(rule.key);
    const float operand = number_in(argument.substr(argument[0] == '-' ? 0 : 1));
    args.cover(rule.key, number_text(argument[0] == '*' ? old * operand : old + operand),
               fmt::format("{} ({})", rule.origin, argument));
}

void Difficulty::apply(Args& args) const {
    std::string def{args.text("classname")};
    std::set<std::string> own_keys;
    for (const Rule& rule : rules_in(args, "change")) {
        run(rule, args);
        own_keys.insert(rule.key);
    }
    std::vector<std::string> chain;
    for (std::set<std::string> seen; !class_rules_.empty() && !def.empty() &&
                                     chain.size() <= most_ancestors && seen.insert(def).second;) {
        chain.push_back(def);
        const EntityDef* found = decls_.entity_def(def);
        def = found ? found->difficulty_parent : "";
    }
    for (; !chain.empty(); chain.pop_back()) {
        const auto rules = class_rules_.find(chain.back());
        for (const Rule& rule :
             rules == class_rules_.end() ? std::span<const Rule>{} : rules->second) {
            if (!own_keys.contains(rule.key)) {
                run(rule, args);
            }
        }
    }
}

std::string Difficulty::inhibits(const Map& map, std::size_t entity,
                                 std::optional<std::uint64_t> seed) const {
    const Args& own = map.entities[entity].args;
    if (entity == 0 && core::equal_ignoring_case(own.text("classname"), "worldspawn")) {
        return {};
    }
    constexpr std::array doom_keys{"not_easy", "not_medium", "not_hard"};
    const auto because = [&](std::string_view key) {
        const Arg& arg = *own.find(key);
        return fmt::format("\"{}\" is \"{}\" at {}", arg.key, arg.value, arg.origin);
    };
    if (const std::string key = fmt::format("diff_{}_nospawn", level_); own.flag(key)) {
        return because(key);
    }
    if (!dark_mod_ && own.flag(doom_keys[level_])) {
        return because(doom_keys[level_]);
    }
    if (seed && own.number("random_remove", 1) < core::Random{~*seed}.keyed(entity).unit()) {
        return because("random_remove") + ", and it lost the draw for this seed";
    }
    return {};
}

} // namespace diorama::idtech
