#include "games/wow/build/doodads.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/game_paths.hpp"
#include "games/wow/build/group_lists.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/paths.hpp"
#include "vfs/list_file.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

/// What stands on a floor is looked for a little above it.
constexpr glm::vec3 off_the_floor{0, 0, 0.1F};

/// Of a rotation matrix. It is exact where Y is turned a quarter, as a doodad on its side is.
glm::vec3 degrees_of(const glm::dmat3& turn) {
    const double x = std::atan2(turn[1][2], turn[2][2]);
    const double y = std::atan2(-turn[0][2], std::hypot(turn[0][0], turn[0][1]));
    const double z = std::atan2(std::sin(x) * turn[2][0] - std::cos(x) * turn[1][0],
                                std::cos(x) * turn[1][1] - std::sin(x) * turn[2][1]);
    return glm::round(glm::degrees(glm::dvec3{x, y, z}) * 1e4) / 1e4 + 0.0;
}

wmo::DoodadSet set_named(std::string_view name, std::size_t first) {
    wmo::DoodadSet set{.first = static_cast<std::uint32_t>(first)};
    name.copy(set.name.data(), set.name.size() - 1);
    return set;
}

/// Makes a root's doodads anew, from what they were and what they are to be.
class Furnisher {
public:
    Furnisher(const GroupsAt& groups_at, Building& building, const Report& report)
        : groups_at_{groups_at}, building_{building}, root_{building.root}, report_{report},
          before_{doodads_of(root_)}, stays_(before_.size()) {
        for (const Doodad& doodad : before_) {
            model_fields_.emplace(doodad.model, root_.doodads[*doodad.record].name());
        }
    }

    /// It is added when it is new.
    std::size_t set_number(const std::string& name) {
        std::vector<wmo::DoodadSet>& sets = root_.doodad_sets;
        if (sets.empty()) {
            sets.push_back(first_doodad_set());
        }
        if (name.empty() || name == first_set_name) {
            return 0;
        }
        const wmo::DoodadSet fresh = set_named(name, root_.doodads.size());
        const auto found = std::ranges::find_if(sets, [&](const wmo::DoodadSet& set) {
            return core::equal_ignoring_case(doodad_set_name(set), name) || set.name == fresh.name;
        });
        if (found != sets.end()) {
            return static_cast<std::size_t>(found - sets.begin());
        }
        if (name.size() >= fresh.name.size()) {
            report_.warn("client-limit",
                         fmt::format("the name of doodad set \"{}\" is cut to {} bytes", name,
                                     fresh.name.size() - 1));
        }
        sets.push_back(fresh);
        return sets.size() - 1;
    }

    Result<> add(const Doodad& doodad) {
        const Doodad* was = doodad.record ? &before_[*doodad.record] : nullptr;
        Entry entry = was ? stored(*doodad.record) : Entry{{.color = color_near(doodad.position)}};
        if (!was || doodad.model != was->model) {
            const Result<std::uint32_t> field = model_field(doodad.model);
            DIORAMA_TRY(field);
            entry.record.name_and_flags += *field - entry.record.name();
        }
        if (!was || doodad.degrees != was->degrees) {
            const glm::quat turn{glm::radians(doodad.degrees)};
            entry.record.rotation = {turn.x, turn.y, turn.z, turn.w};
        }
        // As bytes, since a damaged file's need not equal itself.
        using Bits = std::array<std::uint32_t, 3>;
        if (!was || std::bit_cast<Bits>(doodad.position) != std::bit_cast<Bits>(was->position)) {
            entry.listers = groups_at_(doodad.position + off_the_floor);
            if (was && !lists(entry.listers.front(), *doodad.record)) {
                entry.record.color = color_near(doodad.position);
            }
        }
        entry.record.position = doodad.position;
        entry.record.scale = doodad.scale;
        if (was && doodad.set == was->set) {
            stays_[*doodad.record] = std::move(entry);
        } else {
            joining_[set_number(doodad.set)].push_back(std::move(entry));
        }
        return {};
    }

