// A small building to change for each test, and a stage that shows it or a model.
#pragma once

#include "diorama/renderer.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "games/wow/format/wmo.hpp"
#include "support/playing.hpp"

namespace diorama::test {

namespace wmo = wow::wmo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Rooms that are cubes from (0, -10, -10) to (20, 10, 10). Each draws only its wall at x = 0, and
/// has an unseen floor. The wall's light is final, and half strength.
struct House {
    House() {
        root.header.flags = 0xB;
        root.texture_names = {0};
        root.materials = {{.first_texture = add_name(root.texture_names, "white.png")}};
        root.doodad_sets = {{.name = {'A', 'l', 'l'}}};
        add_room();
    }

    static std::uint32_t add_name(wmo::Names& names, std::string_view name) {
        const auto offset = static_cast<std::uint32_t>(names.size());
        names.insert(names.end(), name.begin(), name.end());
        names.push_back(0);
        return offset;
    }

    wmo::Group& add_room(std::uint32_t flags = 0x2004) {
        return groups.emplace_back(
            wmo::Group{.header = {.flags = flags, .bounds = {{0, -10, -10}, {20, 10, 10}}},
                       .indices = {0, 1, 2, 0, 2, 3, 0, 4, 5, 0, 5, 1},
                       .positions = {{0, -10, -10},
                                     {0, 10, -10},
                                     {0, 10, 10},
                                     {0, -10, 10},
                                     {20, -10, -10},
                                     {20, 10, -10}},
                       .normals = std::vector<glm::vec3>(6, {1, 0, 0}),
                       .uv_sets = {{{0, 1}, {1, 1}, {1, 0}, {0, 0}, {0, 0}, {0, 0}}},
                       .batches = {{.index_count = 6, .highest_vertex = 3}},
                       .color_sets = {colors({64, 64, 64, 0})}});
    }

    static std::vector<wmo::Bgra> colors(const Rgba& color) {
        const auto level = [&](int i) { return static_cast<std::uint8_t>(color[i]); };
        return std::vector<wmo::Bgra>(6, {level(2), level(1), level(0), level(3)});
    }

    /// One row of texels, as a material names it.
    std::uint32_t add_texture(const std::vector<Rgba>& texels) {
        const std::string name = "texture" + std::to_string(others.size()) + ".png";
        others[name] = png(static_cast<int>(texels.size()), texels);
        return add_name(root.texture_names, name);
    }

    /// A copy of "chair.m2" in the first room and the last set.
    wmo::Doodad& add_doodad(glm::vec3 position, const M2Builder& model = M2Builder{}) {
        others.merge(model.files("chair"));
        root.doodad_names.clear();
        groups[0].doodads.push_back(static_cast<std::uint16_t>(root.doodads.size()));
        ++root.doodad_sets.back().count;
        return root.doodads.emplace_back(
            wmo::Doodad{add_name(root.doodad_names, "CHAIR.MDX"), position});
    }

    FileMap files() const {
        FileMap all = others;
        wmo::Root whole = root;
        for (const wmo::Group& group : groups) {
            all[wmo::group_path("house.wmo", whole.groups.size())] =
                core::as_text(wmo::write(group));
            whole.groups.push_back({group.header.flags, group.header.bounds});
        }
        all["house.wmo"] = core::as_text(wmo::write(whole));
        return all;
    }

    wmo::Root root;
    std::vector<wmo::Group> groups;
    FileMap others;
};

class Shown {
public:
    Shown(const FileMap& files, std::string_view path, const InstanceOptions& instance = {})
        : stage{files_of(files)}, id{must(stage.add(path, instance))} {
        options.culling = Culling::none;
    }
    explicit Shown(const House& house, const InstanceOptions& instance = {})
        : Shown{house.files(), "house.wmo", instance} {}
    explicit Shown(const M2Builder& model, const std::string& sequence = {})
        : Shown{model.files(), "model.m2", {.play = {sequence}}} {}

    Shown& at(Time time) {
        stage.advance(time - stage.time());
        return *this;
    }

    Shown& from(Vec3 eye) {
        options.camera = {.eye = eye, .target = {0, 0, eye.z}};
        return *this;
    }

    /// It holds until the next call.
    const View& view() {
        stage.build_frame(options, frame_);
        return frame_.views.front();
    }

    Item item(Pass pass = Pass::solid) { return view().items(pass).at(0); }

    /// The first corner of a pass, in the world.
    LooseVertex corner(Pass pass = Pass::solid) {
        const View& world = view();
        return triangle(world, world.items(pass).at(0), 0)[0];
    }

    Rgba middle(Renderer& renderer) {
        view();
        return pixel(must(renderer.render(frame_)), 32, 32);
    }

    std::vector<Diagnostic> warnings() {
        view();
        return stage.take_warnings();
    }

    Stage stage;
    InstanceId id;
    FrameOptions options = front_view();

private:
    Frame frame_;
};

inline Renderer plain_renderer() {
    return must(Renderer::create({1}));
}

inline Rgba rgba(glm::vec3 color) {
    const auto level = [&](int i) {
        return static_cast<int>(std::lround(std::min(color[i], 1.0F) * 255));
    };
    return {level(0), level(1), level(2), 255};
}

} // namespace diorama::test
