#include "inspect/trace.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/json.hpp"
#include "core/try.hpp"
#include "preview/coverage.hpp"
#include "preview/planning.hpp"

namespace diorama::inspect {
namespace {

using Stopwatch = std::chrono::steady_clock;

Json line_of(std::string_view type, Time time) {
    return {{"type", type}, {"time_ms", core::json_of(time)}};
}

Json index_or_null(int index) {
    return index < 0 ? Json() : Json(index);
}

asset::PartKind::Index index_of(const Source& source) {
    return api::games().part_kind(source.kind).index;
}

/// What a view asks of a renderer.
struct Load {
    std::size_t items = 0;
    std::size_t triangles = 0;
    std::size_t wall_items = 0;
    std::size_t wall_batches = 0; ///< What `wall_items` would be without merging.
};

Load load_of(const View& view) {
    Load load;
    std::string_view kind; // That of the last item, which most share.
    bool is_wall = false;
    for (const std::vector<Item>& pass : view.passes) {
        for (const Item& item : pass) {
            ++load.items;
            load.triangles += triangle_count(view, item);
            if (item.source.kind.data() != kind.data()) {
                kind = item.source.kind;
                is_wall = index_of(item.source) == asset::PartKind::Index::walls;
            }
            if (is_wall) {
                ++load.wall_items;
                load.wall_batches += std::get<MeshRange>(item.geometry).part_count;
            }
        }
    }
    return load;
}

/// Time per phase, and the most that was alive or drawn in any frame.
struct Stats {
    Stopwatch::duration loading{};
    Stopwatch::duration advancing{};
    Stopwatch::duration building{};
    std::size_t frames = 0;
    std::size_t events = 0;
    Census peak;
    std::size_t items = 0;
    std::size_t triangles = 0;

    void count(const Census& census, const View& view) {
        for (const auto field : {&Census::instances, &Census::children, &Census::carried,
                                 &Census::particles, &Census::decals}) {
            peak.*field = std::max(peak.*field, census.*field);
        }
        const Load load = load_of(view);
        items = std::max(items, load.items);
        triangles = std::max(triangles, load.triangles);
        ++frames;
    }

    Json line(Time time) const {
        const auto ms = [](Stopwatch::duration spent) {
            return core::json_of(std::chrono::duration_cast<Time>(spent));
        };
        Json line = line_of("stats", time);
        line.update({{"frames", frames},
                     {"events", events},
                     {"load_ms", ms(loading)},
                     {"advance_ms", ms(advancing)},
                     {"build_ms", ms(building)}});
        line["peak"] = {{"instances", peak.instances}, {"children", peak.children},
                        {"carried", peak.carried},     {"particles", peak.particles},
                        {"decals", peak.decals},       {"items", items},
                        {"triangles", triangles}};
        return line;
    }
};

class Tracer {
public:
    Tracer(preview::Preview& preview, const preview::Shot& plan, const Traced& shown,
           const LineWriter& write, Stats& stats)
        : preview_{preview}, plan_{plan}, shown_{shown}, write_{write}, stats_{stats} {}

    const Result<>& status() const { return status_; }

    void print(const Json& line) {
        if (status_) {
            status_ = write_(core::to_line(line));
        }
    }

    void play_to(Time time) {
        const Stopwatch::time_point began = Stopwatch::now();
        if (time == plan_.start) {
            preview_.start(plan_.setup);
            preview_.skip_to(time);
        } else {
            preview_.step_to(time);
        }
        stats_.advancing += Stopwatch::now() - began;
        if (shown_.events || shown_.draws) {
            for (const asset::EntitySummary& entity : preview_.director().entities()) {
                if (entity.instance != InstanceId::none) {
                    owners_[entity.instance] = entity.name;
                }
            }
        }

        stats_.events += preview_.stage().events().size();
        if (shown_.events) {
            print_happenings();
        }
    }

