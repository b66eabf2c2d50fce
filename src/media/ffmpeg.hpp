// One run of the ffmpeg program, which is fed raw frames.
#pragma once

#include "media/encoder.hpp"
#include "media/spool.hpp"
#include "platform/child.hpp"

namespace diorama::media {

/// Every way in which it can fail is an error of the machine.
class Ffmpeg {
public:
    /// `file` is what the run is for, and must outlive it.
    explicit Ffmpeg(output::PendingFile& file) : file_{file} {}

    /// `words` are the options of the output. A second input has the options `its_form`, and must
    /// last until the run ends.
    Result<> start(const ClipOptions& frames, std::string_view words,
                   const Spool* second_input = nullptr, std::string_view its_form = {});
    Result<> feed(core::ByteView pixels);
    /// Its status does not prove that `output` is whole, so the caller must look.
    Result<> finish();

    const Spool& output() const { return output_; }
    /// The error for an output that is not whole.
    Diagnostic cut_short() const;

private:
    Diagnostic failure(const std::string& ending) const;

    output::PendingFile& file_;
    Spool output_;
    platform::ChildProgram program_;
};

} // namespace diorama::media
