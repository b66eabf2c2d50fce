// Fills one View, and applies to every item what its instance and the options ask for.
#pragma once

#include "stage/instance.hpp"

#include <functional>

namespace diorama::stage {

class ViewBuilder {
public:
    /// Empties the view, keeping its memory, and sets up its camera and its key light.
    ViewBuilder(View& view, const Camera& camera, const Viewport& viewport,
                const FrameOptions& options);

    const Camera& camera() const { return view_.camera; }
    const Viewpoint& viewpoint() const { return viewpoint_; }
    const FrameOptions& options() const { return options_; }
    const RoomLight& room_light() const { return light_; }
    glm::mat4 world_to_clip() const;
    /// How far the corners of the near plane are from the eye.
    float near_radius() const;
    bool wants_effects() const { return options_.effects; }

    /// Says whose items follow.
    void begin(InstanceId instance, int depth, glm::vec4 tint, const RoomLight& light = {});

    /// From now on, an item is left out when `sees` denies its box in the world.
    void cull_by(std::function<bool(const core::Bounds&)> sees) { sees_ = std::move(sees); }
    /// Fixes the key light in the world, as a sun. A building must not shade anew as the camera
    /// turns.
    void fix_key_light();

    /// Answers with the copy's index. Its bones are those that are appended next.
    std::uint32_t add_copy(const glm::mat4& transform);
    MeshRange add_part(const MeshPart& part, std::uint32_t copy);

    /// Items are drawn in the order in which they are added. A faded instance's solid items move
    /// to the blended pass.
    void add(Pass pass, Item item);
    void add(const Light& light);
    /// The instance's tint colours it. The first one dims the key light, so that lamps show.
    void add(Lamp lamp);
    void skip(Source source, std::string_view reason);

    View& view() { return view_; }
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
    RoomLight light_;
    std::function<bool(const core::Bounds&)> sees_;
};

/// The camera's own, or a small part of the distance to its target.
float near_clip_of(const Camera& camera);

/// Width over height.
float aspect_of(const Viewport& viewport);

/// Always three unit axes, even for a camera that looks along its own up or at its own eye.
Viewpoint viewpoint_of(const Camera& camera);

} // namespace diorama::stage
