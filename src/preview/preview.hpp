// A request's model or map on a stage of its own, which can be played from the start again and
// again.
#pragma once

#include "diorama/request.hpp"
#include "output/gate.hpp"

namespace diorama {
class Level;
}

namespace diorama::preview {

/// What to put on the stage.
struct PlaybackSetup {
    std::optional<std::size_t> sequence; ///< None is the rest pose.
    std::size_t copies = 1;
    float spacing = 0; ///< Between the copies.
};

class Preview {
public:
    /// The request must outlive the preview. The observer hears the warnings that lead up to an
    /// error.
    static Result<Preview> open(const Request& request, const Observer& observer = {});
    Preview(Preview&& other) noexcept;
    Preview& operator=(Preview&& other) noexcept;
    ~Preview();

    const Request& request() const { return *request_; }
    const ModelInfo& model() const { return model_; }
    /// By which the stage knows the file.
    const std::string& path() const { return path_; }
    /// It knows the files that the preview has read.
    const output::Gate& gate() const { return gate_; }
    Stage& stage();
    /// Null unless the file is a map.
    Level* level();
    /// Where the clock begins: zero, or the time of the save that is restored.
    Time opening() const { return opening_; }
    /// The first copy.
    InstanceId lead() const { return lead_; }

    /// Users give and get positions along the file's own axes.
    Vec3 to_stage(Vec3 point) const;
    Vec3 to_file(Vec3 point) const;

    /// Empties the stage and begins again. Copies stand in a grid, each at its own phase.
    void start(const PlaybackSetup& setup);

    /// One step, whose events and sounds the stage then holds.
    void step_to(Time time);
    /// Plays up to `time` in bounded memory, and arrives by a last step that covers that moment
    /// alone.
    void skip_to(Time time);

    /// Plays on to the end, and saves there if the request says so.
    Result<> finish(Time end);

    FrameOptions frame_options(const Camera& camera);
    /// Valid until the next call.
    const Frame& frame(const Camera& camera, bool list_skipped = false);

private:
    struct Impl;

    Preview(const Request& request, const Files& files, std::string path);
    Result<> open_model();
    Result<> open_level();

    const Request* request_;
    std::unique_ptr<Impl> impl_;
    std::string path_;
    output::Gate gate_;
    ModelInfo model_;
    InstanceId lead_ = InstanceId::none;
    Time opening_{};
    bool played_ = false; ///< Since the level was opened.
    Frame frame_;
};

} // namespace diorama::preview
