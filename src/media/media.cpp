#include "media/media.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image.hpp"
#include "image/rendering_mark.hpp"
#include "media/encoder.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama::media {
namespace {

constexpr auto extensions = std::to_array<std::pair<std::string_view, Medium>>({
    {".png", Medium::png},
    {".jpg", Medium::jpeg},
    {".jpeg", Medium::jpeg},
    {".webp", Medium::webp},
    {".gif", Medium::gif},
    {".mp4", Medium::mp4},
    {".webm", Medium::webm},
    {".wav", Medium::wav},
});

Diagnostic misuse(const std::filesystem::path& path, std::string message) {
    return core::caller_error("output-invalid", core::text_of(path), std::move(message));
}

bool is_clip(std::optional<Medium> medium) {
    return medium == Medium::webp || medium == Medium::gif || medium == Medium::mp4 ||
           medium == Medium::webm;
}

bool is_whole(const Image& image) {
    return image.width > 0 && image.height > 0 &&
           image.pixels.size() == std::size_t{4} * image.width * image.height;
}

/// Checks the frames and keeps their time, for any encoder.
class Clip final : public ClipWriter {
public:
    Clip(std::unique_ptr<output::PendingFile> file, std::unique_ptr<Encoder> encoder,
         const ClipOptions& options)
        : file_{std::move(file)}, encoder_{std::move(encoder)}, options_{options} {}

    Result<> add(const Image& frame) override {
        if (ended_) {
            return *ended_;
        }
        if (!is_whole(frame) || frame.width != options_.width || frame.height != options_.height) {
            return misuse(file_->path(),
                          fmt::format("a frame of {} x {} does not fit a clip of {} x {}",
                                      frame.width, frame.height, options_.width, options_.height));
        }
        auto added = encoder_->add(frame, frames_++ / options_.fps);
        if (!added) {
            ended_ = added.error();
        }
        return added;
    }

    Result<> finish() override {
        if (ended_) {
            return *ended_;
        }
        if (frames_ == 0) {
            return misuse(file_->path(), "the clip has no frames");
        }
        ended_ = misuse(file_->path(), "the clip is finished already");
        return encoder_->finish(frames_ / options_.fps);
    }

private:
    std::unique_ptr<output::PendingFile> file_;
    std::unique_ptr<Encoder> encoder_; ///< After the file, so that it stops before that goes.
    ClipOptions options_;
    int frames_ = 0;
    std::optional<Diagnostic> ended_; ///< Why nothing more can be done.
};

Result<> write_still_clip(const output::Target& target, const Image& image) {
    const auto clip = open_clip(target, {image.width, image.height, 1, true});
    DIORAMA_TRY(clip);
    const auto added = (*clip)->add(image);
    return added ? (*clip)->finish() : added;
}

} // namespace

std::optional<Medium> medium_of(const std::filesystem::path& path) {
    const std::string name = core::lower_case(core::text_of(path));
    for (const auto& [extension, medium] : extensions) {
        if (name.ends_with(extension)) {
            return medium;
        }
    }
    return std::nullopt;
}

Result<> write_picture(const output::Target& target, const Image& image) {
    const std::filesystem::path& path = target.path;
    const std::optional<Medium> medium = medium_of(path);
    if (!is_whole(image)) {
        return misuse(path, "the picture's pixels do not match its size");
    }
    if (is_clip(medium)) {
        return write_still_clip(target, image);
    }
    if (medium == Medium::png) {
        return output::write_file(target, image::encode_rendering_png(image));
    }
    if (medium != Medium::jpeg) {
        return misuse(path, "a picture's name must end in .png or .jpg");
    }
    const auto bytes = image::encode_jpeg(image);
    return bytes ? output::write_file(target, image::mark_as_rendering(*bytes))
                 : misuse(path, bytes.error().message);
}

Result<std::unique_ptr<ClipWriter>> open_clip(const output::Target& target,
                                              const ClipOptions& options) {
    constexpr double lowest_fps = 0.01;
    constexpr double highest_fps = 1000;
    const std::filesystem::path& path = target.path;
    const std::optional<Medium> medium = medium_of(path);
    if (!is_clip(medium)) {
        return misuse(path, "a clip's name must end in .webp, .gif, .mp4 or .webm");
    }
    const bool has_rate = options.fps >= lowest_fps && options.fps <= highest_fps;
    if (options.width <= 0 || options.height <= 0 || !has_rate) {
        return misuse(path, fmt::format("a clip cannot be {} x {} at {} frames a second",
                                        options.width, options.height, options.fps));
    }
    auto file = output::PendingFile::create(target);
    DIORAMA_TRY(file);
    auto encoder = medium == Medium::webp  ? webp_encoder(**file, options)
                   : medium == Medium::gif ? gif_encoder(**file, options)
                                           : video_encoder(**file, *medium, options);
    DIORAMA_TRY(encoder);
    return std::make_unique<Clip>(*std::move(file), *std::move(encoder), options);
}

} // namespace diorama::media
