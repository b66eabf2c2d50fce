// Drawing a model's text to pixels.
#pragma once

#include "diorama/renderer.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

namespace diorama::test {

inline Image draw(const Stage& stage, const FrameOptions& options = front_view(), int samples = 1) {
    return must(must(Renderer::create({samples})).render(frame_of(stage, options)));
}

inline Image draw(const std::string& model, FileMap files,
                  const FrameOptions& options = front_view()) {
    files["model.mdl"] = model;
    Stage stage{files_of(files)};
    must(stage.add("model.mdl"));
    return draw(stage, options);
}

inline FrameOptions front_view_over(Color background) {
    FrameOptions options = front_view();
    options.background = background;
    return options;
}

inline Rgba middle(const Image& image) {
    return pixel(image, image.width / 2, image.height / 2);
}

inline auto is_color(int r, int g, int b, int a = 255) {
    const auto near = [](int level) {
        return testing::AllOf(testing::Ge(level - 2), testing::Le(level + 2));
    };
    return testing::ElementsAre(near(r), near(g), near(b), near(a));
}

} // namespace diorama::test
