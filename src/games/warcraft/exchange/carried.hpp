// The MDX records that ride in a neutral model's extras.
#pragma once

#include "games/warcraft/exchange/properties.hpp"

namespace diorama::warcraft {

/// Each model here has only the records that one owner's properties state.
struct Carried {
    std::optional<mdx::Model> header;
    std::map<std::size_t, mdx::Model> by_node;
    std::map<std::size_t, mdx::Model> by_material;

    /// Null when the node has none.
    const mdx::Model* of_node(std::size_t node) const;
    /// For the header and each of the others.
    void for_each(const std::function<void(mdx::Model&)>& visit);
};

Result<Carried> read_carried(const model::Model& source, std::string_view file,
                             core::Warnings& warnings);

} // namespace diorama::warcraft
