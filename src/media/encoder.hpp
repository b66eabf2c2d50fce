// What stands behind a ClipWriter, once its options and frames are known to be sound.
#pragma once

#include "media/media.hpp"
#include "output/file.hpp"

namespace diorama::media {

class Encoder {
public:
    virtual ~Encoder() = default;

    /// `start` is the frame's time in the clip, in seconds.
    virtual Result<> add(const Image& frame, double start) = 0;
    /// Fills and commits the file. At least one frame has been added.
    virtual Result<> finish(double duration) = 0;
};

/// `file` must outlive the encoder.
Result<std::unique_ptr<Encoder>> webp_encoder(output::PendingFile& file,
                                              const ClipOptions& options);
Result<std::unique_ptr<Encoder>> gif_encoder(output::PendingFile& file, const ClipOptions& options);
Result<std::unique_ptr<Encoder>> video_encoder(output::PendingFile& file, Medium medium,
                                               const ClipOptions& options);

} // namespace diorama::media