    void finish() {
        const std::vector<Entry> entries = in_order();
        std::vector<std::optional<std::size_t>> numbers(before_.size());
        root_.doodads.clear();
        const bool has_brightness = !std::exchange(root_.doodad_brightness, {}).empty();
        for (const Entry& entry : entries) {
            if (entry.old_number) {
                numbers[*entry.old_number] = root_.doodads.size();
            }
            root_.doodads.push_back(entry.record);
            if (has_brightness) {
                root_.doodad_brightness.push_back(entry.brightness);
            }
        }
        renumber(&wmo::Group::doodads, numbers, building_.groups);
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (!entries[i].listers.empty()) {
                relist(&wmo::Group::doodads, i, entries[i].listers, building_.groups);
            }
        }
    }

private:
    struct Entry {
        wmo::Doodad record;
        float brightness = 1;
        std::optional<std::size_t> old_number;
        std::vector<std::size_t> listers; ///< Empty when they stay the same.
    };

    Entry stored(std::size_t number) const {
        const std::vector<float>& brightness = root_.doodad_brightness;
        return {root_.doodads[number], number < brightness.size() ? brightness[number] : 1, number};
    }

    bool lists(std::size_t group, std::size_t doodad) const {
        return std::ranges::count(building_.groups[group].doodads, doodad) > 0;
    }

    /// Until it is baked, a doodad is lit as its neighbour is.
    wmo::Bgra color_near(glm::vec3 point) const {
        const auto nearest =
            std::ranges::min_element(root_.doodads, {}, [&](const wmo::Doodad& one) {
                return glm::distance(one.position, point);
            });
        return nearest == root_.doodads.end() ? wmo::Bgra{0, 0, 0, 255} : nearest->color;
    }

    Result<std::uint32_t> model_field(const std::string& model) {
        if (const auto known = model_fields_.find(model); known != model_fields_.end()) {
            return known->second;
        }
        const std::optional<std::uint32_t> id = vfs::id_in(model);
        const bool by_number = !root_.doodad_ids.empty() ||
                               (root_.doodad_names.empty() && root_.texture_names.empty());
        if (id.has_value() != by_number) {
            return core::error(
                "wrong-kind-of-name", {report_.file},
                fmt::format("this building names its models by {}, so it cannot take \"{}\"",
                            id ? "path" : "number", model),
                id ? "give the model's game path" : "give the model's number, as in id:123");
        }
        if (id) {
            root_.doodad_ids.push_back(*id);
            return model_fields_[model] = static_cast<std::uint32_t>(root_.doodad_ids.size() - 1);
        }
        // Buildings call their models ".mdx", whatever the file is.
        std::string path = with_separator(model, '\\');
        if (core::lower_case(path).ends_with(".m2")) {
            path.replace(path.size() - 2, 2, "mdx");
        }
        return model_fields_[model] = wmo::add_name(root_.doodad_names, path);
    }

    /// Those that join a set follow its last. It gives the sets their new ranges.
    std::vector<Entry> in_order() {
        std::vector<wmo::DoodadSet>& sets = root_.doodad_sets;
        const std::size_t count = stays_.size();
        if (joining_.empty() && std::ranges::all_of(stays_, &std::optional<Entry>::has_value)) {
            std::vector<Entry> same;
            std::ranges::transform(stays_, std::back_inserter(same),
                                   [](auto& one) { return *one; });
            return same;
        }
        // By the old number that they end before; there, the empty ones come last.
        std::vector<std::tuple<std::size_t, bool, std::size_t>> ends;
        for (std::size_t i = 0; i < sets.size(); ++i) {
            const std::uint64_t end = std::uint64_t{sets[i].first} + sets[i].count;
            ends.emplace_back(std::min<std::uint64_t>(end, count),
                              sets[i].count == 0 || sets[i].first >= count, i);
        }
        std::ranges::sort(ends);
        std::vector<Entry> entries;
        std::vector<std::size_t> starts;
        auto next = ends.begin();
        for (std::size_t old = 0; old <= count; ++old) {
            for (; next != ends.end() && std::get<0>(*next) == old; ++next) {
                const auto [end, is_empty, number] = *next;
                const std::size_t first = is_empty ? entries.size() : starts[sets[number].first];
                std::ranges::move(joining_[number], std::back_inserter(entries));
                sets[number].first = static_cast<std::uint32_t>(first);
                sets[number].count = static_cast<std::uint32_t>(entries.size() - first);
            }
            starts.push_back(entries.size());
            if (old < count && stays_[old]) {
                entries.push_back(*stays_[old]);
            }
        }
        return entries;
    }

    const GroupsAt& groups_at_;
    Building& building_;
    wmo::Root& root_;
    const Report& report_;
    std::vector<Doodad> before_;
    std::vector<std::optional<Entry>> stays_;           ///< By old number.
    std::map<std::size_t, std::vector<Entry>> joining_; ///< By set.
    std::map<std::string, std::uint32_t> model_fields_;
};

