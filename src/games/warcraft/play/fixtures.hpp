// What is fixed to a model without being drawn: lights, attachment points and cameras.
#pragma once

#include "games/warcraft/play/skeleton.hpp"

namespace diorama::warcraft {

class ModelLight {
public:
    ModelLight(const mdx::Light& record, const Skeleton& skeleton, const LoadContext& context);

    std::size_t node() const { return node_; }
    /// None while it is off. `frame` is its node's, in the world.
    std::optional<Light> at(const Moment& moment, const glm::mat4& frame) const;

private:
    std::size_t node_;
    mdx::LightType type_;
    Curve<float> visibility_;
    Curve<glm::vec3> color_;
    Curve<float> intensity_;
    Curve<glm::vec3> ambient_color_;
    Curve<float> ambient_intensity_;
    Curve<float> attenuation_start_;
    Curve<float> attenuation_end_;
};

class AttachmentPoint {
public:
    AttachmentPoint(const mdx::Attachment& record, const Skeleton& skeleton,
                    const LoadContext& context);

    std::size_t node() const { return node_; }
    /// The model that it carries; usually empty.
    const std::string& path() const { return path_; }
    const Curve<float>& visibility() const { return visibility_; }
    bool visible(const Moment& moment) const { return visibility_.at(moment) > 0.1F; }

private:
    std::size_t node_;
    std::string path_;
    Curve<float> visibility_;
};

class ModelCamera {
public:
    ModelCamera(const mdx::Camera& record, const LoadContext& context);

    /// In the model's space, for a picture of this width over height.
    Camera at(const Moment& moment, float aspect) const;

private:
    glm::vec3 eye_;
    glm::vec3 target_;
    float diagonal_radians_;
    float near_clip_;
    float far_clip_;
    Curve<glm::vec3> eye_offset_;
    Curve<glm::vec3> target_offset_;
    Curve<float> roll_;
};

} // namespace diorama::warcraft
