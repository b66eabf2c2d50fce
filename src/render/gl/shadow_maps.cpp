#include "render/gl/shadow_maps.hpp"

#include "collision/geometry.hpp"
#include "core/try.hpp"
#include "frame/meshes.hpp"
#include "render/gl/opengl.hpp"
#include "render/gl/shaders.hpp"

#include <algorithm>

namespace diorama::render {
namespace {

constexpr int width = 3072;

struct Tier {
    std::size_t slots;
    int face_size;
    int height;
};
constexpr auto tiers = std::to_array<Tier>(
    {{4, 512, 2048}, {16, 256, 2048}, {32, 256, 4096}, {128, 128, 4096}, {512, 64, 4096}});

/// Mixes in a value that has no padding.
template <class T>
void stir(std::uint64_t& hash, const T& value) {
    for (const std::uint32_t word :
         std::bit_cast<std::array<std::uint32_t, sizeof(T) / 4>>(value)) {
        hash = (std::rotl(hash, 23) ^ word) * 0x9E3779B97F4A7C15U + 1;
    }
}

struct Caster {
    const Item* item;
    core::Bounds bounds;
    std::uint64_t hash; ///< Of its shape in the world.
};

std::uint64_t hash_of(const View& view, const Item& item) {
    std::uint64_t hash = 0;
    if (const Material& material = item.material; material.alpha_cutoff > 0) {
        stir(hash, std::bit_cast<std::uintptr_t>(material.base.texture));
        stir(hash, material.uv);
        stir(hash, material.color.a / material.alpha_cutoff);
    }
    if (const auto* loose = std::get_if<TriangleRange>(&item.geometry)) {
        for (const LooseVertex& vertex :
             std::span{view.vertices}.subspan(loose->first, loose->count)) {
            stir(hash, vertex.position);
        }
        return hash;
    }
    const auto& range = std::get<MeshRange>(item.geometry);
    for (const MeshPart& part : std::span{view.parts}.subspan(range.first_part, range.part_count)) {
        stir(hash, std::array<std::uint64_t, 3>{std::bit_cast<std::uintptr_t>(part.mesh),
                                                part.first, part.count});
        for (const MeshCopy& copy :
             std::span{view.copies}.subspan(range.first_copy, range.copy_count)) {
            stir(hash, copy.transform);
            for (const Mat4& bone : std::span{view.bones}.subspan(
                     part.mesh->bone_count > 0 ? copy.first_bone : 0, part.mesh->bone_count)) {
                stir(hash, bone);
            }
        }
    }
    return hash;
}

std::vector<Caster> casters_of(const View& view) {
    std::vector<Caster> casters;
    for (const std::vector<Item>* items : {&view.items(Pass::solid), &view.casters}) {
        for (const Item& item : *items) {
            const bool has_triangles = std::holds_alternative<MeshRange>(item.geometry) ||
                                       std::holds_alternative<TriangleRange>(item.geometry);
            if (has_triangles && item.material.shadows != Shadows::none &&
                item.material.depth_write) {
                casters.push_back({&item, frame::bounds_of(view, item), hash_of(view, item)});
            }
        }
    }
    return casters;
}

/// From the world to a face's clip space, as light_volumes.glsl expects it. Faces 0 to 2 look along
/// the axes, and 3 to 5 against them. A parallel light has only one.
glm::mat4 matrix_of(const ShadowMaps::Source& source, int face, int size) {
    const float rim = 1 - 2.0F / static_cast<float>(size);
    const glm::vec4 one{0, 0, 0, 1};
    if (source.place.w == 0) {
        const glm::vec3 lead = source.to_shape * source.place;
        const glm::vec3 length = glm::abs(lead);
        const int axis = length.x >= std::max(length.y, length.z) ? 0
                         : length.y >= length.z                   ? 1
                                                                  : 2;
        const glm::mat4 rows = glm::transpose(source.to_shape);
        const auto across = [&](int other) {
            return (rows[other % 3] - rows[axis] * (lead[other % 3] / lead[axis])) * (rim / 2);
        };
        return glm::transpose(glm::mat4{across(axis + 1), across(axis + 2),
                                        rows[axis] * (lead[axis] > 0 ? -0.9F : 0.9F), one});
    }
    const auto along = [&](int axis) {
        return glm::mat4{1}[axis % 3] - one * source.place[axis % 3];
    };
    const glm::vec4 depth = along(face) * (face < 3 ? 1.0F : -1.0F);
    return glm::transpose(glm::mat4{along(face + 1) * rim, along(face + 2) * rim,
                                    depth - one * (2 * shadow_near), depth});
}

} // namespace

glm::vec4 ShadowMaps::layout() const {
    const auto size = static_cast<float>(face_size_);
    return {size / width, size / static_cast<float>(height_), size, width / (3 * size)};
}

void ShadowMaps::make_room(std::size_t count) {
    const Tier& tier =
        *std::ranges::lower_bound(tiers, std::min(count, tiers.back().slots), {}, &Tier::slots);
    glActiveTexture(GL_TEXTURE0 + shadow_unit);
    glBindSampler(shadow_unit, 0);
    glBindTexture(GL_TEXTURE_2D, texture_.id());
    if (slots_.size() != tier.slots ||
        std::ranges::any_of(meshes_, &std::weak_ptr<const Mesh>::expired)) {
        slots_.assign(tier.slots, {});
        meshes_.clear();
    }
    face_size_ = tier.face_size;
    if (std::exchange(height_, tier.height) == tier.height) {
        return;
    }
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, width, height_, 0, GL_DEPTH_COMPONENT,
                 GL_UNSIGNED_INT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, texture_.id(),
                           0);
    const GLenum none = GL_NONE;
    glDrawBuffers(1, &none);
}

