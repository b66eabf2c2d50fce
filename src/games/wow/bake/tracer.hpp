// Casts a bake's rays, on Embree.
#pragma once

#include "games/wow/bake/baker.hpp"
#include "games/wow/bake/scene.hpp"

#include <atomic>
#include <mutex>

struct RTCSceneTy;

namespace diorama::wow::bake {

struct Hit {
    std::uint32_t face = nothing;
    float distance = endless;
    glm::vec3 barycentrics{0}; ///< Of the face's corners.
    bool back = false;
    bool unseen = false; ///< It is the back of a face that has only a front.

    explicit operator bool() const { return face != nothing; }
};

/// All that casts a shadow. Either side of a face blocks light, and the holes of a cut-out do not.
class Tracer {
public:
    /// The scene must outlive it, and keep the faces that it has.
    explicit Tracer(const Scene& scene, RayLog* log = nullptr);
    ~Tracer();
    Tracer(const Tracer&) = delete;
    Tracer& operator=(const Tracer&) = delete;

    std::uint64_t ray_count() const { return ray_count_; }

private:
    friend class Rays;

    const Scene& scene_;
    RTCSceneTy* tree_;
    std::vector<bool> two_sided_; ///< By face.
    RayLog* log_;
    mutable std::mutex logging_;
    mutable std::atomic<std::uint64_t> ray_count_ = 0;
};

/// One thread's use of a tracer. Directions are of unit length.
class Rays {
public:
    /// With `logged`, they go into the tracer's log, if it has one.
    explicit Rays(const Tracer& tracer, bool logged = false);
    ~Rays();
    Rays(const Rays&) = delete;
    Rays& operator=(const Rays&) = delete;

    void pass_through_doodads() { walls_only_ = true; }

    /// Of two faces that lie back to back, it finds the one that faces the ray.
    Hit cast(glm::vec3 origin, glm::vec3 direction, float reach = endless);
    bool blocked(glm::vec3 origin, glm::vec3 direction, float reach = endless);

private:
    Hit nearest(const RayLog::Ray& ray, bool fronts_only);
    void note(const RayLog::Ray& ray);

    const Tracer& tracer_;
    std::unique_lock<std::mutex> logging_;
    std::uint64_t count_ = 0;
    bool walls_only_ = false;
};

/// How far from a surface a ray must start, so that rounding does not put it behind.
inline float rounding_margin(glm::vec3 at) {
    return 4e-6F * std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z), 1.0F});
}

} // namespace diorama::wow::bake
