// Fills one View, and applies to every item what its instance and the options ask for.
#pragma once

#include "stage/instance.hpp"

namespace diorama::stage {

class ViewBuilder {
public:
    /// Empties the view, keeping its memory, and sets up its camera and its key light.
    ViewBuilder(View& view, const Camera& camera, const Viewport& viewport,
                const FrameOptions& options);

    const Camera& camera() const { return view_.camera; }
    const Viewpoint& viewpoint() const { return viewpoint_; }
    bool wants_effects() const { return options_.effects; }
    bool wants_skipped() const { return options_.list_skipped; }

    /// Says whose items follow.
    void begin(InstanceId instance, int depth, glm::vec4 tint);

    /// Items are drawn in the order in which they are added. A faded instance's solid items move
    /// to the blended pass.
    void add(Pass pass, Item item);
    void add(const Light& light);
    void skip(Source source, std::string_view reason);

    std::vector<Mat4>& bones() { return view_.bones; }
    std::vector<Sprite>& sprites() { return view_.sprites; }
    std::vector<LooseVertex>& vertices() { return view_.vertices; }

private:
    View& view_;
    const FrameOptions& options_;
    Viewpoint viewpoint_;
    InstanceId instance_ = InstanceId::none;
    int depth_ = 0;
    glm::vec4 tint_{1};
};

/// Width over height.
float aspect_of(const Viewport& viewport);

/// Always three unit axes, even for a camera that looks along its own up or at its own eye.
Viewpoint viewpoint_of(const Camera& camera);

} // namespace diorama::stage
