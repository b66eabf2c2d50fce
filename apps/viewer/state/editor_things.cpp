#include "viewer/state/editor_things.hpp"

#include "core/text.hpp"
#include "viewer/state/debug_draw.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

using Kind = Thing::Kind;
using wow::edit::Doodad;
using wow::edit::Edits;

/// In yards: how far from the clicked surface a portal is sought, and a light hangs.
constexpr float stand_off = 0.5F;
constexpr float new_light_intensity = 6;

glm::vec3 clear_of(const Pick& surface) {
    return surface.position + surface.normal * stand_off;
}

} // namespace

void EditorThings::take_layout() {
    const std::optional<glm::vec3> place = std::exchange(new_portal_, std::nullopt);
    if (!place) {
        return;
    }
    selected.reset();
    float least = 8 * stand_off;
    for (const Thing one : all()) {
        if (one.kind <= Kind::portal && glm::distance(place_of(one), *place) < least) {
            least = glm::distance(place_of(one), *place);
            selected = one;
        }
    }
}

std::vector<Thing> EditorThings::all() const {
    std::vector<Thing> things;
    for (const Kind kind : {Kind::mark, Kind::portal, Kind::light, Kind::doodad}) {
        for (std::size_t i = 0; i < count_of(kind); ++i) {
            things.push_back({kind, i});
        }
    }
    return things;
}

std::optional<Thing> EditorThings::held() const {
    return selected && selected->index < count_of(selected->kind) ? selected : std::nullopt;
}

glm::vec3 EditorThings::place_of(Thing thing) const {
    switch (thing.kind) {
    case Kind::mark:
        return editor_.layout().marks[thing.index].place;
    case Kind::portal:
        return collision::bounds_of(editor_.layout().portals[thing.index].corners).center();
    case Kind::light:
        return light(thing.index).position;
    case Kind::doodad:
        break;
    }
    return doodad(thing.index).position;
}

std::optional<Thing> EditorThings::at(const View& view, glm::vec2 pixel,
                                      const std::optional<Pick>& hit) const {
    for (const Thing one : all()) {
        if (has_dot(one) && is_near(view, place_of(one), pixel)) {
            return one;
        }
    }
    const std::optional<std::size_t> doodad =
        hit ? live_.doodad_of(hit->source.instance) : std::nullopt;
    return doodad ? std::optional{Thing{Kind::doodad, *doodad}} : std::nullopt;
}

void EditorThings::add(Kind kind, const Pick& surface) {
    if (kind == Kind::portal) {
        editor_.apply([&](Edits& edits) { edits.place_portal(clear_of(surface)); });
        new_portal_ = clear_of(surface);
    } else if (kind == Kind::light) {
        put_light({.position = clear_of(surface), .intensity = new_light_intensity});
    } else if (!doodad_model.empty()) {
        editor_.apply([&](Edits& edits) {
            edits.add_doodad(doodad_model, set_.value_or(""), surface.position);
        });
        selected = {Kind::doodad, editor_.doodads().size() - 1};
    }
}

void EditorThings::move_selected(const Pick& surface) {
    const std::optional<Thing> thing = held();
    if (thing && thing->kind == Kind::light) {
        wow::LightSource moved = light(thing->index);
        moved.position = clear_of(surface);
        put_light(moved);
    } else if (thing && thing->kind == Kind::doodad) {
        Doodad moved = doodad(thing->index);
        moved.position = surface.position;
        editor_.apply([&](Edits& edits) { edits.change_doodad(doodad(thing->index), moved); });
    } else if (thing &&
               (thing->kind == Kind::portal || editor_.layout().marks[thing->index].portal)) {
        editor_.apply([&](Edits& edits) {
            if (thing->kind == Kind::portal) {
                edits.remove_portal(thing->index);
            } else {
                edits.remove_portal(editor_.layout().marks[thing->index]);
            }
            edits.place_portal(clear_of(surface));
        });
        new_portal_ = clear_of(surface);
    }
}

void EditorThings::put_light(const wow::LightSource& light) {
    std::string name;
    editor_.apply([&](Edits& edits) { name = edits.put_light(light); });
    const std::vector<wow::LightSource>& lights = editor_.lights();
    const auto place = std::ranges::find(lights, name, &wow::LightSource::name) - lights.begin();
    selected = {Kind::light, static_cast<std::size_t>(place)};
}

void EditorThings::remove_selected() {
    const std::optional<Thing> gone = held();
    drag_.reset();
    selected.reset();
    if (!gone) {
        return;
    }
    editor_.apply([&](Edits& edits) {
        switch (gone->kind) {
        case Kind::mark:
            return edits.remove_portal(editor_.layout().marks[gone->index]);
        case Kind::portal:
            return edits.remove_portal(gone->index);
        case Kind::light:
            return edits.remove_light(light(gone->index));
        case Kind::doodad:
            return edits.remove_doodad(doodad(gone->index));
        }
    });
}

bool EditorThings::grab(const View& view, glm::vec2 pixel) {
    drag_.reset();
    const std::optional<Handles> own = handles();
    const std::optional<Handles::Grip> grip = own ? own->grip_at(view, pixel) : std::nullopt;
    if (const std::optional<float> reading =
            grip ? own->reading(view, pixel, *grip) : std::nullopt) {
        drag_ = {*own, *grip, *reading};
    }
    return drag_.has_value();
}