/// Each keeps the slot that it had.
std::vector<std::size_t> ShadowMaps::assign(std::span<const Source> sources) {
    std::vector<std::size_t> numbers(std::min(sources.size(), slots_.size()), slots_.size());
    std::vector<bool> is_taken(slots_.size());
    for (const bool takes_any : {false, true}) {
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            std::uint64_t hash = 0;
            stir(hash, sources[i].place);
            stir(hash, sources[i].to_shape);
            for (std::size_t slot = 0; slot < slots_.size() && numbers[i] == slots_.size();
                 ++slot) {
                if (!is_taken[slot] && (takes_any || slots_[slot].source == hash)) {
                    is_taken[numbers[i] = slot] = true;
                    slots_[slot] = takes_any ? Slot{hash} : slots_[slot];
                }
            }
        }
    }
    return numbers;
}

Result<std::vector<std::size_t>>
ShadowMaps::update(const View& view, std::span<const Source> sources, const Draw& draw) {
    make_room(sources.size());
    std::vector<std::size_t> numbers = assign(sources);
    const std::vector<Caster> casters = numbers.empty() ? std::vector<Caster>{} : casters_of(view);
    const auto across = static_cast<std::size_t>(width / (3 * face_size_));
    std::vector<Caster> near;
    std::vector<const Item*> items;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const Source& source = sources[i];
        near.clear();
        std::ranges::copy_if(casters, std::back_inserter(near), [&](const Caster& one) {
            return collision::overlap(one.bounds, source.bounds);
        });
        const bool is_parallel = source.place.w == 0;
        for (int face = 0; face < (is_parallel ? 1 : 6); ++face) {
            const glm::mat4 to_clip = matrix_of(source, face, face_size_);
            std::uint64_t hash = 1;
            items.clear();
            for (const Caster& caster : near) {
                if (frame::may_show(caster.bounds, to_clip)) {
                    hash += caster.hash; // In any order, since that follows the camera.
                    items.push_back(caster.item);
                }
            }
            if (std::exchange(slots_[numbers[i]].faces[face], hash) == hash) {
                continue;
            }
            const int x = (3 * static_cast<int>(numbers[i] % across) + face % 3) * face_size_;
            const int y = (2 * static_cast<int>(numbers[i] / across) + face / 3) * face_size_;
            const int size = face_size_ * (is_parallel ? 2 : 1);
            glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_.id());
            glViewport(x, y, size, size);
            glScissor(x, y, size, size);
            glEnable(GL_SCISSOR_TEST);
            glDepthMask(GL_TRUE);
            glClear(GL_DEPTH_BUFFER_BIT);
            DIORAMA_TRY(draw(to_clip, items));
        }
    }
    for (const MeshPart& part : view.parts) {
        const std::weak_ptr<const Mesh> mesh = part.mesh->weak_from_this();
        if (const auto place = std::ranges::lower_bound(meshes_, mesh, std::owner_less{});
            place == meshes_.end() || mesh.owner_before(*place)) {
            meshes_.insert(place, mesh);
        }
    }
    return numbers;
}

} // namespace diorama::render
