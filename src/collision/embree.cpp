// The TriangleIndex on Embree.
#include "collision/embree.hpp"

#include "collision/triangle_set.hpp"

#include <cstring>
#include <new>
#include <numeric>

namespace diorama::collision {
namespace {

RTCScene build_scene(std::span<const Triangle> triangles) {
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

class EmbreeIndex final : public TriangleIndex {
public:
    explicit EmbreeIndex(std::span<const Triangle> triangles)
        : scene_{build_scene(triangles), rtcReleaseScene} {}

    std::optional<Hit> cast(const Ray& ray) const override {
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
        QueryContext context;
        intersect(scene_.get(), query, context);
        if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
            return std::nullopt;
        }
        return Hit{query.ray.tfar,
                   {query.hit.Ng_x, query.hit.Ng_y, query.hit.Ng_z},
                   query.hit.primID,
                   {query.hit.u, query.hit.v}};
    }

    std::vector<std::uint32_t> near(const core::Bounds& box) const override {
        const glm::vec3 center = box.center();
        RTCPointQuery query{center.x, center.y, center.z, 0, glm::length(box.size()) / 2 + 1e-3F};
        RTCPointQueryContext context;
        rtcInitPointQueryContext(&context);
        std::vector<std::uint32_t> numbers;
        const auto note = [](RTCPointQueryFunctionArguments* arguments) {
            static_cast<std::vector<std::uint32_t>*>(arguments->userPtr)
                ->push_back(arguments->primID);
            return false;
        };
        rtcPointQuery(scene_.get(), &query, &context, note, &numbers);

        return numbers;
    }

private:
    std::unique_ptr<RTCSceneTy, void (*)(RTCScene)> scene_;
};

} // namespace

RTCDevice device() {
    // With threads of its own, as on Windows, Embree would otherwise pin them to cores.
    static RTCDevice shared = rtcNewDevice("set_affinity=0");
    return shared;
}

std::unique_ptr<const TriangleIndex> TriangleIndex::of(std::span<const Triangle> triangles) {
    return std::make_unique<EmbreeIndex>(triangles);
}

} // namespace diorama::collision
