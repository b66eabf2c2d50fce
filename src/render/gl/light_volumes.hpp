// Chooses, of the lights that have a volume, those that reach each item.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"
#include "render/gl/light_images.hpp"
#include "render/gl/shaders.hpp"
#include "render/gl/shadow_maps.hpp"

namespace diorama::render {

class LightVolumes {
public:
    /// What the shader takes for one: three rows that lead into its shape; its place and whether
    /// it has one; its colour and its VolumeKind; the tiles of its images, its slot of shadows
    /// and the span of its falloff; the turn and offset of its projection. A tile or slot of -1 is
    /// none.
    using Packed = std::array<glm::vec4, light_volume_size>;

    /// Takes those that can show, and brings their images and shadow maps up to date.
    Result<> load(const View& view, const ShadowMaps::Draw& draw);
    /// What they ask of a program.
    ShaderKey features() const { return features_; }
    std::span<const glm::vec4> fogs() const { return fogs_; }
    glm::vec4 shadow_layout() const { return shadows_ ? shadows_->layout() : glm::vec4{1}; }

    /// Those that reach the item, or the strongest of them when there are more than a program
    /// takes. They hold until the next call.
    std::span<const Packed> reaching(const View& view, const Item& item);

private:
    struct Placed {
        Packed packed;
        core::Bounds bounds;
        const LightVolume* volume;
    };

    void add(const Light& light, const LightVolume& volume, Vec3 color, bool is_ambient);

    void load_images();
    Result<> load_shadows(const View& view, const ShadowMaps::Draw& draw);

    ShaderKey features_;
    std::optional<LightImages> images_;
    std::optional<ShadowMaps> shadows_;
    std::vector<glm::vec4> fogs_;
    std::vector<Placed> all_;
    std::vector<std::pair<float, std::size_t>> ranks_;
    std::vector<Packed> chosen_;
};

} // namespace diorama::render
