// What a person does to a building, as changes to its project file. Groups, portals and triangles
// are those of the last build, by their indices in its layout.
#pragma once

#include "games/wow/build/layout.hpp"

namespace diorama::wow::edit {

using wow::LightSource;
using wow::build::Doodad;
using wow::build::Layout;
using wow::build::Project;
using Indices = std::span<const std::size_t>;

class Edits {
public:
    Edits(Project& project, const Layout& layout) : project_{project}, layout_{layout} {}

    /// A name that is taken gets a number.
    void rename_group(std::size_t group, const std::string& name);
    void set_indoor(std::size_t group, bool indoor);
    void merge_groups(std::size_t group, std::size_t into);
    /// Splits them off from wherever they are.
    void make_group(Indices triangles, const std::string& name);
    void move_to_group(Indices triangles, std::size_t group);

    void make_batch(Indices triangles);
    /// The batch of that name, which is made if it is new. So it also merges and renames.
    void move_to_batch(Indices triangles, const std::string& name);
    /// Of all of a batch's triangles. None follows the group.
    void set_batch_class(Indices triangles, std::optional<wow::BatchClass> batch_class);
    void set_role(Indices triangles, wow::build::Role role);

    /// It snaps to the opening that is near the point.
    void place_portal(glm::vec3 point);
    /// It has exactly these corners.
    void draw_portal(std::span<const glm::vec3> corners);
    void remove_portal(std::size_t portal);
    /// The project's portal that a mark is about, if it is about one.
    void remove_portal(const Layout::Mark& mark);

    /// Adds it, or replaces the one of its name. One with no name gets a new one, which is the
    /// answer.
    std::string put_light(LightSource light);
    void remove_light(const LightSource& light);

    void add_doodad(const std::string& model, const std::string& set, glm::vec3 position);
    /// The project gains only what differs.
    void change_doodad(const Doodad& before, const Doodad& after);
    void remove_doodad(const Doodad& doodad);

private:
    Project::Group& entry_of(std::size_t group);
    std::string free_group_name(const std::string& name) const;
    /// Takes the triangles out of all the entries, and puts them in one.
    template <class Entry>
    void assign(Indices triangles, std::vector<Entry>& entries, Entry& owner) const;

    Project& project_;
    const Layout& layout_;
};

} // namespace diorama::wow::edit
