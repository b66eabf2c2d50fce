#include "games/wow/play/streamer.hpp"

#include "games/wow/play/paths.hpp"

#include <algorithm>
#include <utility>

namespace diorama::wow {

namespace {

thread_local bool is_worker = false;

} // namespace

Streamer::Streamer(const Layout& layout, std::unique_ptr<asset::Loader> loader,
                   std::optional<std::size_t> doodad_set)
    : layout_{layout}, doodad_set_{doodad_set}, loader_{std::move(loader)},
      slots_(layout.graph.cells().size()) {}

Streamer::~Streamer() {
    {
        const std::scoped_lock lock{mutex_};
        stopping_ = true;
    }
    wake_.notify_all();
    if (worker_.joinable()) {
        worker_.join();
    }
}

template <class T, class Make>
std::shared_ptr<const T> Streamer::fetch(std::size_t group, std::shared_ptr<const T> Slot::* part,
                                         bool wait, const Make& make) {
    Slot& slot = slots_[group];
    std::unique_lock lock{mutex_};
    slot.last_used = views_;
    if (slot.*part || slot.broken || !wait) {
        return slot.*part;
    }
    lock.unlock();
    const std::scoped_lock loading{loading_};
    lock.lock();
    if (slot.*part || slot.broken) {
        return slot.*part; // Another thread was loading it.
    }
    const bool sweep = std::exchange(has_unloaded_, false);
    lock.unlock();

    if (sweep) {
        loader_->forget_unused();
    }
    std::shared_ptr<const T> made = make();

    lock.lock();
    slot.*part = made;
    slot.broken = !made;
    std::ranges::move(loader_->warnings().take(), std::back_inserter(warnings_));
    keep_to_budget([&](const Slot& one) { return &one == &slot; });
    return made;
}

std::shared_ptr<const GroupShape> Streamer::read_shape(std::size_t group) {
    std::optional<wmo::Group> records = load_group(layout_.location, layout_.root, group, *loader_);
    return records ? std::make_shared<GroupShape>(*std::move(records), layout_.root, layout_.graph,
                                                  group)
                   : nullptr;
}

std::shared_ptr<const GroupShape> Streamer::shape(std::size_t group, bool wait) {
    return fetch(group, &Slot::shape, wait, [&] {
        std::shared_ptr<const GroupShape> read = read_shape(group);
        // What the worker loads must not leave a tree for the drawing thread to build.
        if (read && is_worker) {
            read->prepare();
        }
        return read;
    });
}

std::shared_ptr<const GroupLook> Streamer::look(std::size_t group, bool wait) {
    const std::shared_ptr<const GroupShape> base = shape(group, wait);
    return fetch(group, &Slot::look, wait && base, [&] {
        auto made = std::make_shared<GroupLook>(*base, group, layout_, doodad_set_, *loader_);
        made->light_furniture(*base, group, layout_,
                              [this](std::size_t other) { return shape(other); });
        return made;
    });
}

std::shared_ptr<const collision::TriangleSet> Streamer::furniture(std::size_t group) {
    const std::shared_ptr<const GroupShape> base = shape(group);
    return fetch(group, &Slot::furniture, base != nullptr, [&] {
        return std::make_shared<collision::TriangleSet>(
            furniture_triangles(*base, layout_, doodad_set_, *loader_));
    });
}

const std::vector<core::Bounds>& Streamer::solid_bounds() {
    std::call_once(measured_, [this] {
        const std::scoped_lock loading{loading_};
        // With a loader of its own, a missing doodad warns only when its group is needed.
        solid_bounds_ = wow::solid_bounds(layout_, doodad_set_, *loader_->fork());
    });
    return solid_bounds_;
}

void Streamer::unload(Slot& slot) {
    slot.shape = nullptr;
    slot.look = nullptr;
    slot.furniture = nullptr;
    has_unloaded_ = true;
}

void Streamer::weigh() {
    std::map<const void*, std::size_t> sizes;
    bytes_ = 0;
    for (const Slot& slot : slots_) {
        bytes_ +=
            (slot.shape ? slot.shape->bytes() : 0) + (slot.furniture ? slot.furniture->bytes() : 0);
        if (slot.look) {
            slot.look->weigh(sizes);
        }
    }
    for (const auto& [address, size] : sizes) {
        bytes_ += size;
    }
}

/// The farthest go first. What is in sight stays, even over the budget.
template <class Spared>
void Streamer::keep_to_budget(const Spared& is_spared) {
    const auto rank = [&](const Slot& slot) {
        const bool may_go =
            (slot.shape || slot.look || slot.furniture) && !slot.visible && !is_spared(slot);
        return std::tuple{may_go, slot.distance(), views_ - slot.last_used};
    };
    for (weigh(); bytes_ > loader_->limits().streaming_bytes; weigh()) {
        Slot& farthest = *std::ranges::max_element(slots_, {}, rank);
        if (!std::get<0>(rank(farthest))) {
            return;
        }
        unload(farthest);
        farthest.pushed_out = true;
    }
}

void Streamer::focus(std::optional<std::size_t> camera, const std::vector<std::size_t>& visible,
                     bool ahead) {
    const std::scoped_lock lock{mutex_};
    ++views_;
    if (!camera_ || *camera_ != camera) {
        camera_.emplace(camera);
        const std::vector<std::uint8_t> distances =
            layout_.visibility ? std::vector<std::uint8_t>{} : layout_.graph.distances(camera);
        for (std::size_t i = 0; i < slots_.size(); ++i) {
            slots_[i].pushed_out = false;
            slots_[i].outlook =
                layout_.visibility ? layout_.visibility->row(camera)[i] : distances[i];
        }
    }

    queue_.clear();
    bool unloaded = false;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        Slot& slot = slots_[i];
        slot.visible = std::ranges::binary_search(visible, i);
        if (slot.visible || slot.may_be_seen() || slot.distance() <= load_distance) {
            if (ahead && !slot.look && !slot.broken && layout_.graph.cells()[i].drawn) {
                queue_.push_back(i);
            }
        } else if (slot.shape && slot.distance() > keep_distance &&
                   views_ - slot.last_used > patience) {
            unload(slot);
            unloaded = true;
        }
    }
    if (unloaded || bytes_ > loader_->limits().streaming_bytes) {
        // What the last view used, if only to find the camera's group, would be read again at once.
        keep_to_budget([this](const Slot& slot) { return slot.last_used + 1 >= views_; });
    }
    std::ranges::sort(queue_, std::greater{}, [this](std::size_t i) {
        return std::tuple{!slots_[i].visible, slots_[i].distance(), i};
    });
    if (!queue_.empty()) {
        if (!worker_.joinable()) {
            worker_ = std::thread{&Streamer::run, this};
        }
        wake_.notify_one();
    }
}

void Streamer::run() {
    is_worker = true;
    std::unique_lock lock{mutex_};
    while (!stopping_) {
        if (queue_.empty()) {
            wake_.wait(lock);
            continue;
        }
        const std::size_t group = queue_.back();
        queue_.pop_back();
        // Loading ahead stops short of the budget, and does not fetch again what the budget
        // pushed out, or the two would undo each other.
        const Slot& slot = slots_[group];
        if (slot.visible ||
            (bytes_ < loader_->limits().streaming_bytes / 4 * 3 && !slot.pushed_out)) {
            lock.unlock();
            look(group, true);
            lock.lock();
        }
    }
}

std::vector<std::size_t> Streamer::loaded() const {
    const std::scoped_lock lock{mutex_};
    std::vector<std::size_t> groups;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (slots_[i].look) {
            groups.push_back(i);
        }
    }
    return groups;
}

std::vector<Diagnostic> Streamer::take_warnings() {
    const std::scoped_lock lock{mutex_};
    // The threads that draw a crowd may ask for groups in any order.
    std::ranges::stable_sort(warnings_, {},
                             [](const Diagnostic& one) { return std::tie(one.file, one.message); });
    return std::exchange(warnings_, {});
}

} // namespace diorama::wow
