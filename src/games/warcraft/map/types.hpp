// What the types of units, items, destructibles and doodads look like: by the map's object data,
// over the game's tables.
#pragma once

#include "games/warcraft/format/slk.hpp"
#include "games/warcraft/map/map.hpp"

namespace diorama::warcraft {

/// Those of one kind. Columns are named as in the game's tables, in lower case.
class Types {
public:
    /// `kind` is as in `Map::ObjectFile`.
    Types(char kind, const Map& map, asset::Loader& loader);

    bool has(const std::string& id) const;
    /// The stock type that it was made from, or else itself.
    const std::string& base_of(const std::string& id) const;

    /// None when nothing says. It is empty when something says that there is none.
    std::optional<std::string> text(const std::string& id, const std::string& column) const;
    std::optional<float> number(const std::string& id, const std::string& column) const;

private:
    using Fields = std::map<std::string, std::string, std::less<>>;
    struct Changed {
        std::string base;
        Fields fields;
    };

    void read_profile(std::string_view text, bool hd);
    std::optional<std::string> stock_text(const std::string& id, const std::string& column) const;

    std::map<std::string, Changed> changed_;
    std::map<std::string, Fields, std::less<>> profiles_;
    std::vector<Table> tables_;
};

/// None, without a warning, when no layer has it.
std::optional<Table> find_table(std::string_view path, asset::Loader& loader);

/// False for the paths by which authors make a thing invisible.
bool names_a_file(std::string_view path);

/// The path of the model for a variation, if there is one. `count` is none when it is not known.
std::optional<std::string> find_variation(std::string_view path, int variation,
                                          std::optional<float> count, asset::Loader& loader);

} // namespace diorama::warcraft
