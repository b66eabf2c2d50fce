// Fills one View, and applies to every item what its instance and the options ask for.
#pragma once

#include "diorama/frame.hpp"
#include "frame/viewpoint.hpp"

#include <atomic>
#include <functional>

namespace diorama::frame {

/// Sizes of, or positions in, a view's two largest arrays.
struct DrawCounts {
    std::size_t bones = 0;
    std::size_t sprites = 0;
};

class ViewBuilder {
public:
    /// Empties the view, keeping its memory, and sets up its camera and its key light.
    ViewBuilder(View& view, const Camera& camera, const Viewport& viewport,
                const FrameOptions& options);

    /// For a share of a crowd, on a thread of its own. Its bones and sprites go straight into the
    /// whole's view, from `start` on, where the whole has reserved them. All else goes to `own`,
    /// which the whole then takes in; or, with none, to the whole's view too.
    ViewBuilder(ViewBuilder& whole, DrawCounts start, View* own);
    /// For a share whose counts are unknown, so that its bones and sprites go to `own` too.
    ViewBuilder(ViewBuilder& whole, View& own);
    ViewBuilder(const ViewBuilder&) = delete;
    ViewBuilder& operator=(const ViewBuilder&) = delete;
    /// Finishes the view.
    ~ViewBuilder();

    /// Adds the host's lights, and keeps its sun for the end.
    void set_environment(const Environment& environment);

    /// Answers with where they start.
    DrawCounts reserve(DrawCounts counts);
    /// Appends what a share drew, which had room reserved or did not.
    void take_in(const View& share, bool is_reserved);

    const Camera& camera() const { return whole_.camera; }
    const Viewpoint& viewpoint() const { return viewpoint_; }
    const FrameOptions& options() const { return options_; }
    const RoomLight& room_light() const { return light_; }
    glm::mat4 world_to_clip() const;
    /// How far the corners of the near plane are from the eye.
    float near_radius() const;
    /// Whether the instance's tint is.
    bool is_black() const { return glm::vec3{tint_} == glm::vec3{0}; }
    bool wants_effects() const { return options_.effects; }

    /// Says whose items follow.
    void begin(InstanceId instance, int depth, glm::vec4 tint, const RoomLight& light = {});
    /// For an instance that draws many things, each in its own colour and light.
    glm::vec4 tint() const { return tint_; }
    void set_tint(glm::vec4 tint) { tint_ = tint; }
    void set_light(const RoomLight& light) { light_ = light; }

    /// From now on, an item is left out when `sees` denies its box in the world. Shares call it
    /// too.
    void cull_by(std::function<bool(const core::Bounds&)> sees) { sees_ = std::move(sees); }
    /// False when a box in the world is surely outside the picture or hidden, casts no shadow into
    /// it, and culling is on.
    bool may_see(const core::Bounds& box) const;
    /// From now on, what lies in this box is kept for its shadow even out of sight, if the box is
    /// in sight.
    void add_shadow_reach(const core::Bounds& box);
    bool may_cast_shadow(const core::Bounds& box) const;
    /// Until the next `begin`.
    void forbid_shadows() { casts_shadows_ = false; }
    /// Fixes the key light in the world, as a sun. A building must not shade anew as the camera
    /// turns.
    void fix_key_light() { root_.is_key_fixed_.store(true, std::memory_order_relaxed); }

    /// Answers with the copy's index. Its bones are those that are appended next.
    std::uint32_t add_copy(const glm::mat4& transform);
    MeshRange add_part(const MeshPart& part, std::uint32_t copy);

    /// Items are drawn in the order in which they are added. A faded instance's solid items move
    /// to the blended pass.
    void add(Pass pass, const Item& item);
    /// The same for the item that `make` returns, which is made where it will stay: to copy one
    /// that has just been written takes as long again. No caster is added for an ellipsoid.
    template <class Make>
    void emplace(Pass pass, const Make& make) {
        struct InPlace {
            // NOLINTNEXTLINE(*-explicit-*): a conversion is how a vector can be given a result.
            operator Item() const { return make(); }
            const Make& make;
        };
        std::vector<Item>& items = list_for(pass);
        items.emplace_back(InPlace{make});
        adopt_last(items);
    }
    void add(const Light& light);
    /// The same, in the colour of the instance's tint.
    void add_tinted(Light light);
    void skip(Source source, std::string_view reason);

    /// What these two give must all be written, before the next call.
    std::span<Mat4> add_bones(std::size_t count);
    /// With the index of the first.
    std::pair<std::uint32_t, std::span<Sprite>> add_sprites(std::size_t count);

    View& view() {
        settle();
        return view_;
    }
    std::vector<LooseVertex>& vertices() { return view_.vertices; }

private:
    /// Cuts off what is left of the last frame's bones and sprites.
    void settle();
    std::vector<Item>& list_for(Pass pass);
    /// Applies the instance and the options to it, or takes it out again.
    void adopt_last(std::vector<Item>& items);
    void aim_sun();
    /// An ellipsoid casts the shadow of a mesh.
    void add_caster_for(const Ellipsoid& ellipsoid);
    DrawCounts used() const {
        return used_.value_or(DrawCounts{whole_.bones.size(), whole_.sprites.size()});
    }

    ViewBuilder& root_; ///< Itself, unless it is a share.
    View& view_;
    View& whole_; ///< Has the camera, the bones and the sprites.
    /// Until it has settled, the arrays keep their old length: to write over costs less than to
    /// grow.
    std::optional<DrawCounts> used_ = DrawCounts{};
    bool has_reserved_room_ = false; ///< Its bones and sprites are in another's view.
    const FrameOptions& options_;
    Viewpoint viewpoint_;
    InstanceId instance_ = InstanceId::none;
    int depth_ = 0;
    glm::vec4 tint_{1};
    RoomLight light_;
    bool casts_shadows_ = true;

    // Only those of the root are used.
    std::function<bool(const core::Bounds&)> sees_;
    std::array<glm::vec4, 5> planes_{}; ///< The sides of the frustum, and the plane of the eye.
    std::vector<core::Bounds> shadow_reaches_;
    const Environment* environment_ = nullptr;
    std::atomic<bool> is_key_fixed_ = false;
};

/// The camera's own, or a small part of the distance to its target.
float near_clip_of(const Camera& camera);

/// Width over height.
float aspect_of(const Viewport& viewport);

/// Always three unit axes, even for a camera that looks along its own up or at its own eye.
Viewpoint viewpoint_of(const Camera& camera);

} // namespace diorama::frame