    void print_state() {
        if (shown_.pose) {
            print_pose();
        }
        if (shown_.entities) {
            print_entities();
        }
        if (!shown_.draws && !shown_.view && !shown_.stats) {
            return;
        }
        const Stopwatch::time_point began = Stopwatch::now();
        const View& view =
            preview_.frame(preview::camera_now(preview_, plan_), shown_.draws).views[0];
        stats_.building += Stopwatch::now() - began;
        stats_.count(preview_.stage().census(), view);
        if (shown_.draws) {
            print_draws(view);
        }
        if (shown_.view) {
            print_view(view);
        }
    }

private:
    /// Which copy, from zero; null for the ground. In a map, the name of its entity.
    Json copy_of(InstanceId instance) const {
        if (preview_.lead() == InstanceId::none) {
            const auto owner = owners_.find(instance);
            return owner == owners_.end() ? Json() : Json(core::to_utf8(owner->second));
        }
        const auto number =
            static_cast<std::uint64_t>(instance) - static_cast<std::uint64_t>(preview_.lead());
        return instance == InstanceId::none ? Json() : Json(number);
    }

    /// Events and prints, in order of time.
    void print_happenings() {
        std::span<const Print> prints = preview_.director().prints();
        std::span<const IgnoredCall> calls = preview_.director().ignored_calls();
        const auto print_calls_until = [&](Time time) {
            for (; !calls.empty() && calls.front().time < time; calls = calls.subspan(1)) {
                Json line = line_of("ignored", calls.front().time);
                line["event"] = calls.front().event;
                line["entity"] = core::to_utf8(calls.front().entity);
                print(line);
            }
        };
        const auto print_until = [&](Time time) {
            for (; !prints.empty() && prints.front().time < time; prints = prints.subspan(1)) {
                print_calls_until(prints.front().time);
                Json line = line_of("print", prints.front().time);
                line["text"] = core::to_utf8(prints.front().text);
                print(line);
            }
            print_calls_until(time);
        };
        for (const Event& event : preview_.stage().events()) {
            print_until(event.time);
            print_event(event);
        }
        print_until(Time::max());
    }

    void print_entities() {
        const asset::Director& director = preview_.director();
        for (const asset::EntitySummary& summary : director.entities()) {
            const asset::EntityDetails entity =
                director.entity(summary.name).value_or(asset::EntityDetails{});
            Json args = Json::object();
            for (const auto& [key, settings] : entity.keys) {
                args[core::to_utf8(key)] = core::to_utf8(settings.front().value);
            }
            Json line = line_of("entity", preview_.stage().time());
            line.update({{"name", core::to_utf8(summary.name)},
                         {"classname", core::to_utf8(summary.type)},
                         {"spawnclass", core::to_utf8(entity.wanted_class)},
                         {"origin", core::json_of(entity.origin)},
                         {"angles", core::json_of(entity.angles)},
                         {"placeholder", entity.is_placeholder},
                         {"hidden", entity.hidden},
                         {"master", entity.master ? Json(core::to_utf8(*entity.master)) : Json()},
                         {"sequence", entity.sequence.empty() ? Json() : Json(entity.sequence)},
                         {"args", std::move(args)}});
            print(line);
        }
    }

    void print_event(const Event& event) {
        Json line = line_of("event", event.time);
        line.update({{"family", event.family},
                     {"id", event.id},
                     {"node", event.node},
                     {"position", core::json_of(preview_.to_file(event.position))},
                     {"depth", event.depth},
                     {"resolved", event.resolved},
                     {"sound", event.sound.empty() ? Json() : Json(event.sound)},
                     {"instance", copy_of(event.instance)}});
        print(line);
    }

    void print_pose() {
        Json line = line_of("pose", preview_.stage().time());
        line["sequence"] = plan_.setup.sequence ? Json(*plan_.setup.sequence) : Json();
        Json& nodes = line["nodes"] = Json::object();
        for (const NodePosition& node : preview_.stage().pose(preview_.lead())) {
            nodes[std::to_string(node.id)] = core::json_of(preview_.to_file(node.position));
        }
        print(line);
    }

