#include "games/wow/build/project.hpp"

#include "core/hash.hpp"
#include "core/text.hpp"
#include "games/wow/format/json_fields.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

using namespace json;

constexpr std::string_view format_name = "diorama-project";
constexpr std::array<std::string_view, 4> role_names{"solid", "decoration", "collision", "ignored"};
constexpr std::array<std::string_view, 3> class_names{"transition", "interior", "exterior"};
constexpr std::array<std::string_view, 2> up_names{"y", "z"};
constexpr float widest_seal = 0.25F;

template <class T>
std::optional<T> choice(Fields& fields, const char* key, std::span<const std::string_view> names) {
    const std::string text = fields.text(key);
    const auto found = std::ranges::find(names, text);
    std::string all;
    for (const std::string_view name : names) {
        all += fmt::format("{}{}", all.empty() ? "" : name == names.back() ? " or " : ", ", name);
    }
    fields.require(text.empty() || found != names.end(),
                   fmt::format("\"{}\" must be {}", key, all));
    return text.empty() ? std::nullopt : std::optional{static_cast<T>(found - names.begin())};
}

template <class T>
std::vector<T> entries(Fields& fields, const char* key, T (*read)(Fields)) {
    std::vector<T> all;
    for (Json& entry : fields.list(key)) {
        all.push_back(
            read({std::move(entry), fmt::format("{}{}[{}]: ", fields.place(), key, all.size())}));
    }
    return all;
}

std::optional<std::uint32_t> whole_number(const Json& value, const Fields& fields,
                                          const char* key) {
    fields.require(value.is_null() || (value.is_number_unsigned() && value <= UINT32_MAX),
                   fmt::format("\"{}\" needs whole numbers, with no point and no quotes", key));
    return value.is_null() ? std::nullopt : std::optional{value.get<std::uint32_t>()};
}

std::vector<std::string> names_in(Fields& fields, const char* key) {
    std::vector<std::string> names;
    for (const Json& name : fields.list(key)) {
        fields.require(name.is_string(), fmt::format("\"{}\" must be a list of names", key));
        names.push_back(name.get<std::string>());
    }
    return names;
}

Selection read_selection(Fields fields) {
    Selection selection{fields.text("object"), fields.text("material"), {}, fields.points("at")};
    const std::vector<glm::vec3> box = fields.points("within");
    fields.require(box.empty() || box.size() == 2, "\"within\" must be two corners of a box");
    if (!box.empty()) {
        selection.within = {glm::min(box[0], box[1]), glm::max(box[0], box[1])};
    }
    fields.finish();
    return selection;
}

Project::Group read_group(Fields fields) {
    Project::Group group{fields.text("name"), fields.points("rooms"), fields.flag("indoor"),
                         entries(fields, "triangles", read_selection)};
    for (const Json& number : fields.list("numbers")) {
        group.numbers.push_back(whole_number(number, fields, "numbers").value_or(0));
    }
    fields.finish();
    return group;
}

Project::Portal read_portal(Fields fields) {
    Project::Portal portal{fields.text("name"), fields.points("corners"),
                           fields.flag("snap").value_or(true)};
    fields.finish();
    fields.require(!portal.corners.empty(), "\"corners\" must hold at least one point");
    return portal;
}

Project::Batch read_batch(Fields fields) {
    Project::Batch batch{fields.text("name"), choice<BatchClass>(fields, "class", class_names),
                         entries(fields, "triangles", read_selection)};
    fields.finish();
    return batch;
}

Project::Faces read_faces(Fields fields) {
    const std::optional<Role> role = choice<Role>(fields, "role", role_names);
    std::vector<Selection> triangles = entries(fields, "triangles", read_selection);
    fields.finish();
    fields.require(role.has_value(), "\"role\" is needed");
    return {*role, std::move(triangles)};
}

Project::Doodad read_doodad(Fields fields) {
    Project::Doodad doodad{fields.text("model"), fields.text("set")};
    fields.read("position", doodad.position, -huge);
    fields.read("degrees", doodad.degrees, -huge);
    fields.read("scale", doodad.scale, 0.0F, huge);
    doodad.name = fields.text("name");
    fields.finish();
    fields.require(!doodad.model.empty() || !doodad.name.empty(),
                   "\"model\" must be a model's game path");
    return doodad;
}

