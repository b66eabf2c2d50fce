// Draws a Frame into a framebuffer of the current context. It keeps to what OpenGL 3.3 and WebGL2
// share, but for two extras that only desktop drivers get: multi-draw, and the sample mask.
#pragma once

#include "render/gl/ellipsoids.hpp"
#include "render/gl/mesh_pool.hpp"
#include "render/gl/programs.hpp"
#include "render/gl/uploads.hpp"

namespace diorama::render {

/// It expects the state that it does not set to be as in a new context; HostState sees to that.
class Pipeline {
public:
    /// How much of the framebuffer a frame fills. The whole is cleared faster, or the caller may
    /// have cleared it to the first view's background already.
    enum class Extent { whole, whole_and_cleared, part };

    explicit Pipeline(Driver driver)
        : driver_{std::move(driver)}, uploads_{driver_}, meshes_{driver_} {}

    const Driver& driver() const { return driver_; }
    Result<> draw(const Frame& frame, const GlTarget& target, Extent extent);

private:
    /// `aim` binds the target, with the view's viewport.
    Result<> draw(const View& view, LightVolumes& volumes, const std::function<void()>& aim);
    Result<> draw_casters(const View& view, const glm::mat4& to_clip,
                          std::span<const Item* const> items);
    void draw_geometry(const Item& item, const View& view);
    Result<> draw_surface(const Item& item, const View& view);
    Result<> draw_ellipsoid(const Item& item, const View& view);
    /// Links the program when it is first needed.
    Result<> use_program(ShaderKey key, const View& view);
    void bind_textures(const Material& material, ShaderKey key);

    Driver driver_;
    Uploads uploads_;
    MeshPool meshes_;
    std::array<LightVolumes, 2> volumes_by_depth_; ///< A backdrop keeps shadow maps of its own.
    std::unordered_map<ShaderKey, Program> programs_;
    std::optional<EllipsoidProgram> ellipsoids_;

    // Of the view in hand.
    float upward_ = 1;
    std::vector<Light> plain_lights_; ///< Those without a volume.
    LightVolumes* volumes_ = nullptr;
    ShaderKey features_; ///< Those that it asks of its items.
    bool has_depths_ = false;
    bool ellipsoids_begun_ = false;
    const Program* in_use_ = nullptr;
    ShaderKey key_in_use_;
};

/// Whether the first view's background covers the whole frame.
bool has_full_background(const Frame& frame);

} // namespace diorama::render
