#include "preview/idle.hpp"

#include "asset/names.hpp"
#include "core/try.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::preview {
namespace {

using namespace std::chrono_literals;

constexpr Time longest_whole_clip = 8s;
constexpr Time longest_idling = 3s;
/// Between two looks. It is no round number, so that no steady beat hides between them.
constexpr Time look_every = 230ms;
constexpr int look_side = 128;

std::size_t frames_in(Time time, double fps) {
    return std::max<std::size_t>(std::llround(core::to_seconds(time) * fps), 1);
}

/// By more than slow sinking or fading does between two looks.
bool differ(const Image& before, const Image& after) {
    constexpr int faint = 12;
    constexpr std::size_t one_pixel_in = 1000;
    std::size_t changed = 0;
    for (std::size_t i = 0; i < before.pixels.size(); i += 4) {
        const bool is_alike = std::equal(&before.pixels[i], &before.pixels[i] + 4, &after.pixels[i],
                                         [](int a, int b) { return std::abs(a - b) <= faint; });
        changed += is_alike ? 0 : 1;
    }
    return changed * one_pixel_in > before.pixels.size() / 4;
}

Result<Image> look(Preview& preview, const Shot& plan, Renderer& renderer, Frame& frame) {
    FrameOptions options = preview.frame_options(camera_now(preview, plan));
    const int longer = std::max(options.width, options.height);
    options.width = std::max(options.width * look_side / longer, 1);
    options.height = std::max(options.height * look_side / longer, 1);
    preview.stage().build_frame(options, frame);
    return renderer.render(frame);
}

Result<> mark_motion(Preview& preview, const Shot& plan, Renderer& renderer,
                     std::vector<bool>& busy) {
    const std::size_t stride = frames_in(look_every, plan.fps);
    Frame frame;
    preview.start(plan.setup);
    preview.skip_to(plan.start);
    Result<Image> before = look(preview, plan, renderer, frame);
    DIORAMA_TRY(before);
    for (std::size_t first = 0; first < busy.size(); first += stride) {
        const std::size_t end = std::min(first + stride, busy.size());
        preview.step_to(plan.frame_time(end));
        Result<Image> after = look(preview, plan, renderer, frame);
        DIORAMA_TRY(after);
        if (differ(*before, *after)) {
            std::fill(busy.begin() + first, busy.begin() + end, true);
        }
        before = std::move(after);
    }
    return {};
}

/// What is heard while a frame shows.
std::span<const float> samples_of(std::size_t frame, double fps, const media::SoundTrack& sound) {
    const auto start = [&](std::size_t index) {
        const std::size_t pairs =
            std::llround(static_cast<double>(index) * sound.sample_rate / fps);
        return std::min(2 * pairs, sound.samples.size());
    };
    return std::span{sound.samples}.subspan(start(frame), start(frame + 1) - start(frame));
}

/// Every busy frame, and of each run of others no more than `most`, evenly spread.
std::vector<std::size_t> thinned(const std::vector<bool>& busy, std::size_t most) {
    std::vector<std::size_t> frames;
    for (auto first = busy.begin(); first != busy.end();) {
        const auto end = std::find(first, busy.end(), !*first);
        const std::size_t length = end - first;
        const std::size_t kept = *first ? length : std::min(length, most);
        for (std::size_t i = 0; i < kept; ++i) {
            frames.push_back(first - busy.begin() + i * length / kept);
        }
        first = end;
    }
    return frames;
}

} // namespace

Result<> shorten_idling(Preview& preview, const Shot& plan, Renderer& renderer,
                        std::vector<std::size_t>& frames, media::SoundTrack& sound) {
    if (!plan.setup.sequence || plan.duration <= longest_whole_clip ||
        preview.request().play.duration) {
        return {};
    }
    std::vector<bool> busy(frames.size());
    // Flies and glows may go on around a corpse for all its minute.
    const std::string& name = preview.model().sequences[*plan.setup.sequence].name;
    if (std::ranges::count(asset::words_of(name), "decay") == 0) {
        DIORAMA_TRY(mark_motion(preview, plan, renderer, busy));
    }
    for (std::size_t i = 0; i < busy.size(); ++i) {
        busy[i] = busy[i] || std::ranges::any_of(samples_of(i, plan.fps, sound),
                                                 [](float sample) { return sample != 0; });
    }
    frames = thinned(busy, frames_in(longest_idling, plan.fps));
    if (frames.size() < busy.size()) {
        std::vector<float> samples;
        for (const std::size_t frame : frames) {
            std::ranges::copy(samples_of(frame, plan.fps, sound), std::back_inserter(samples));
        }
        sound.samples = std::move(samples);
    }
    return {};
}

} // namespace diorama::preview
