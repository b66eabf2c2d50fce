// A request's file on a stage of its own, which can be played from the start again and again.
#pragma once

#include "api/input.hpp"
#include "asset/director.hpp"
#include "output/gate.hpp"

namespace diorama::preview {

using asset::PlaybackSetup;

/// Of the copies, the time and the pixels that a request asks for.
Result<> check_limits(const Request& request);

class Preview {
public:
    /// The request must outlive the preview. The observer hears the warnings that lead up to an
    /// error.
    static Result<Preview> open(const Request& request, const Observer& observer = {});
    /// The same, for a file that has been parsed already.
    static Result<Preview> open(const Request& request, const api::Parsed& file,
                                const Observer& observer = {});

    const Request& request() const { return *request_; }
    /// By which the stage knows the file.
    const std::string& path() const { return path_; }
    /// It knows the files that the preview has read.
    const output::Gate& gate() const { return gate_; }
    Stage& stage() { return *stage_; }
    asset::Director& director() { return *director_; }
    const asset::Director& director() const { return *director_; }
    const ModelInfo& model() const { return director_->model(); }
    InstanceId lead() const { return director_->lead(); }

    /// Users give and get positions along the file's own axes.
    Vec3 to_stage(Vec3 point) const;
    Vec3 to_file(Vec3 point) const;

    /// Empties the stage and begins again.
    void start(const PlaybackSetup& setup);
    /// One step, whose events and sounds the stage then holds.
    void step_to(Time time) { director_->advance(time - stage_->time()); }
    /// Plays up to `time` in bounded memory, and arrives by a last step that covers that moment
    /// alone.
    void skip_to(Time time);
    /// Plays on to the end, and saves there if the request says so.
    Result<> finish(Time end);

    FrameOptions frame_options(const Camera& camera) const;
    /// Valid until the next call.
    const Frame& frame(const Camera& camera, bool list_skipped = false);

private:
    Preview(const Request& request, const api::Parsed& file);

    const Request* request_;
    std::string path_;
    output::Gate gate_;
    std::unique_ptr<Stage> stage_; ///< Its director holds its address.
    std::unique_ptr<asset::Director> director_;
    std::shared_ptr<const asset::Asset> patch_; ///< Of terrain, under a lone model.
    Frame frame_;
};

} // namespace diorama::preview
