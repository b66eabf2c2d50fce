// The driver's copies of meshes. Those with the same vertex layout share one pair of buffers, so
// that parts of different meshes go out in one draw call.
#pragma once

#include "diorama/gl_renderer.hpp"
#include "render/gl/object.hpp"
#include "render/gl/vertex_streams.hpp"

#include <map>
#include <unordered_map>

namespace diorama::render {

/// A mesh is uploaded on first use, and its room is used again once its owner is gone.
class MeshPool {
public:
    explicit MeshPool(const Driver& driver) : has_multi_draw_{!driver.is_embedded} {}

    /// Call it before a frame, since a new mesh may have the address of a dead one.
    void free_unowned();

    /// Uploads the view's copies, and those of its meshes that are new.
    void load(const View& view);
    void draw(const View& view, const MeshRange& range);

private:
    /// A buffer that is handed out from its start, in elements.
    struct Arena {
        Object buffer{Object::Kind::buffer};
        std::size_t used = 0;
        std::size_t capacity = 0;
    };
    struct Buffers {
        explicit Buffers(VertexLayout its_layout);

        VertexLayout layout;
        Object vertex_array{Object::Kind::vertex_array};
        Arena vertices;
        Arena indices;
    };
    struct Resident {
        std::weak_ptr<const Mesh> owner;
        Buffers* buffers = nullptr;
        std::optional<std::size_t> first_index; ///< None until it is uploaded.
    };
    /// A MeshCopy as the shader takes it.
    using PackedCopy = std::array<float, 24>;

    void upload_meshes(const View& view);
    void make_room(Buffers& buffers, std::span<const Mesh* const> meshes);
    void upload(const Mesh& mesh);
    /// Draws the parts that are noted in `counts_` and `offsets_`.
    void submit(const Buffers& buffers, const MeshRange& range);

    bool has_multi_draw_;
    Object copies_{Object::Kind::buffer};
    std::map<std::size_t, Buffers> buffers_; ///< By the index of their layout.
    std::unordered_map<const Mesh*, Resident> residents_;

    // Kept for their memory.
    std::vector<PackedCopy> packed_copies_;
    std::vector<int> counts_;
    std::vector<const void*> offsets_;
};

} // namespace diorama::render
