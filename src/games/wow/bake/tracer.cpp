#include "games/wow/bake/tracer.hpp"

#include "collision/embree.hpp"
#include "frame/texel.hpp"

#include <numeric>

namespace diorama::wow::bake {
namespace {

/// What the filters need to know of a ray. Embree hands back the address of its first member.
struct Query {
    collision::QueryContext context{};
    const Scene* scene = nullptr;
    bool walls_only = false;
    bool fronts_only = false;
};

const Query& query_of(const RTCFilterFunctionNArguments* arguments) {
    return *reinterpret_cast<const Query*>(arguments->context);
}

bool is_back(const RTCRay& ray, const RTCHit& hit) {
    return ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0;
}

glm::vec3 shares_of(const RTCHit& hit) {
    return {1 - hit.u - hit.v, hit.u, hit.v};
}

// Rays are cast one at a time, so the filters see packets of one.

void skip_holes(const RTCFilterFunctionNArguments* arguments) {
    const Scene& scene = *query_of(arguments).scene;
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, 1, 0);
    const Face& face = scene.faces[hit.primID];
    const Surface& surface = scene.surfaces[face.surface];
    if (frame::texel_at(surface.material.base, blend(face.uvs, shares_of(hit)), 0).a <
        surface.cutoff) {
        arguments->valid[0] = 0;
    }
}

void skip_unwanted(const RTCFilterFunctionNArguments* arguments) {
    const Query& query = query_of(arguments);
    const RTCHit hit = rtcGetHitFromHitN(arguments->hit, 1, 0);
    if ((query.walls_only && hit.primID >= query.scene->wall_count) ||
        (query.fronts_only && is_back(rtcGetRayFromRayN(arguments->ray, 1, 0), hit))) {
        arguments->valid[0] = 0;
    }
}

RTCFilterFunctionN filter_for(const Query& query) {
    return query.walls_only || query.fronts_only ? skip_unwanted : nullptr;
}

RTCRay embree_ray(const RayLog::Ray& ray) {
    return {.org_x = ray.origin.x,
            .org_y = ray.origin.y,
            .org_z = ray.origin.z,
            .tnear = ray.near,
            .dir_x = ray.direction.x,
            .dir_y = ray.direction.y,
            .dir_z = ray.direction.z,
            .tfar = ray.far,
            .mask = ~0U};
}

/// Embree leaves out a triangle whose corners are not numbers, so each face keeps its own index.
void attach(RTCScene tree, const Scene& scene, Surface::Shadow kind, RayLog* log) {
    const std::size_t count = scene.faces.size();
    RTCGeometry geometry = rtcNewGeometry(collision::device(), RTC_GEOMETRY_TYPE_TRIANGLE);
    auto* triangles = static_cast<collision::Triangle*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(glm::vec3), 3 * count));
    auto* indices = static_cast<std::uint32_t*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, 3 * sizeof(std::uint32_t), count));
    if (triangles == nullptr || indices == nullptr) {
        throw std::bad_alloc{};
    }
    std::iota(indices, indices + 3 * count, 0);
    for (std::size_t i = 0; i < count; ++i) {
        const Face& face = scene.faces[i];
        triangles[i].fill(glm::vec3{std::numeric_limits<float>::quiet_NaN()});
        if (face.area > 0 && scene.surfaces[face.surface].shadow == kind) {
            triangles[i] = face.corners;
            if (log != nullptr) {
                log->triangles.push_back(face.corners);
            }
        }
    }
    if (kind == Surface::Shadow::cut_out) {
        rtcSetGeometryIntersectFilterFunction(geometry, skip_holes);
        rtcSetGeometryOccludedFilterFunction(geometry, skip_holes);
    }
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(tree, geometry);
    rtcReleaseGeometry(geometry);
}

} // namespace

Tracer::Tracer(const Scene& scene, RayLog* log)
    : scene_{scene}, tree_{rtcNewScene(collision::device())}, log_{log} {
    // Robust, so that no sunbeam slips between two neighbours.
    constexpr int flags = int{RTC_SCENE_FLAG_ROBUST} | int{collision::query_filters};
    rtcSetSceneFlags(tree_, std::bit_cast<RTCSceneFlags>(flags));
    if (!scene.faces.empty()) {
        attach(tree_, scene, Surface::Shadow::solid, log);
        attach(tree_, scene, Surface::Shadow::cut_out, log);
    }
    rtcCommitScene(tree_);
    for (const Face& face : scene.faces) {
        two_sided_.push_back(scene.material_of(face).two_sided);
    }
}

Tracer::~Tracer() {
    rtcReleaseScene(tree_);
}

Rays::Rays(const Tracer& tracer, bool logged) : tracer_{tracer} {
    if (logged && tracer.log_ != nullptr) {
        logging_ = std::unique_lock{tracer.logging_};
    }
}

Rays::~Rays() {
    tracer_.ray_count_ += count_;
}

void Rays::note(const RayLog::Ray& ray) {
    ++count_;
    if (logging_) {
        tracer_.log_->rays.push_back(ray);
    }
}

Hit Rays::nearest(const RayLog::Ray& ray, bool fronts_only) {
    note(ray);
    Query query{.scene = &tracer_.scene_, .walls_only = walls_only_, .fronts_only = fronts_only};
    RTCRayHit answer{embree_ray(ray), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    collision::intersect(tracer_.tree_, answer, query.context, filter_for(query));
    if (answer.hit.geomID == RTC_INVALID_GEOMETRY_ID) {
        return {};
    }
    const bool back = is_back(answer.ray, answer.hit);
    return {answer.hit.primID, answer.ray.tfar, shares_of(answer.hit), back,
            back && !tracer_.two_sided_[answer.hit.primID]};
}

Hit Rays::cast(glm::vec3 origin, glm::vec3 direction, float reach) {
    const Hit hit = nearest({origin, direction, 0, reach, false}, false);
    if (!hit.unseen) {
        return hit;
    }
    const float margin = rounding_margin(origin) + 1e-5F * hit.distance;
    const Hit twin = nearest(
        {origin, direction, std::max(hit.distance - margin, 0.0F), hit.distance + margin, false},
        true);
    return twin ? twin : hit;
}

bool Rays::blocked(glm::vec3 origin, glm::vec3 direction, float reach) {
    if (!(reach > 0)) {
        return false;
    }
    const RayLog::Ray ray{origin, direction, 0, reach, true};
    note(ray);
    Query query{.scene = &tracer_.scene_, .walls_only = walls_only_};
    RTCRay answer = embree_ray(ray);
    collision::occlude(tracer_.tree_, answer, query.context, filter_for(query));
    return answer.tfar < 0;
}

} // namespace diorama::wow::bake
