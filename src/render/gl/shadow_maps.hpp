// The shadow maps of lights with volumes: six faces for each, in one depth texture. A face is drawn
// again only when its light or one of its casters has changed.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"
#include "diorama/result.hpp"
#include "render/gl/object.hpp"

#include <functional>

namespace diorama::render {

class ShadowMaps {
public:
    struct Source {
        glm::vec4 place;    ///< With a W of zero, the way towards a parallel light.
        glm::mat4 to_shape; ///< From the world.
        core::Bounds bounds;
    };
    /// Draws items into the present viewport, through a matrix from the world to clip space.
    using Draw =
        std::function<Result<>(const glm::mat4& to_clip, std::span<const Item* const> items)>;

    /// Answers with each source's slot. Those past the most that fit get none. It leaves its
    /// texture bound, and its own framebuffer and viewport if it drew.
    Result<std::vector<std::size_t>> update(const View& view, std::span<const Source> sources,
                                            const Draw& draw);
    /// As the shader's u_shadow_layout.
    glm::vec4 layout() const;

private:
    struct Slot {
        std::uint64_t source = 0; ///< Hashes of what it holds.
        std::array<std::uint64_t, 6> faces{};
    };

    void make_room(std::size_t count);
    std::vector<std::size_t> assign(std::span<const Source> sources);

    Object texture_{Object::Kind::texture};
    Object framebuffer_{Object::Kind::framebuffer};
    int face_size_ = 0;
    int height_ = 0;
    std::vector<Slot> slots_;
    /// While one lives, no other has its address, which the hashes hold.
    std::vector<std::weak_ptr<const Mesh>> meshes_;
};

} // namespace diorama::render
