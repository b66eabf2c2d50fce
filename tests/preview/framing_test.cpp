#include "preview/framing.hpp"

#include "core/random.hpp"
#include "support/check.hpp"
#include "support/models.hpp"

#include <rapidcheck.h>

namespace diorama::preview {
namespace {

/// How far the farthest point is from the middle of the picture; its edge is at one.
float reach_of(std::span<const glm::vec3> points, const Camera& camera, int width, int height) {
    const Frame frame =
        test::frame_of(Stage{Files{}}, {.camera = camera, .width = width, .height = height});
    const glm::mat4 to_clip =
        core::to_glm(frame.views[0].projection) * core::to_glm(frame.views[0].world_to_eye);
    float reach = 0;
    for (const glm::vec3& point : points) {
        const glm::vec4 clip = to_clip * glm::vec4{point, 1};
        reach = std::max({reach, std::abs(clip.x / clip.w), std::abs(clip.y / clip.w),
                          clip.z < -clip.w ? 9.0F : 0.0F});
    }
    return reach;
}

std::vector<glm::vec3> cloud(std::uint64_t seed) {
    core::Random random{seed};
    const auto draw = [&] {
        return glm::vec3{random.signed_unit(), random.signed_unit(), random.signed_unit()};
    };
    const glm::vec3 middle = draw() * 500.0F;
    const glm::vec3 size = 100.0F + draw() * 70.0F;
    std::vector<glm::vec3> points(30);
    std::ranges::generate(points, [&] { return middle + draw() * size; });
    return points;
}

TEST(Framing, FittedCameraHoldsEveryPointAndFillsThePicture) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        const int width = *rc::gen::inRange(100, 400);
        const std::vector<glm::vec3> points = cloud(seed);
        const float reach = reach_of(
            points,
            frame::fit_camera(points, usual_direction(), 32, static_cast<float>(width) / 200),
            width, 200);
        RC_ASSERT(reach < 0.91F);
        RC_ASSERT(reach > 0.6F);
    }));
}

TEST(Framing, TurntableHoldsEveryPointAtEveryAngle) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed) {
        const std::vector<glm::vec3> points = cloud(seed);
        const Camera camera = frame::fit_camera(spun(points, points[0]), usual_direction(), 32, 1);
        const auto degrees = static_cast<float>(*rc::gen::inRange(0, 360));
        RC_ASSERT(reach_of(points, turned(camera, points[0], degrees), 64, 64) < 1);
    }));
}

} // namespace
} // namespace diorama::preview