Project::Material read_material(Fields fields) {
    Project::Material material{fields.text("name")};
    for (std::size_t i = 0; i < texture_keys.size(); ++i) {
        material.textures[i] = fields.text(texture_keys[i]);
    }
    material.shader = whole_number(fields.take("shader"), fields, "shader");
    material.flags = whole_number(fields.take("flags"), fields, "flags");
    material.blend = whole_number(fields.take("blend"), fields, "blend");
    fields.finish();
    fields.require(!material.name.empty(), "\"name\" must be a material's name");
    return material;
}

Project read_root(Fields& root) {
    Project project{root.text("mesh"), root.text("member"), choice<bool>(root, "up", up_names)};
    root.require(!project.mesh.empty(), "\"mesh\" must be the path of a mesh");
    root.read("scale", project.scale, 1e-9F, huge);
    project.game_path = root.text("game_path");
    project.find_portals = root.flag("find_portals").value_or(true);
    root.read("seal_gaps", project.seal_gaps, 0, widest_seal);
    project.groups = entries(root, "groups", read_group);
    project.portals = entries(root, "portals", read_portal);
    project.removed_portals = root.points("removed_portals");
    project.batches = entries(root, "batches", read_batch);
    project.faces = entries(root, "faces", read_faces);
    project.lights = entries(root, "lights", read_light);
    project.doodad_sets = names_in(root, "doodad_sets");
    project.doodads = entries(root, "doodads", read_doodad);
    project.removed_doodads = names_in(root, "removed_doodads");
    project.materials = entries(root, "materials", read_material);
    root.text("starter");
    root.finish();
    return project;
}

/// The members of an object or a list, as they are written.
class Members {
public:
    explicit Members(std::string_view separator = ", ") : separator_{separator} {}

    Members& add(std::string_view value) {
        text_.append(text_.empty() ? "" : separator_).append(value);
        return *this;
    }
    Members& add(std::string_view key, std::string_view value, bool wanted = true) {
        return wanted ? add(fmt::format("\"{}\": {}", key, value)) : *this;
    }
    Members& text(std::string_view key, std::string_view value) {
        return add(key, in_quotes(value), !value.empty());
    }

    Members& number(std::string_view key, std::optional<std::uint32_t> value) {
        return add(key, std::to_string(value.value_or(0)), value.has_value());
    }

    const std::string& joined() const { return text_; }
    std::string object() const { return '{' + text_ + '}'; }

private:
    std::string_view separator_;
    std::string text_;
};

/// A list on one line, or with a line for each entry.
template <class T>
std::string list_of(const std::vector<T>& values, bool tall = false);

std::string text_of(glm::vec3 point) {
    return listed(point, -huge);
}

std::string text_of(const std::string& name) {
    return in_quotes(name);
}

std::string text_of(std::size_t number) {
    return std::to_string(number);
}

std::string text_of(const LightSource& light) {
    return '{' + line_of(light) + '}';
}

std::string text_of(const Selection& selection) {
    const core::Bounds box = selection.within.value_or(core::Bounds{});
    return Members{}
        .text("object", selection.object)
        .text("material", selection.material)
        .add("within", list_of(std::vector{box.low, box.high}), selection.within.has_value())
        .add("at", list_of(selection.at), !selection.at.empty())
        .object();
}

std::string text_of(const Project::Group& group) {
    return Members{}
        .text("name", group.name)
        .add("numbers", list_of(group.numbers), !group.numbers.empty())
        .add("rooms", list_of(group.rooms), !group.rooms.empty())
        .add("indoor", group.indoor == true ? "true" : "false", group.indoor.has_value())
        .add("triangles", list_of(group.triangles), !group.triangles.empty())
        .object();
}

std::string text_of(const Project::Portal& portal) {
    return Members{}
        .text("name", portal.name)
        .add("corners", list_of(portal.corners))
        .add("snap", "false", !portal.snap)
        .object();
}

std::string text_of(const Project::Batch& batch) {
    return Members{}
        .text("name", batch.name)
        .text("class",
              batch.batch_class ? class_names.at(static_cast<std::size_t>(*batch.batch_class)) : "")
        .add("triangles", list_of(batch.triangles))
        .object();
}

std::string text_of(const Project::Faces& faces) {
    return Members{}
        .text("role", role_names.at(static_cast<std::size_t>(faces.role)))
        .add("triangles", list_of(faces.triangles))
        .object();
}

