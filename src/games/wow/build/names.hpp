// What the names of a mesh's objects ask for, as the edits of a project.
#pragma once

#include "games/wow/build/layout.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

/// Without the ".001" that Blender gives to a copy.
std::string_view base_name(std::string_view name);

/// What follows the word, when the name is the word or starts with it and a separator.
std::optional<std::string> after(std::string_view word, std::string_view name);

/// The project with the names' edits before its own, so that its own win.
Project with_named_edits(Project project, const model::Model& model, const glm::mat4& to_building);

/// Of a flattened model, each by the name of its node.
std::vector<Doodad> marked_doodads(const model::Model& model, const glm::mat4& to_building);

/// Tells apart things that share a name, so that an edit can take one of them.
class UniqueNames {
public:
    /// "Lamp", and then "Lamp 2".
    std::string from(const std::string& name);

private:
    std::map<std::string, std::size_t> uses_;
};

} // namespace diorama::wow::build
