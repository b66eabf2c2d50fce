// Loads a building's groups as they are needed or soon will be, and lets go of them again.
#pragma once

#include "games/wow/play/group_look.hpp"

#include <condition_variable>
#include <thread>

namespace diorama::wow {

/// Safe from any thread. What it hands out stays whole while it is held, whatever it unloads.
class Streamer {
public:
    /// Groups this many portals from the camera are loaded ahead, and so are those that its
    /// potentially visible set holds.
    static constexpr int load_distance = 2;
    /// A group goes when it is further than this, and has not been used for `patience` views. The
    /// gap keeps a camera that lingers in a doorway from loading and dropping the same rooms.
    static constexpr int keep_distance = 4;
    static constexpr std::uint64_t patience = 30;

    /// The layout must outlive it.
    Streamer(const Layout& layout, std::unique_ptr<asset::Loader> loader,
             std::optional<std::size_t> doodad_set);
    ~Streamer();

    /// Each is null when the group is missing or broken; without `wait`, also until it is loaded.
    std::shared_ptr<const GroupShape> shape(std::size_t group, bool wait = true);
    std::shared_ptr<const GroupLook> look(std::size_t group, bool wait);
    std::shared_ptr<const collision::TriangleSet> furniture(std::size_t group);

    /// Once a view. With `ahead`, a thread loads what is visible and then what is near, nearest
    /// first; without, nothing loads until it is asked for.
    void focus(std::optional<std::size_t> camera, const std::vector<std::size_t>& visible,
               bool ahead);

    /// For each group, a box around all that is solid in it. The first call reads the collision
    /// meshes of the doodads.
    const std::vector<core::Bounds>& solid_bounds();

    /// Those that are ready to draw.
    std::vector<std::size_t> loaded() const;
    std::vector<Diagnostic> take_warnings();

private:
    struct Slot {
        std::shared_ptr<const GroupShape> shape;
        std::shared_ptr<const GroupLook> look;
        std::shared_ptr<const collision::TriangleSet> furniture;
        bool broken = false;
        bool visible = false;
        bool pushed_out = false;  ///< By the budget, since the camera last changed its group.
        std::uint8_t outlook = 0; ///< Its entry of a VisibilityTable, from the camera.
        std::uint64_t last_used = 0;

        int distance() const { return outlook & VisibilityTable::farthest; }
        bool may_be_seen() const { return (outlook & VisibilityTable::may_be_seen) != 0; }
    };

    template <class T, class Make>
    std::shared_ptr<const T> fetch(std::size_t group, std::shared_ptr<const T> Slot::* part,
                                   bool wait, const Make& make);
    std::shared_ptr<const GroupShape> read_shape(std::size_t group);
    void run();

    // These need `mutex_` to be held.
    void unload(Slot& slot);
    void weigh();
    template <class Spared>
    void keep_to_budget(const Spared& is_spared);

    const Layout& layout_;
    const std::optional<std::size_t> doodad_set_;

    /// Guards the loader. It is taken before `mutex_`, never after; and again when a group's look
    /// needs the shape of a neighbour.
    std::recursive_mutex loading_;
    const std::unique_ptr<asset::Loader> loader_;

    std::once_flag measured_;
    std::vector<core::Bounds> solid_bounds_;

    mutable std::mutex mutex_;
    std::vector<Slot> slots_;
    std::vector<std::size_t> queue_; ///< The most urgent last.
    std::vector<Diagnostic> warnings_;
    std::optional<std::optional<std::size_t>> camera_; ///< At the last focus.
    std::uint64_t views_ = 0;
    std::size_t bytes_ = 0;
    bool has_unloaded_ = false; ///< Since the loader's cache was last swept.
    bool stopping_ = false;
    std::condition_variable wake_;
    std::thread worker_;
};

} // namespace diorama::wow
