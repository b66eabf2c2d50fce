// Scenery made from text, and a view to draw it into.
#pragma once

#include "api/games.hpp"
#include "asset/loader.hpp"
#include "frame/view_builder.hpp"
#include "games/idtech/scenery/scenery.hpp"
#include "support/check.hpp"
#include "support/models.hpp"
#include "vfs/layer.hpp"

namespace diorama::idtech {

/// A texture repeats every 16 units.
inline Brush box(glm::vec3 low, glm::vec3 high, const std::string& material) {
    Brush brush;
    for (int side = 0; side < 6; ++side) {
        glm::vec4 plane{0, 0, 0, side < 3 ? -high[side] : low[side - 3]};
        plane[side % 3] = side < 3 ? 1 : -1;
        brush.sides.push_back({plane, {{{1.0F / 16, 0, 0}, {0, 1.0F / 16, 0}}}, material});
    }
    return brush;
}

/// Declarations need a layer that can be listed.
inline vfs::FileSystem listed(const test::FileMap& texts, const Limits& limits) {
    std::map<std::string, core::Bytes> bytes;
    for (const auto& [path, text] : texts) {
        bytes[path].assign(text.begin(), text.end());
    }
    vfs::FileSystem files = test::files_of({}, limits).system();
    files.mount(vfs::memory_layer("set", std::move(bytes)));
    return files;
}

struct Set {
    explicit Set(const test::FileMap& files = {}, const Limits& limits = {})
        : loader{listed(files, limits), api::games()} {}

    void draw(const std::shared_ptr<const asset::Asset>& asset,
              const glm::mat4& transform = glm::mat4{1}, glm::vec4 tint = glm::vec4{1}) {
        builder.value().begin(InstanceId::none, 0, tint);
        const std::unique_ptr<asset::Instance> instance = asset->instantiate({});
        instance->set_team(0, loader);
        instance->draw({.transform = transform}, builder.value());
        view.holds.push_back(asset);
    }

    std::vector<std::string> warned() { return test::codes(loader.warnings().take()); }

    asset::Loader loader;
    Decls decls{loader.files(), loader.warnings()};
    Scenery scenery{loader, decls};
    FrameOptions options = test::front_view();
    View view;
    /// The view's sun is aimed when it ends.
    std::optional<frame::ViewBuilder> builder{std::in_place, view, options.camera,
                                              Viewport{0, 0, 64, 64}, options};
};

} // namespace diorama::idtech
