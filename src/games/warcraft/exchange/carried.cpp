#include "games/warcraft/exchange/carried.hpp"

#include "core/try.hpp"

namespace diorama::warcraft {

const mdx::Model* Carried::of_node(std::size_t node) const {
    const auto found = by_node.find(node);
    return found == by_node.end() ? nullptr : &found->second;
}

void Carried::for_each(const std::function<void(mdx::Model&)>& visit) {
    if (header) {
        visit(*header);
    }
    for (auto* list : {&by_node, &by_material}) {
        for (auto& [owner, records] : *list) {
            visit(records);
        }
    }
}

Result<Carried> read_carried(const model::Model& source, std::string_view file,
                             core::Warnings& warnings) {
    Carried carried;
    for (std::size_t i = 0; i < source.nodes.size(); ++i) {
        const model::Node& node = source.nodes[i];
        const std::string_view kind = text_in(node.extras, property::kind);
        if (kind.empty() || kind == property::overlay_kind || kind == property::pictures_kind) {
            continue;
        }
        if (number_in(node.extras, property::format).value_or(0) > property::version) {
            return core::error("bad-property", {file}, "its properties are from a newer Diorama");
        }
        Result<mdx::Model> records = records_in(node.extras, node.name, file, warnings);
        DIORAMA_TRY(records);
        if (kind != "Model") {
            carried.by_node.emplace(i, *std::move(records));
        } else if (!carried.header) {
            carried.header = *std::move(records);
        } else {
            return core::error("bad-property", {file},
                               "it holds two exported models, whose textures have the same numbers",
                               "convert them one by one, or delete the properties of one");
        }
    }
    // Without the header's textures, a material's layers mean nothing.
    for (std::size_t i = 0; carried.header && i < source.materials.size(); ++i) {
        const model::Material& material = source.materials[i];
        if (text_in(material.extras, property::kind) == "Material") {
            Result<mdx::Model> records = records_in(material.extras, material.name, file, warnings);
            DIORAMA_TRY(records);
            carried.by_material.emplace(i, *std::move(records));
        }
    }
    return carried;
}

} // namespace diorama::warcraft
