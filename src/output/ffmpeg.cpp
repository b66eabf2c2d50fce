// GIF, MP4 and WebM, by feeding raw frames to the ffmpeg program. It writes to memory and not to
// the disk, because it can end with status 0 after a disk has filled up.
#include "core/diagnostics.hpp"
#include "core/text.hpp"
#include "output/encoder.hpp"
#include "output/gif.hpp"
#include "platform/child.hpp"

#include <fmt/core.h>

namespace diorama::output {
namespace {

constexpr std::string_view to_bt709 = "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd";
constexpr std::string_view bt709_tags =
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

bool has_sound(Medium medium, const ClipOptions& options) {
    return medium != Medium::gif && options.sound != nullptr && options.sound->samples.size() >= 2;
}

std::string input_options(Medium medium, const ClipOptions& options, const platform::File& sound) {
    std::string text = fmt::format(
        "-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
        options.transparent ? "rgba" : "rgb0", options.width, options.height, options.fps);
    if (has_sound(medium, options)) {
        text += fmt::format(" -f f32le -ar {} -ac 2 -i {}", options.sound->sample_rate,
                            sound.plain_path());
    }
    return text;
}

std::string gif_options(const ClipOptions& options) {
    constexpr double fastest_fps = 50; // That browsers play a GIF at.
    const std::string thinning =
        options.fps > fastest_fps ? fmt::format("fps={}:eof_action=pass,", fastest_fps) : "";
    // An ordered dither stays still from frame to frame.
    return fmt::format("-vf {}split[a][b];[a]palettegen[palette];"
                       "[b][palette]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif",
                       thinning);
}

std::string mp4_options(const ClipOptions& options) {
    return fmt::format("-vf {}pad=ceil(iw/2)*2:ceil(ih/2)*2,{} -pix_fmt yuv420p {} "
                       "-c:v libx264 -preset veryfast -crf 18 -c:a aac -b:a 160k "
                       "-movflags +faststart -f mp4",
                       options.transparent ? "premultiply=inplace=1," : "", to_bt709, bt709_tags);
}

std::string webm_options(const ClipOptions& options) {
    return fmt::format("-vf {} -pix_fmt {} {} -c:v libvpx-vp9 -deadline realtime -cpu-used 6 "
                       "-auto-alt-ref 0 -crf 20 -b:v 0 -c:a libopus -b:a 128k -f webm",
                       to_bt709, options.transparent ? "yuva420p" : "yuv420p", bt709_tags);
}

std::vector<std::string> command(Medium medium, const ClipOptions& options,
                                 const platform::File& sound, const platform::File& clip) {
    // The encoders' output depends on their thread count, so it must not follow the machine's.
    constexpr std::string_view repeatable =
        "-threads 4 -fflags +bitexact -flags +bitexact -map_metadata -1";
    const auto output_options = medium == Medium::gif   ? gif_options
                                : medium == Medium::mp4 ? mp4_options
                                                        : webm_options;
    const std::string words = fmt::format("ffmpeg -nostdin -loglevel error -y {} {} {} {}",
                                          input_options(medium, options, sound), repeatable,
                                          output_options(options), clip.plain_path());
    const std::vector<std::string_view> split = core::split(words, " ");
    return {split.begin(), split.end()};
}

class FfmpegEncoder final : public Encoder {
public:
    FfmpegEncoder(PendingFile& file, Medium medium) : file_{file}, medium_{medium} {}

    Result<> start(const ClipOptions& options) {
        core::ByteView sound;
        if (has_sound(medium_, options)) {
            const std::vector<float>& samples = options.sound->samples;
            sound = {reinterpret_cast<const std::uint8_t*>(samples.data()),
                     samples.size() / 2 * 2 * sizeof(float)};
        }
        platform::File track;
        std::error_code cause = track.create_in_memory(sound);
        if (cause = cause ? cause : clip_.create_in_memory(); cause) {
            return file_.failure(cause.message());
        }
        if (cause = ffmpeg_.start(command(medium_, options, track, clip_), {&track, &clip_});
            cause) {
            return core::machine_error(
                "ffmpeg-missing", file_.path().native(),
                "GIF, MP4 and WebM need the ffmpeg program, which cannot be started: " +
                    cause.message(),
                "install ffmpeg, or write a .webp clip");
        }
        return {};
    }

    Result<> add(const Image& frame, double /*start*/) override {
        if (!ffmpeg_.feed(frame.pixels)) {
            const std::string ending = ffmpeg_.finish();
            return failure(ending.empty() ? "stopped before the last frame" : ending);
        }
        return {};
    }

    Result<> finish(double duration) override {
        if (const std::string ending = ffmpeg_.finish(); !ending.empty()) {
            return failure(ending);
        }
        core::Bytes bytes;
        if (clip_.read_all(bytes) || bytes.empty()) {
            return failure("wrote nothing");
        }
        if (medium_ == Medium::gif) {
            set_gif_duration(bytes, duration);
        }
        return file_.commit(bytes);
    }

private:
    Diagnostic failure(const std::string& ending) const {
        return core::machine_error(
            "ffmpeg-failed", file_.path().native(), "ffmpeg " + ending,
            "install an ffmpeg that has libx264, libvpx and libopus, or write a .webp clip");
    }

    PendingFile& file_;
    Medium medium_;
    platform::File clip_;
    platform::Program ffmpeg_;
};

} // namespace

Result<std::unique_ptr<Encoder>> ffmpeg_encoder(PendingFile& file, Medium medium,
                                                const ClipOptions& options) {
    auto encoder = std::make_unique<FfmpegEncoder>(file, medium);
    if (const auto started = encoder->start(options); !started) {
        return started.error();
    }
    return encoder;
}

} // namespace diorama::output
