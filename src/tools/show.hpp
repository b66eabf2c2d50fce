// A request's model on a stage of its own, which can be played from the start again and again.
#pragma once

#include "tools/request.hpp"

namespace diorama::tools {

/// What to put on the stage.
struct Cast {
    std::optional<std::size_t> sequence; ///< None is the rest pose.
    std::size_t copies = 1;
    float spacing = 0; ///< Between the copies.
};

class Show {
public:
    /// The request must outlive the show.
    static Result<Show> open(const Request& request);

    const Request& request() const { return *request_; }
    const ModelInfo& model() const { return model_; }
    Stage& stage() { return stage_; }
    /// The first copy.
    InstanceId lead() const { return lead_; }

    /// Users give and get positions along the file's own axes.
    Vec3 to_stage(Vec3 point) const;
    Vec3 to_file(Vec3 point) const;

    /// Empties the stage and begins at time zero. Copies stand in a grid, each at its own phase.
    void start(const Cast& cast);

    /// One step, whose events and sounds the stage then holds.
    void step_to(Time time);
    /// Plays up to `time` in bounded memory, and arrives by a last step that covers that moment
    /// alone.
    void skip_to(Time time);

    /// Valid until the next call.
    const Frame& frame(const Camera& camera, bool list_skipped = false);

private:
    Show(const Request& request, Stage stage, std::string path, ModelInfo model);

    const Request* request_;
    Stage stage_;
    std::string path_;
    ModelInfo model_;
    InstanceId lead_ = InstanceId::none;
    Frame frame_;
};

} // namespace diorama::tools
