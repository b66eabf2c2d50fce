// One file that plays under a camera that a visitor steers: what the C API's player does.
#pragma once

#include "preview/navigator.hpp"
#include "preview/timeline.hpp"

namespace diorama::preview {

class Player {
public:
    /// With `still`, or a request that has a time, it starts as the request's picture. Otherwise it
    /// starts as its clip.
    static Result<std::unique_ptr<Player>> open(const Request& request, bool still);

    /// Use `open`.
    explicit Player(const Request& request);
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;
    ~Player() = default;

    Timeline::Controls controls;

    const Preview& preview() const { return *preview_; }
    const Timeline& timeline() const { return *timeline_; }
    bool has_team_color() const { return has_team_color_; }
    std::optional<std::size_t> sequence() const { return plan_.setup.sequence; }
    std::optional<std::size_t> own_camera() const;
    /// All so far.
    const std::vector<Diagnostic>& warnings();

    /// These leave it as it was when they fail.
    Result<> play(std::string sequence, bool still);
    Result<> look_through(std::optional<std::string> camera);
    Result<> resize(int width, int height);
    Result<> seek(Time time);
    Result<Timeline::Sounds> advance(Time elapsed);

    void set_team(int team);
    void set_background(Color color);

    Camera camera();
    Listener listener();
    /// Goes on from the present camera, which then stays as the visitor leaves it.
    Navigator& steer();

    /// It is built again only after a change.
    const Frame& frame();

private:
    /// Plans `request_`, and begins to play it.
    Result<> start(bool still);
    Result<> check_time(Time time) const;

    Request request_;
    Files files_;
    std::optional<Preview> preview_;
    Shot plan_;
    std::optional<Timeline> timeline_;
    std::optional<Navigator> navigator_;
    std::vector<Diagnostic> warnings_;
    const Frame* frame_ = nullptr;
    bool is_still_ = false;
    bool has_team_color_ = false;
};

} // namespace diorama::preview
