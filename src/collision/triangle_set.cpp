#include "collision/triangle_set.hpp"

#include <embree3/rtcore.h>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace diorama::collision {
namespace {

/// Embree leaves out what lies beyond about 1e18, and must not be asked about it.
constexpr float farthest = 1e15F;

bool in_range(glm::vec3 point) {
    return core::is_finite(point) && glm::length(point) < farthest;
}

RTCScene build_scene(const std::vector<Triangle>& triangles) {
    RTCGeometry geometry = rtcNewGeometry(device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    void* corners = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                            sizeof(glm::vec3), 3 * triangles.size());
    auto* indices = static_cast<std::uint32_t*>(
        rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                3 * sizeof(std::uint32_t), triangles.size()));
    if (corners == nullptr || indices == nullptr) {
        throw std::bad_alloc{};
    }
    std::memcpy(corners, triangles.data(), triangles.size() * sizeof(Triangle));
    std::iota(indices, indices + 3 * triangles.size(), 0);
    rtcCommitGeometry(geometry);

    RTCScene scene = rtcNewScene(device());
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST); // No ray slips between two neighbours.
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

} // namespace

RTCDevice device() {
    static RTCDevice shared = rtcNewDevice(nullptr);
    return shared;
}

TriangleSet::TriangleSet(std::vector<Triangle> triangles) : triangles_{std::move(triangles)} {
    for (Triangle& triangle : triangles_) {
        // A broken triangle keeps its number, and becomes a point that nothing hits.
        if (!std::ranges::all_of(triangle, in_range)) {
            triangle = {};
        }
        std::ranges::for_each(triangle, [this](glm::vec3 corner) { bounds_.add(corner); });
    }
}

TriangleSet::~TriangleSet() {
    if (scene_ != nullptr) {
        rtcReleaseScene(scene_);
    }
}

std::size_t TriangleSet::bytes() const {
    constexpr std::size_t tree_bytes_a_triangle = 110;
    return triangles_.size() * (sizeof(Triangle) + tree_bytes_a_triangle);
}

RTCScene TriangleSet::scene() const {
    std::call_once(built_,
                   [this] { scene_ = triangles_.empty() ? nullptr : build_scene(triangles_); });
    return scene_;
}

std::optional<Hit> TriangleSet::cast(const Ray& ray) const {
    if (!in_range(ray.origin) || !in_range(ray.direction) || !entry(ray, grown(bounds_, 1e-3F))) {
        return std::nullopt;
    }
    RTCRayHit query{};
    query.ray = {.org_x = ray.origin.x,
                 .org_y = ray.origin.y,
                 .org_z = ray.origin.z,
                 .dir_x = ray.direction.x,
                 .dir_y = ray.direction.y,
                 .dir_z = ray.direction.z,
                 .tfar = ray.reach,
                 .mask = ~0U};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene(), &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return std::nullopt;
    }
    return Hit{query.ray.tfar,
               {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z},
               query.hit.primID,
               {query.hit.u, query.hit.v}};
}

void TriangleSet::collect(const core::Bounds& box, std::vector<Triangle>& found) const {
    if (!overlap(box, bounds_)) {
        return;
    }
    const core::Bounds inside{glm::max(box.low, bounds_.low), glm::min(box.high, bounds_.high)};
    const glm::vec3 center = inside.center();
    RTCPointQuery query{center.x, center.y, center.z, 0, glm::length(inside.size()) / 2 + 1e-3F};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    std::vector<std::uint32_t> near;
    const auto note = [](RTCPointQueryFunctionArguments* arguments) {
        static_cast<std::vector<std::uint32_t>*>(arguments->userPtr)->push_back(arguments->primID);
        return false;
    };
    rtcPointQuery(scene(), &query, &context, note, &near);

    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    for (const std::uint32_t index : near) {
        if (overlap(box, bounds_of(triangles_[index]))) {
            found.push_back(triangles_[index]);
        }
    }
}

} // namespace diorama::collision