    void print_view(const View& view) {
        const auto lead =
            std::ranges::find(view.buildings, preview_.lead(), &Whereabouts::building);
        const Whereabouts where = lead == view.buildings.end() ? Whereabouts{} : *lead;
        const Load load = load_of(view);
        const glm::vec3 way = core::to_glm(view.camera.target) - core::to_glm(view.camera.eye);
        const std::optional<RayHit> hit =
            preview_.stage().cast_ray(view.camera.eye, core::plain(way));
        Json line = line_of("view", preview_.stage().time());
        line.update(
            {{"group", where.group ? Json(*where.group) : Json()},
             {"visible_groups", where.visible_groups},
             {"loaded_groups", where.loaded_groups},
             {"draw_calls", load.items},
             {"triangles", load.triangles},
             {"wall_draw_calls", load.wall_items},
             {"wall_batches", load.wall_batches},
             {"hit", hit ? Json{{"distance", core::json_of(hit->distance)},
                                {"position", core::json_of(preview_.to_file(hit->position))},
                                {"normal", core::json_of(preview_.to_file(hit->normal))}}
                         : Json()}});
        print(line);
    }

    Json source_line(std::string_view type, const Source& source) const {
        const bool is_layer = index_of(source) == asset::PartKind::Index::mesh;
        Json line = line_of(type, preview_.stage().time());
        line.update({{"kind", source.kind},
                     {"geoset", index_or_null(is_layer ? source.index : -1)},
                     {"layer", index_or_null(source.layer)},
                     {"index", index_or_null(source.index)},
                     {"filter", index_or_null(source.filter)},
                     {"filter_name", source.filter < 0 ? Json() : Json(source.filter_name)},
                     {"priority", source.priority},
                     {"instance", copy_of(source.instance)},
                     {"depth", source.depth}});
        return line;
    }

    void print_draws(const View& view) {
        for (const Pass pass : all_passes) {
            for (const Item& item : view.items(pass)) {
                const Material& material = item.material;
                const Texture* texture = material.base.texture;
                Json line = source_line("draw", item.source);
                line.update({{"pass", to_string(pass)},
                             {"triangles", triangle_count(view, item)},
                             {"alpha", core::json_of(material.color.a * material.opacity)},
                             {"two_sided", material.two_sided},
                             {"texture", texture ? Json(core::to_utf8(texture->name)) : Json()}});
                if (const std::string_view why = preview::why_unseen(view, item); !why.empty()) {
                    line["unseen"] = why;
                }
                print(line);
            }
        }
        for (const Skipped& skipped : view.skipped) {
            Json line = source_line("skipped", skipped.source);
            line["reason"] = skipped.reason;
            print(line);
        }
    }

    preview::Preview& preview_;
    const preview::Shot& plan_;
    const Traced& shown_;
    const LineWriter& write_;
    Stats& stats_;
    Result<> status_;
    std::map<InstanceId, std::string> owners_;
};

} // namespace

Result<> trace(const Request& request, const Traced& shown, const LineWriter& write,
               const Observer& observer) {
    const Stopwatch::time_point began = Stopwatch::now();
    Result<preview::Preview> preview = preview::Preview::open(request, observer);
    DIORAMA_TRY(preview);
    const Result<preview::Shot> plan = preview::plan_shot(*preview, preview::Purpose::trace);
    DIORAMA_TRY(plan);
    Stats stats{.loading = Stopwatch::now() - began};
    Tracer tracer{*preview, *plan, shown, write, stats};

    const Time end = plan->start + plan->duration;
    for (std::size_t i = 0; tracer.status() && (i == 0 || preview->stage().time() < end); ++i) {
        const Time time = plan->frame_time(i);
        tracer.play_to(std::min(time, end));
        if (time <= end) {
            tracer.print_state();
        }
        DIORAMA_TRY(api::report(preview->stage().take_warnings(), request.input, observer));
    }
    if (shown.stats) {
        tracer.print(stats.line(end));
    }
    return tracer.status() ? preview->finish(end) : tracer.status();
}

} // namespace diorama::inspect
