// Animated WebP, through libwebp. Every frame is encoded whole: libwebp's animation encoder keeps
// the pixels that changed only a little, which leaves trails behind a fading glow.
#include "core/diagnostics.hpp"
#include "output/encoder.hpp"

#include <fmt/core.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <algorithm>
#include <cmath>

namespace diorama::output {
namespace {

/// Browsers stretch a frame of 10 ms or less to 100 ms, so faster clips drop frames.
constexpr long shortest_frame_ms = 11;

WebPConfig lossy_config(bool transparent) {
    WebPConfig config{};
    WebPConfigInit(&config);
    config.quality = 92;
    config.method = transparent ? 0 : 1; // Alpha is lossless, and slow at any higher method.
    config.segments = 1; // One quantiser for all, so that faint areas get no coarser one.
    config.sns_strength = 0;
    return config;
}

int append_to_bytes(const std::uint8_t* data, std::size_t size, const WebPPicture* picture) {
    static_cast<core::ByteWriter*>(picture->custom_ptr)->write_bytes({data, size});
    return 1;
}

std::optional<core::Bytes> encode(const Image& frame, bool transparent) {
    const WebPConfig config = lossy_config(transparent);
    core::ByteWriter writer;
    WebPPicture picture{};
    WebPPictureInit(&picture);
    picture.width = frame.width;
    picture.height = frame.height;
    picture.writer = append_to_bytes;
    picture.custom_ptr = &writer;
    const auto import = transparent ? WebPPictureImportRGBA : WebPPictureImportRGBX;
    const bool encoded = import(&picture, frame.pixels.data(), frame.width * 4) != 0 &&
                         WebPEncode(&config, &picture) != 0;
    WebPPictureFree(&picture);
    return encoded ? std::optional{writer.finish()} : std::nullopt;
}

class WebpEncoder final : public Encoder {
public:
    WebpEncoder(PendingFile& file, bool transparent) : file_{file}, transparent_{transparent} {}

    Result<> add(const Image& frame, double start) override {
        const long start_ms = std::lround(start * 1000);
        if (!frames_.empty() && start_ms - frames_.back().start_ms < shortest_frame_ms) {
            return {};
        }
        std::optional<core::Bytes> bytes = encode(frame, transparent_);
        if (!bytes) {
            return file_.failure("libwebp cannot encode a frame");
        }
        frames_.push_back({*std::move(bytes), start_ms});
        return {};
    }

    Result<> finish(double duration) override {
        const long end_ms = std::lround(duration * 1000);
        if (frames_.size() > 1 && end_ms - frames_.back().start_ms < shortest_frame_ms) {
            frames_.pop_back();
        }
        const std::unique_ptr<WebPMux, void (*)(WebPMux*)> mux{WebPMuxNew(), WebPMuxDelete};
        const WebPMuxAnimParams looping{.bgcolor = 0, .loop_count = 0};
        bool good = WebPMuxSetAnimationParams(mux.get(), &looping) == WEBP_MUX_OK;
        for (std::size_t i = 0; i < frames_.size() && good; ++i) {
            const long next_ms = i + 1 < frames_.size() ? frames_[i + 1].start_ms : end_ms;
            const WebPMuxFrameInfo info{
                .bitstream = {frames_[i].bytes.data(), frames_[i].bytes.size()},
                .duration = static_cast<int>(next_ms - frames_[i].start_ms),
                .id = WEBP_CHUNK_ANMF,
                .dispose_method = WEBP_MUX_DISPOSE_NONE,
                .blend_method = WEBP_MUX_NO_BLEND};
            good = WebPMuxPushFrame(mux.get(), &info, 0) == WEBP_MUX_OK;
        }
        WebPData data{};
        good = good && WebPMuxAssemble(mux.get(), &data) == WEBP_MUX_OK;
        auto written = good ? file_.commit({data.bytes, data.size})
                            : file_.failure("libwebp cannot join the frames");
        WebPDataClear(&data);
        return written;
    }

private:
    struct Frame {
        core::Bytes bytes;
        long start_ms;
    };

    PendingFile& file_;
    bool transparent_;
    std::vector<Frame> frames_;
};

} // namespace

Result<std::unique_ptr<Encoder>> webp_encoder(PendingFile& file, const ClipOptions& options) {
    if (std::max(options.width, options.height) > WEBP_MAX_DIMENSION) {
        return core::caller_error(
            "output-invalid", file.path().native(),
            fmt::format("a WebP has at most {} pixels a side", WEBP_MAX_DIMENSION));
    }
    return std::make_unique<WebpEncoder>(file, options.transparent);
}

} // namespace diorama::output