void EditorThings::drag(const View& view, glm::vec2 pixel) {
    if (const auto reading =
            drag_ ? drag_->handles.reading(view, pixel, drag_->grip) : std::nullopt) {
        (drag_->grip == Handles::Grip::ring ? drag_->degrees
                                            : drag_->step[static_cast<int>(drag_->grip)]) =
            *reading - drag_->first_reading;
    }
}

void EditorThings::drop() {
    const std::optional<Thing> thing = held();
    const bool has_moved = thing && drag_ && (drag_->step != glm::vec3{0} || drag_->degrees != 0);
    if (has_moved && thing->kind == Kind::light) {
        put_light(light(thing->index));
    } else if (has_moved && thing->kind == Kind::doodad) {
        editor_.apply([&](Edits& edits) {
            edits.change_doodad(editor_.doodads()[thing->index], doodad(thing->index));
        });
    }
    drag_.reset();
}

void EditorThings::furnish(preview::Preview& preview, const std::string& set) {
    const std::vector<std::string>& sets = preview.model().doodad_sets;
    const std::size_t number =
        core::parse_number<std::size_t>(set).value_or(std::ranges::find(sets, set) - sets.begin());
    set_ = set == "none" ? std::nullopt
                         : std::optional{number > 0 && number < sets.size() ? sets[number] : ""};
    const std::optional<Thing> thing = held();
    const bool holds_one = thing && thing->kind == Kind::doodad;
    const Doodad dragged = holds_one ? doodad(thing->index) : Doodad{};
    std::vector<const Doodad*> shown;
    for (const Doodad& one : editor_.doodads()) {
        shown.push_back(holds_one && thing->index == shown.size() ? &dragged
                        : is_shown(shown.size())                  ? &one
                                                                  : nullptr);
    }
    live_.update(preview, shown);
}

std::vector<Light> EditorThings::preview_lights(glm::vec3 eye) const {
    constexpr std::size_t most = 8;
    std::vector<wow::LightSource> lamps;
    for (std::size_t i = 0; i < editor_.lights().size(); ++i) {
        if (const wow::LightSource lamp = light(i); lamp.is_lamp() && !editor_.is_baked(lamp)) {
            lamps.push_back(lamp);
        }
    }
    std::ranges::stable_sort(lamps, {},
                             [&](const auto& lamp) { return glm::distance(lamp.position, eye); });
    lamps.resize(std::min(lamps.size(), most));
    std::vector<Light> lights;
    std::ranges::transform(lamps, std::back_inserter(lights), preview_of);
    return lights;
}

void EditorThings::draw(View& view, std::vector<Label>& labels) const {
    constexpr std::array colors{Color{1, 0.25F, 0.2F, 1}, Color{1, 0.9F, 0.25F, 0.9F},
                                Color{1, 1, 1, 1}, Color{0.45F, 0.85F, 1, 1}};
    const wow::edit::Layout& layout = editor_.layout();
    DebugDraw draw{view, DebugDraw::Depth::over_all, 2};
    for (const Thing one : all()) {
        if (!has_dot(one)) {
            continue;
        }
        draw.color = one == selected ? selection_color : colors[static_cast<std::size_t>(one.kind)];
        draw.dot(place_of(one), one == selected || one.kind == Kind::mark ? 12 : 8);
        if (one.kind == Kind::mark) {
            draw.loop(layout.marks[one.index].outline);
            labels.push_back({place_of(one), layout.marks[one.index].code});
        } else if (one.kind == Kind::portal) {
            draw.loop(layout.portals[one.index].corners);
        } else if (one.kind == Kind::light) {
            labels.push_back({place_of(one), editor_.lights()[one.index].name});
        }
    }
    if (const std::optional<Handles> own = handles()) {
        own->draw(view, drag_ ? std::optional{drag_->grip} : std::nullopt);
    }
}

std::size_t EditorThings::count_of(Kind kind) const {
    return std::array{editor_.layout().marks.size(), editor_.layout().portals.size(),
                      editor_.lights().size(),
                      editor_.doodads().size()}[static_cast<std::size_t>(kind)];
}

std::optional<Handles> EditorThings::handles() const {
    const std::optional<Thing> thing = held();
    return thing && thing->kind >= Kind::light && has_dot(*thing)
               ? std::optional{Handles{place_of(*thing), thing->kind == Kind::doodad}}
               : std::nullopt;
}

wow::LightSource EditorThings::light(std::size_t index) const {
    wow::LightSource light = editor_.lights()[index];
    if (drag_ && selected == Thing{Kind::light, index}) {
        light.position = drag_->handles.origin + drag_->step;
    }
    return light;
}

Doodad EditorThings::doodad(std::size_t index) const {
    Doodad doodad = editor_.doodads()[index];
    if (drag_ && selected == Thing{Kind::doodad, index}) {
        doodad.position = drag_->handles.origin + drag_->step;
        if (drag_->degrees != 0) {
            doodad.degrees.z = std::remainder(doodad.degrees.z + drag_->degrees, 360.0F);
        }
    }
    return doodad;
}

bool EditorThings::is_shown(std::size_t doodad) const {
    const std::string& set = editor_.doodads()[doodad].set;
    return set_ && (set.empty() || set == set_);
}

bool EditorThings::has_dot(Thing thing) const {
    if (thing.kind == Kind::doodad) {
        return thing == selected || (is_shown(thing.index) && !live_.is_loaded(thing.index));
    }
    return thing.kind != Kind::light || editor_.lights()[thing.index].is_lamp();
}

} // namespace diorama::viewer
