// Pictures, clips and sound to files. The extension of the path chooses the format.
#pragma once

#include "diorama/image.hpp"
#include "output/gate.hpp"

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace diorama::media {

enum class Medium { png, jpeg, webp, gif, mp4, webm, wav };

/// By extension, in any case.
std::optional<Medium> medium_of(const std::filesystem::path& path);

/// PNG or JPEG, marked as a rendering; a clip's format gets a clip of one frame.
Result<> write_picture(const output::Target& target, const Image& image);

struct SoundTrack {
    int sample_rate = 48000;
    std::vector<float> samples; ///< Left and right in turn, from -1 to 1.
};

/// A 16-bit WAV file.
Result<> write_sound(const output::Target& target, const SoundTrack& sound);

struct ClipOptions {
    int width = 0;
    int height = 0;
    double fps = 30;
    /// Keeps the frames' alpha. MP4 has none, and shows such frames over black.
    bool transparent = false;
    /// For MP4 and WebM. It starts with the first frame, and must be whole when the clip is opened.
    const SoundTrack* sound = nullptr;
};

/// The file appears when `finish` succeeds; a writer destroyed before that leaves nothing.
class ClipWriter {
public:
    virtual ~ClipWriter() = default;

    /// The frame must have the clip's size.
    virtual Result<> add(const Image& frame) = 0;
    virtual Result<> finish() = 0;
};

/// WebP is encoded here. GIF, MP4 and WebM need the `ffmpeg` program.
Result<std::unique_ptr<ClipWriter>> open_clip(const output::Target& target,
                                              const ClipOptions& options);

} // namespace diorama::media