/// A test of doodads, in any case: a glTF calls "doodad 1" "Doodad 1".
auto named(std::string_view name) {
    return [name](const Doodad& doodad) { return core::equal_ignoring_case(doodad.name, name); };
}

void report_unmatched(const Project& project, const std::vector<Doodad>& own,
                      const Report& report) {
    std::vector<std::string> names = project.removed_doodads;
    for (const Project::Doodad& edit : project.doodads) {
        if (edit.model.empty()) {
            names.push_back(edit.name);
        }
    }
    for (const std::string& name : names) {
        if (std::ranges::none_of(own, named(name))) {
            report.warn("edit-unmatched", fmt::format("no doodad is named \"{}\"", name),
                        "the edit is kept, and has no effect");
        }
    }
}

} // namespace

wmo::DoodadSet first_doodad_set() {
    return set_named(first_set_name, 0);
}

std::vector<Doodad> doodads_of(const wmo::Root& root) {
    std::vector<Doodad> doodads;
    for (const wmo::Doodad& record : root.doodads) {
        Doodad doodad{fmt::format("doodad {}", doodads.size()), model_name(root, record),
                      set_name_of(root, doodads.size())};
        place(doodad, transform_of(record));
        doodad.position = record.position;
        doodad.scale = record.scale;
        doodad.record = doodads.size();
        doodads.push_back(std::move(doodad));
    }
    return doodads;
}

std::vector<Doodad> doodads_with(std::vector<Doodad> doodads, const Project& project) {
    const std::size_t own = doodads.size();
    for (std::size_t i = 0; i < project.doodads.size(); ++i) {
        const Project::Doodad& edit = project.doodads[i];
        const std::span known = std::span{doodads}.first(edit.name.empty() ? 0 : own);
        const auto found = std::ranges::find_if(known, named(edit.name));
        if (found == known.end() && edit.model.empty()) {
            continue;
        }
        Doodad& doodad = found != known.end() ? *found : doodads.emplace_back(Doodad{edit.name});
        doodad.model = edit.model.empty() ? doodad.model : edit.model;
        doodad.set = edit.set.empty() ? doodad.set : edit.set == first_set_name ? "" : edit.set;
        doodad.position = edit.position.value_or(doodad.position);
        doodad.degrees = edit.degrees.value_or(doodad.degrees);
        doodad.scale = edit.scale.value_or(doodad.scale);
        doodad.edit = i;
    }
    std::erase_if(doodads, [&](const Doodad& doodad) {
        return !doodad.name.empty() &&
               std::ranges::any_of(project.removed_doodads,
                                   [&](const std::string& name) { return named(name)(doodad); });
    });
    return doodads;
}

glm::mat4 matrix_of(const Doodad& doodad) {
    glm::mat4 matrix{glm::mat3_cast(glm::quat{glm::radians(doodad.degrees)}) * doodad.scale};
    matrix[3] = {doodad.position, 1};
    return matrix;
}

void place(Doodad& doodad, const glm::mat4& matrix) {
    const glm::vec3 x = core::unit_or(matrix[0], {1, 0, 0});
    const glm::vec3 z = core::unit_or(matrix[2], {0, 0, 1});
    doodad.position = matrix[3];
    doodad.degrees = degrees_of(glm::mat3{x, glm::cross(z, x), z});
    doodad.scale = glm::length(glm::vec3{matrix[2]});
}

Result<> place_doodads(const Project& project, const GroupsAt& groups_at, Building& building,
                       const Report& report) {
    report_unmatched(project, building.layout.doodads, report);
    Furnisher furnisher{groups_at, building, report};
    for (const std::string& name : project.doodad_sets) {
        furnisher.set_number(name);
    }
    for (const Doodad& doodad : doodads_with(building.layout.doodads, project)) {
        DIORAMA_TRY(furnisher.add(doodad));
    }
    furnisher.finish();
    const std::vector<wmo::DoodadSet>& sets = building.root.doodad_sets;
    for (std::size_t i = 1; i < sets.size(); ++i) {
        building.layout.doodad_sets.push_back(doodad_set_name(sets[i]));
    }
    return {};
}

} // namespace diorama::wow::build
