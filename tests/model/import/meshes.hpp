// Reading and drawing a mesh that a test has written.
#pragma once

#include "api/games.hpp"
#include "diorama/renderer.hpp"
#include "model/flatten.hpp"
#include "model/import/read.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

#include <fmt/core.h>

namespace diorama::importing {

using namespace std::chrono_literals;
using test::must;
using test::near;
using testing::ElementsAre;
using testing::HasSubstr;

/// The file is called "m", so that only its content can tell its kind.
inline Result<MeshFile> read_whole(const std::string& text, const test::FileMap& others = {},
                                   const Limits& limits = {}) {
    test::FileMap all = others;
    all["art/m"] = text;
    asset::Loader loader{test::files_of(all, limits).system(), api::games()};
    return read_mesh(must(loader.files().read(*loader.files().find("art/m"))), loader);
}

/// The same, flattened.
inline Result<MeshFile> read(const std::string& text, const test::FileMap& others = {},
                             const Limits& limits = {}) {
    Result<MeshFile> mesh = read_whole(text, others, limits);
    if (mesh) {
        mesh->model = model::flatten(std::move(mesh->model));
    }
    return mesh;
}

template <class T>
std::string bytes_of(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

inline glm::vec3 front_of(const model::Surface& surface, std::size_t triangle = 0) {
    const auto at = [&](int i) {
        return surface.vertices[surface.indices[3 * triangle + i]].position;
    };
    return glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0)));
}

/// A mesh on a stage. In `picture` its X runs right and its Y up, a pixel a unit from the middle.
struct Shown {
    explicit Shown(const std::string& text, test::FileMap files = {})
        : stage{test::files_of((files["m"] = text, files))}, id{must(stage.add("m"))} {}

    Image picture(bool lighting = false) const {
        FrameOptions options = test::front_view();
        options.lighting = lighting;
        return must(must(Renderer::create()).render(test::frame_of(stage, options)));
    }

    Stage stage;
    InstanceId id;
};

} // namespace diorama::importing
