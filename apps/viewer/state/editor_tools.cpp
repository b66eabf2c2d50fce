#include "viewer/state/editor_tools.hpp"

#include "core/random.hpp"
#include "games/wow/play/part_kinds.hpp"
#include "viewer/state/debug_draw.hpp"
#include "viewer/state/picking.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

using Kind = EditorTools::Selection::Kind;

/// In yards: how far from the clicked surface a portal is sought, and a light hangs.
constexpr float stand_off = 0.5F;
constexpr float new_light_intensity = 6;
constexpr float grab_pixels = 10;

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
    const std::optional<Selection> held = thing;
    select({}, true);
    // Portals and lights are numbered anew by each build.
    const std::vector<Selection> all = things();
    thing = held && std::ranges::count(all, *held) > 0 ? held : std::nullopt;
    if (const std::optional<glm::vec3> place = std::exchange(last_put_, std::nullopt);
        place && held) {
        const auto away = [&](const Selection& one) {
            return one.kind == held->kind ? glm::distance(place_of(one), *place)
                                          : collision::endless;
        };
        const auto nearest = std::ranges::min_element(all, {}, away);
        thing = nearest != all.end() && away(*nearest) < 8 * stand_off ? std::optional{*nearest}
                                                                       : std::nullopt;
    }
}

void EditorTools::edit(const std::function<void(wow::edit::Edits&)>& change) const {
    editor->edit([&](wow::edit::Project& project) {
        wow::edit::Edits edits{project, editor->layout()};
        change(edits);
    });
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
    thing.reset();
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

std::vector<EditorTools::Selection> EditorTools::things() const {
    std::vector<Selection> all;
    for (const auto& [kind, count] : {std::pair{Kind::portal, editor->layout().portals.size()},
                                      {Kind::light, editor->layout().lights.size()},
                                      {Kind::doodad, editor->project().doodads.size()}}) {
        for (std::size_t i = 0; i < count; ++i) {
            all.push_back({kind, i});
        }
    }
    return all;
}

glm::vec3 EditorTools::place_of(const Selection& one) const {
    const wow::edit::Layout& layout = editor->layout();
    return one.kind == Kind::portal
               ? collision::bounds_of(layout.portals[one.index].corners).center()
           : one.kind == Kind::light ? layout.lights[one.index].position
                                     : editor->project().doodads[one.index].position;
}

void EditorTools::remove_thing() {
    const std::optional<Selection> gone = std::exchange(thing, std::nullopt);
    if (!gone || std::ranges::count(things(), *gone) == 0) {
        return;
    }
    if (gone->kind == Kind::doodad) {
        editor->edit([&](wow::edit::Project& project) {
            project.doodads.erase(project.doodads.begin() +
                                  static_cast<std::ptrdiff_t>(gone->index));
        });
    } else if (gone->kind == Kind::light) {
        edit([&](wow::edit::Edits& edits) {
            edits.remove_light(editor->layout().lights[gone->index]);
        });
    } else {
        edit([&](wow::edit::Edits& edits) { edits.remove_portal(gone->index); });
    }
}

void EditorTools::put(Kind kind, std::optional<std::size_t> index, glm::vec3 surface,
                      glm::vec3 normal) {
    const glm::vec3 clear = surface + normal * stand_off;
    if (kind == Kind::portal) {
        edit([&](wow::edit::Edits& edits) {
            if (index) {
                edits.remove_portal(*index);
            }
            edits.place_portal(clear);
        });
    } else if (kind == Kind::light) {
        wow::edit::LightSource light =
            index ? editor->layout().lights[*index]
                  : wow::edit::LightSource{.intensity = new_light_intensity};
        light.position = clear;
        edit([&](wow::edit::Edits& edits) { edits.put_light(light); });
    } else if (index || !doodad_model.empty()) {
        editor->edit([&](wow::edit::Project& project) {
            (index ? project.doodads[*index]
                   : project.doodads.emplace_back(wow::edit::Project::Doodad{doodad_model}))
                .position = surface;
        });
    }
    thing = Selection{kind, index.value_or(SIZE_MAX)};
    last_put_ = clear;
}

void EditorTools::click(const View& view, glm::vec2 pixel, bool add) {
    const std::vector<Selection> all = things();
    const std::optional<Pick> hit = pick(view, pixel);
    if (const Tool used = std::exchange(tool, Tool::select); used != Tool::select) {
        if (hit && used != Tool::move) {
            put(used == Tool::portal  ? Kind::portal
                : used == Tool::light ? Kind::light
                                      : Kind::doodad,
                std::nullopt, hit->position, hit->normal);
        } else if (hit && thing && std::ranges::count(all, *thing) > 0) {
            put(thing->kind, thing->index, hit->position, hit->normal);
        }
        return;
    }
    for (const Selection& one : all) {
        if (const auto at = pixel_of(view, place_of(one));
            at && glm::distance(*at, pixel) < grab_pixels) {
            select({});
            thing = one;
            return;
        }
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
    constexpr std::array colors{Color{1, 0.9F, 0.25F, 0.9F}, Color{1, 1, 1, 1},
                                Color{0.45F, 0.85F, 1, 1}};
    DebugDraw draw{view, DebugDraw::Depth::over_all, 2};
    for (const Selection& one : things()) {
        if (one.kind == Kind::light && !layout.lights[one.index].is_lamp()) {
            continue;
        }
        draw.color = one == thing ? selection_color : colors[static_cast<std::size_t>(one.kind)];
        draw.dot(place_of(one), one == thing ? 12 : 8);
        if (one.kind == Kind::portal) {
            draw.loop(layout.portals[one.index].corners);
        } else if (one.kind == Kind::light) {
            labels.push_back({place_of(one), layout.lights[one.index].name});
        }
    }
}

} // namespace diorama::viewer
