#include "viewer/state/editor_tools.hpp"

#include "core/random.hpp"
#include "games/wow/play/part_kinds.hpp"
#include "viewer/state/debug_draw.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

std::uint64_t key_of(const collision::Triangle& corners) {
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        core::Random edge{0};
        for (const glm::vec3 corner : {corners[i], corners[(i + 1) % corners.size()]}) {
            for (int axis = 0; axis < 3; ++axis) {
                edge = edge.keyed(std::bit_cast<std::uint32_t>(corner[axis] + 0.0F));
            }
        }
        sum += edge.next();
    }
    return sum;
}

glm::vec3 normal_of(const collision::Triangle& corners) {
    return core::unit_or(glm::cross(corners[1] - corners[0], corners[2] - corners[0]), {0, 0, 1});
}

} // namespace

void EditorTools::take_layout() {
    const wow::edit::Layout& layout = editor->layout();
    keys_.clear();
    by_key_.clear();
    groups_.assign(layout.groups.size(), {});
    for (const wow::edit::Layout::Triangle& triangle : layout.triangles) {
        groups_[triangle.group].triangles.push_back(keys_.size());
        groups_[triangle.group].batches[triangle.batch].push_back(keys_.size());
        by_key_.emplace(key_of(triangle.corners), keys_.size());
        keys_.push_back(key_of(triangle.corners));
    }
    const std::optional<Thing> held = things.selected;
    select({}, true);
    things.selected = held;
    things.take_layout();
}

bool EditorTools::all_in(wow::edit::Indices triangles, const Keys& keys) const {
    return !triangles.empty() &&
           std::ranges::all_of(triangles, [&](std::size_t i) { return keys.contains(keys_[i]); });
}

void EditorTools::select(wow::edit::Indices triangles, bool add) {
    const bool drop = add && is_selected(triangles);
    Keys chosen = add ? selected_ : Keys{};
    for (const std::size_t i : triangles) {
        if (drop) {
            chosen.erase(keys_[i]);
        } else {
            chosen.insert(keys_[i]);
        }
    }
    selected_ = std::move(chosen);
    selection_.clear();
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (selected_.contains(keys_[i])) {
            selection_.push_back(i);
        }
    }
    things.selected.reset();
}

void EditorTools::hide(wow::edit::Indices triangles, bool hidden) {
    for (const std::size_t i : triangles) {
        if (hidden) {
            hidden_.insert(keys_[i]);
        } else {
            hidden_.erase(keys_[i]);
        }
    }
}

std::vector<std::size_t> EditorTools::reached_from(std::size_t start) const {
    const std::vector<wow::edit::Layout::Triangle>& all = editor->layout().triangles;
    const wow::edit::Layout::Triangle& first = all[start];
    const glm::vec3 normal = normal_of(first.corners);
    const auto is_reached = [&](const wow::edit::Layout::Triangle& other) {
        switch (reach) {
        case Reach::triangle:
            return other.anchor == first.anchor;
        case Reach::face:
            return other.group == first.group && other.batch == first.batch &&
                   glm::dot(normal_of(other.corners), normal) > 0.999F &&
                   std::abs(glm::dot(other.corners[0] - first.corners[0], normal)) < 0.01F;
        case Reach::object:
            return other.object == first.object;
        case Reach::batch:
        case Reach::group:
            break;
        }
        return other.group == first.group && (reach == Reach::group || other.batch == first.batch);
    };
    std::vector<std::size_t> reached;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (is_reached(all[i])) {
            reached.push_back(i);
        }
    }
    return reached;
}

void EditorTools::add_corner(const View& view, glm::vec2 pixel) {
    if (corners_.size() >= 3 && is_near(view, corners_.front(), pixel)) {
        finish_corners();
    } else if (const std::optional<Pick> hit = pick(view, pixel)) {
        const auto vertex = std::ranges::find_if(
            hit->triangle, [&](glm::vec3 corner) { return is_near(view, corner, pixel); });
        corners_.push_back(vertex != hit->triangle.end() ? *vertex : hit->position);
    }
}

void EditorTools::finish_corners() {
    if (tool_ == Tool::corners && corners_.size() >= 3) {
        edit([&](wow::edit::Edits& edits) { edits.draw_portal(corners_); });
        tool_ = Tool::select;
    }
}

void EditorTools::click(const View& view, glm::vec2 pixel, bool add) {
    if (tool_ == Tool::corners) {
        add_corner(view, pixel);
        return;
    }
    const std::optional<Pick> hit = pick(view, pixel);
    if (const Tool used = std::exchange(tool_, Tool::select); used != Tool::select) {
        if (hit && used == Tool::move) {
            things.move_selected(*hit);
        } else if (hit) {
            things.add(used == Tool::portal  ? Thing::Kind::portal
                       : used == Tool::light ? Thing::Kind::light
                                             : Thing::Kind::doodad,
                       *hit);
        }
        return;
    }
    if (const std::optional<Thing> thing = things.at(view, pixel, hit)) {
        select({});
        things.selected = thing;
        return;
    }
    const auto found = hit ? by_key_.find(key_of(hit->triangle)) : by_key_.end();
    select(found == by_key_.end() ? std::vector<std::size_t>{} : reached_from(found->second), add);
}

void EditorTools::filter(View& view) const {
    const auto is_shown = [this](const Corners& corners) {
        const auto at = [&](std::size_t i) { return core::to_glm(corners[i]->position); };
        return !hidden_.contains(key_of({at(0), at(1), at(2)}));
    };
    for (std::vector<Item>& items : view.passes) {
        std::vector<Item> kept;
        for (Item& item : items) {
            if (hidden_.empty() || item.source.kind != wow::walls_part.name ||
                keep_triangles(view, item, is_shown)) {
                kept.push_back(item);
            }
        }
        items = std::move(kept);
    }
}

void EditorTools::draw(View& view, std::vector<Label>& labels) const {
    const wow::edit::Layout& layout = editor->layout();
    DebugDraw tint{view, DebugDraw::Depth::on_surfaces};
    tint.color = {selection_color.r, selection_color.g, selection_color.b, 0.45F};
    for (const std::size_t i : selection_) {
        if (!hidden_.contains(keys_[i])) {
            tint.fill(layout.triangles[i].corners);
        }
    }
    things.draw(view, labels);
    if (tool_ == Tool::corners) {
        DebugDraw outline{view, DebugDraw::Depth::over_all, 2};
        outline.color = selection_color;
        for (std::size_t i = 0; i < corners_.size(); ++i) {
            outline.dot(corners_[i], i == 0 ? 12 : 8);
            outline.line(corners_[i == 0 ? 0 : i - 1], corners_[i]);
        }
    }
}

} // namespace diorama::viewer
