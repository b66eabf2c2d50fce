#include "preview/player.hpp"

#include "asset/names.hpp"
#include "core/try.hpp"
#include "core/units.hpp"

namespace diorama::preview {

Player::Player(const Request& request) : request_{request} {
    if (request.input.mounted != nullptr) {
        files_ = *request.input.mounted;
        request_.input.mounted = &files_;
    }
}

Result<std::unique_ptr<Player>> Player::open(const Request& request, bool still) {
    auto player = std::make_unique<Player>(request);
    Result<api::Parsed> file = api::parse_input(player->request_);
    DIORAMA_TRY(file);
    player->has_team_color_ = file->document->outline().has_team_color;
    Result<Preview> preview = Preview::open(player->request_, *file);
    DIORAMA_TRY(preview);
    player->preview_.emplace(*std::move(preview));
    DIORAMA_TRY(player->start(still || request.play.time));
    DIORAMA_TRY(api::report(player->warnings(), request.input, {}));
    return player;
}

Result<> Player::start(bool still) {
    frame_ = nullptr;
    Result<Shot> plan = plan_shot(*preview_, still ? Purpose::picture : Purpose::live);
    request_.play.time.reset();
    DIORAMA_TRY(plan);
    plan_ = *std::move(plan);
    is_still_ = still;
    if (still && !preview_->director().pacing()) {
        plan_.duration = clip_duration(*preview_, plan_.setup.sequence);
    }
    timeline_.emplace(*preview_, plan_, controls).seek(plan_.start);
    return {};
}

Result<> Player::play(std::string sequence, bool still) {
    if (!sequence.empty()) {
        DIORAMA_TRY(asset::choose_playback(preview_->model(), {sequence}));
    }
    request_.play.sequence = std::move(sequence);
    return start(still);
}

Result<> Player::look_through(std::optional<std::string> camera) {
    if (camera && camera != "none") {
        DIORAMA_TRY(preview_->director().camera(*camera, 1));
    }
    const Time time = timeline_->time();
    navigator_.reset();
    request_.picture.camera = std::move(camera);
    request_.picture.eye = request_.picture.target = std::nullopt;
    request_.play.sequence = sequence() ? std::to_string(*sequence()) : "none";
    if (is_still_) {
        request_.play.time = time;
    }
    DIORAMA_TRY(start(is_still_));
    timeline_->seek(time);
    return {};
}

std::optional<std::size_t> Player::own_camera() const {
    if (navigator_ || !plan_.own_camera) {
        return std::nullopt;
    }
    const Result<std::size_t> index =
        asset::choose(preview_->director().cameras(), *plan_.own_camera, "camera", {});
    return index ? std::optional{*index} : std::nullopt;
}

const std::vector<Diagnostic>& Player::warnings() {
    std::ranges::move(preview_->stage().take_warnings(), std::back_inserter(warnings_));
    return warnings_;
}

Result<> Player::resize(int width, int height) {
    Request resized = request_;
    resized.picture.width = width;
    resized.picture.height = height;
    DIORAMA_TRY(check_limits(resized));
    request_.picture = resized.picture;
    refit(plan_, request_.picture);
    frame_ = nullptr;
    return {};
}

Result<> Player::check_time(Time time) const {
    Request later = request_;
    later.play.time = time;
    return check_limits(later);
}

Result<> Player::seek(Time time) {
    DIORAMA_TRY(check_time(time));
    timeline_->seek(time);
    frame_ = nullptr;
    return {};
}

Result<Timeline::Sounds> Player::advance(Time elapsed) {
    DIORAMA_TRY(check_time(std::chrono::duration_cast<Time>(elapsed * double{controls.speed})));
    frame_ = nullptr;
    controls.playing = true;
    return timeline_->advance(elapsed);
}

void Player::set_team(int team) {
    request_.play.team = team;
    frame_ = nullptr;
    if (plan_.setup.copies > 1 || !preview_->stage().set_team(preview_->lead(), team)) {
        timeline_->replay(timeline_->time());
    }
}

void Player::set_background(Color color) {
    request_.picture.background = color;
    frame_ = nullptr;
}

Camera Player::camera() {
    return navigator_ ? free_camera(*preview_, core::plain(navigator_->eye),
                                    core::plain(navigator_->target), navigator_->fov_degrees)
                      : camera_now(*preview_, plan_);
}

Listener Player::listener() {
    return listener_at(camera(), !request_.picture.eye && !plan_.follows_director);
}

Navigator& Player::steer() {
    if (!navigator_) {
        const Camera now = camera();
        navigator_.emplace().take(now);
        navigator_->yard = core::map_units_in_yard / preview_->model().map_units;
    }
    frame_ = nullptr;
    return *navigator_;
}

const Frame& Player::frame() {
    if (frame_ == nullptr) {
        frame_ = &preview_->frame(camera());
    }
    return *frame_;
}

} // namespace diorama::preview
