// Fills in what a request leaves open, by rehearsing it: the sequence, the time and the camera.
#pragma once

#include "core/math.hpp"
#include "preview/preview.hpp"

namespace diorama::preview {

/// `live` is a silent clip that someone waits for, and so is framed from fewer samples.
enum class Purpose { picture, clip, clip_with_sound, live, trace };

struct Shot {
    /// What the camera was fitted to.
    struct Framed {
        std::vector<glm::vec3> body;
        glm::vec3 direction;
    };

    PlaybackSetup setup;
    Time start{};
    Time duration{};
    double fps = 30;
    Camera camera;
    std::optional<std::string> own_camera; ///< The model's, which `camera` is only the start of.
    glm::vec2 axis{0};                     ///< Of the turntable.
    bool follows_director = false;         ///< Its view replaces `camera` whenever it has one.
    bool is_live = false;
    bool empty = false;                   ///< Framing found nothing to see.
    std::shared_ptr<const Framed> framed; ///< Null when the camera was given.

    /// At least one. The last comes before the end, which a looping clip shares with its start.
    std::size_t frame_count() const;
    Time frame_time(std::size_t index) const;
};

/// Leaves the preview's stage in some state; start it again.
Result<Shot> plan_shot(Preview& preview, Purpose purpose);

/// For a picture of another shape.
void refit(Shot& plan, const PictureRequest& picture);

/// Of a silent clip of a sequence. It leaves the stage as `plan_shot` does.
Time clip_duration(Preview& preview, std::optional<std::size_t> sequence);

/// The camera that --eye, --target and --fov ask for.
Camera free_camera(Preview& preview, Vec3 eye, Vec3 target, float fov_degrees);

/// The camera at the stage's present time: the plan's, or the model's own, turned on a turntable.
Camera camera_now(Preview& preview, const Shot& plan);

/// A `framed` camera, which nobody placed, listens from near enough to hear what it shows.
Listener listener_at(const Camera& camera, bool framed);

} // namespace diorama::preview
