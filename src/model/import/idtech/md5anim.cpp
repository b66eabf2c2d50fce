// An md5anim: a base pose, and for each frame the numbers in which joints differ from it.
#include "core/try.hpp"
#include "model/import/idtech/read.hpp"
#include "model/import/idtech/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace diorama::importing {
namespace {

using idtech::Words;
using Target = model::Channel::Target;

struct Joint {
    unsigned flags = 0; ///< Which of its six numbers the frames give.
    std::size_t first = 0;
    std::array<float, 6> base{};
};

std::size_t count_after(Words& words, std::string_view word) {
    words.expect(word);
    return words.index();
}

void read_bracketed(Words& words, std::span<float> numbers) {
    words.expect("(");
    std::ranges::generate(numbers, [&] { return words.number(); });
    words.expect(")");
}

std::vector<Joint> read_joints(Words& words, std::size_t count, std::size_t components) {
    std::vector<Joint> joints;
    words.expect("hierarchy");
    words.expect("{");
    while (joints.size() < count && !words.failed()) {
        words.text();
        words.integer();
        const Joint& joint = joints.emplace_back(Joint{words.index() & 0x3FU, words.index()});
        if (joint.flags != 0 && joint.first + std::popcount(joint.flags) > components) {
            words.fail("a joint's numbers lie past those of a frame");
        }
    }
    words.expect("}");
    words.expect("bounds");
    while (!words.at_end() && !words.accept("baseframe")) {
        words.next();
    }
    words.expect("{");
    for (Joint& joint : joints) {
        read_bracketed(words, std::span{joint.base}.first(3));
        read_bracketed(words, std::span{joint.base}.last(3));
    }
    words.expect("}");
    return joints;
}

/// Each joint has two channels, its translation and its rotation. One that never changes gets only
/// the first key.
void add_keys(std::span<const Joint> joints, std::span<const float> frame, float seconds,
              std::span<model::Channel> channels) {
    for (std::size_t i = 0; i < joints.size(); ++i) {
        std::array<float, 6> own = joints[i].base;
        for (std::size_t k = 0, next = joints[i].first; k < own.size(); ++k) {
            own[k] = (joints[i].flags >> k & 1U) != 0 ? frame[next++] : own[k];
            own[k] -= i == 0 && k < 3 ? joints[i].base[k] : 0;
        }
        const glm::vec3 axis{own[3], own[4], own[5]};
        const std::array values{
            glm::vec4{own[0], own[1], own[2], 0},
            glm::normalize(glm::vec4{axis, -std::sqrt(std::abs(1 - glm::dot(axis, axis)))})};
        for (std::size_t part = 0; part < 2; ++part) {
            if (model::Channel& channel = channels[2 * i + part];
                channel.values.empty() || i == 0 || (joints[i].flags >> 3 * part & 7U) != 0) {
                channel.seconds.push_back(seconds);
                channel.values.push_back(values[part]);
            }
        }
    }
}

} // namespace

Result<model::Clip> read_md5anim(const vfs::File& file, std::size_t joint_count) {
    const std::string text = file.text();
    Words words{text, file.name, Words::Dialect::md5};
    words.expect("MD5Version");
    while (!words.at_end() && !words.accept("numFrames")) {
        words.next();
    }
    const std::size_t frames = words.index();
    if (const std::size_t own = count_after(words, "numJoints"); own != joint_count || own == 0) {
        words.fail(fmt::format("it has {} joints, and its mesh has {}", own, joint_count));
    }
    const std::size_t rate = count_after(words, "frameRate");
    const std::size_t components = count_after(words, "numAnimatedComponents");
    // Joints may share numbers, and the keys must stay in step with the file's size.
    if (frames == 0 || rate == 0 || components > 6 * joint_count ||
        frames > 16 * text.size() / std::max<std::size_t>(joint_count, 1)) {
        words.fail("its counts of frames and numbers do not fit it");
    }
    const std::vector<Joint> joints = read_joints(words, joint_count, components);
    DIORAMA_TRY(words.result());

    model::Clip clip;
    for (std::size_t i = 0; i < 2 * joints.size(); ++i) {
        clip.channels.push_back({{i / 2}, i % 2 == 0 ? Target::translation : Target::rotation});
    }
    std::vector<float> frame(components);
    for (std::size_t i = 0; i < frames && !words.failed(); ++i) {
        count_after(words, "frame");
        words.expect("{");
        std::ranges::generate(frame, [&] { return words.number(); });
        words.expect("}");
        add_keys(joints, frame, static_cast<float>(i) / static_cast<float>(rate), clip.channels);
    }
    DIORAMA_TRY(words.result());
    const glm::vec3 travel = clip.channels[0].values.back();
    clip.travel = travel;
    clip.move_speed = frames > 1 ? glm::length(travel) / clip.channels[0].seconds.back() : 0;
    return clip;
}

} // namespace diorama::importing