/// One with no name is spelled in full, since a merge knows it by what it has in common.
std::string text_of(const Project::Doodad& doodad) {
    const bool in_full = doodad.name.empty();
    return Members{}
        .text("name", doodad.name)
        .text("model", doodad.model)
        .text("set", doodad.set)
        .add("position", text_of(doodad.position.value_or(glm::vec3{0})),
             in_full || doodad.position)
        .add("degrees", text_of(doodad.degrees.value_or(glm::vec3{0})), in_full || doodad.degrees)
        .add("scale", fmt::format("{}", bounded(doodad.scale.value_or(1))), in_full || doodad.scale)
        .object();
}

std::string text_of(const Project::Material& material) {
    Members members;
    members.text("name", material.name);
    for (std::size_t i = 0; i < texture_keys.size(); ++i) {
        members.text(texture_keys[i], material.textures[i]);
    }
    return members.number("shader", material.shader)
        .number("flags", material.flags)
        .number("blend", material.blend)
        .object();
}

template <class T>
std::string list_of(const std::vector<T>& values, bool tall) {
    Members members{tall ? ",\n    " : ", "};
    for (const T& value : values) {
        members.add(text_of(value));
    }
    return tall && !values.empty() ? "[\n    " + members.joined() + "\n  ]"
                                   : '[' + members.joined() + ']';
}

int version_for(const Project& project) {
    const bool fits_the_first =
        project.materials.empty() && project.removed_doodads.empty() &&
        std::ranges::all_of(project.groups, [](const auto& one) { return one.numbers.empty(); }) &&
        std::ranges::all_of(project.doodads, [](const auto& one) { return one.name.empty(); });
    return fits_the_first ? 1 : Project::version;
}

Members members_of(const Project& project) {
    return Members{",\n  "}
        .text("format", format_name)
        .add("version", std::to_string(version_for(project)))
        .text("mesh", project.mesh)
        .text("member", project.member)
        .text("up", project.z_up ? up_names[*project.z_up ? 1 : 0] : "")
        .add("scale", fmt::format("{}", bounded(project.scale.value_or(1), 1e-9F)),
             project.scale.has_value())
        .text("game_path", project.game_path)
        .add("find_portals", project.find_portals ? "true" : "false")
        .add("seal_gaps", fmt::format("{}", bounded(project.seal_gaps, 0, widest_seal)))
        .add("groups", list_of(project.groups, true))
        .add("portals", list_of(project.portals, true))
        .add("removed_portals", list_of(project.removed_portals, true))
        .add("batches", list_of(project.batches, true))
        .add("faces", list_of(project.faces, true))
        .add("lights", list_of(project.lights, true))
        .add("doodad_sets", list_of(project.doodad_sets))
        .add("doodads", list_of(project.doodads, true))
        .add("removed_doodads", list_of(project.removed_doodads), !project.removed_doodads.empty())
        .add("materials", list_of(project.materials, true), !project.materials.empty());
}

core::Bytes file_of(const Members& members) {
    const std::string text = "{\n  " + members.joined() + "\n}\n";
    return {text.begin(), text.end()};
}

/// The members with their hash as one more.
Members with_checksum(std::string_view members) {
    const std::uint64_t hash = core::stable_hash(members);
    return Members{",\n  "}.add(members).text("starter", fmt::format("{:016x}", hash));
}

} // namespace

bool is_project(core::ByteView bytes) {
    // A glTF file is JSON too, and can be large.
    constexpr std::size_t largest = std::size_t{64} << 20;
    const std::string start =
        core::decode_text(bytes.first(std::min<std::size_t>(bytes.size(), 256)));
    const bool is_json = core::trim(start).starts_with('{') || core::trim(start).starts_with('/');
    return is_json && bytes.size() < largest &&
           core::decode_text(bytes).find(in_quotes(format_name)) != std::string::npos;
}

Result<Project> read_project(core::ByteView bytes, std::string_view name) {
    return read_file<Project>(bytes, name, format_name, Project::version, "bad-project", read_root);
}

core::Bytes write_project(const Project& project) {
    return file_of(members_of(project));
}

Result<MergedFile<Project>> merge_project(core::ByteView file, std::string_view name,
                                          const Project& base, const Project& ours) {
    return merge_into(file, name, base, ours, read_project, write_project);
}

core::Bytes write_starter(const Project& project) {
    return file_of(with_checksum(members_of(project).joined()));
}

bool is_untouched_starter(core::ByteView bytes) {
    constexpr std::size_t first_member = 4;
    const std::string text = core::decode_text(bytes);
    const std::size_t end = text.rfind(",\n  \"starter\"");
    return end != std::string_view::npos && end > first_member &&
           text ==
               core::as_text(file_of(with_checksum(text.substr(first_member, end - first_member))));
}

} // namespace diorama::wow::build
