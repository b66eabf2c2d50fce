#include "warcraft/convert.hpp"

#include "core/text.hpp"
#include "export/recorder.hpp"
#include "warcraft/format/read.hpp"
#include "warcraft/format/versions.hpp"
#include "warcraft/format/write.hpp"
#include "warcraft/play/limits.hpp"
#include "warcraft/play/model.hpp"

#include <fmt/format.h>

namespace diorama::warcraft {
namespace {

exporting::Rig rig_of(const Model& model, const mdx::Model& records) {
    const Skeleton& skeleton = model.skeleton;
    exporting::Rig rig{std::vector<exporting::Rig::Joint>(skeleton.size()),
                       model.geosets.large_groups()};
    for (const mdx::Node* record : all_nodes(records)) {
        const std::size_t node = skeleton.index_of(*record);
        rig.joints[node] = {core::to_utf8(core::trim(record->name.value)), skeleton.parent(node),
                            core::to_glm(placement(core::plain(skeleton.pivot(node))))};
    }
    for (const mdx::Attachment& attachment : records.attachments) {
        rig.joints[skeleton.index_of(attachment.node)].socket = true;
    }
    return rig;
}

void add_events(const Model& model, const exporting::Rig& rig, model::Scene& scene) {
    constexpr std::size_t most_in_a_clip = 10'000;
    for (std::size_t i = 0; i < scene.clips.size(); ++i) {
        std::vector<model::Scene::Cue>& cues = scene.clips[i].events;
        const Playhead playhead{i, model.intervals[i], false, {}, {}};
        for (const EventPoint& event : model.events) {
            // A short global sequence comes round without end in a long clip.
            const Time end = std::min(
                model.intervals[i].length(),
                event.global() ? *event.global() * std::int64_t{most_in_a_clip} : Time::max());
            playhead.crossings(event.keys(), event.global(), {}, end, [&](Time time, std::size_t) {
                if (cues.size() < most_in_a_clip) {
                    cues.push_back({rig.joints[event.node()].name, time});
                }
            });
        }
        std::ranges::stable_sort(cues, {}, &model::Scene::Cue::time);
    }
}

void warn_of_loss(const Building& building, std::string_view what) {
    building.loader.warnings().add(core::warning("dropped", {building.file.name},
                                                 fmt::format("dropped or changed: {}", what)));
}

} // namespace

Result<core::Bytes> convert_model(const Building& building, const stage::Conversion& conversion) {
    const std::string& file = building.file.name;
    if (conversion.version && !mdx::is_known_version(*conversion.version)) {
        return core::caller_error("unknown-version", file,
                                  fmt::format("there is no version {}", *conversion.version),
                                  "use 800 for the classic game, or from 900 to 1800 in hundreds");
    }
    if (const Result<> fits = check_limits(building); !fits) {
        return fits.error();
    }
    mdx::Model model = building.records;
    mdx::change_version(model, conversion.version.value_or(model.version));
    const bool is_text = conversion.extension == ".mdl";
    core::Bytes bytes = is_text ? write_mdl(model, conversion.game_dialect ? mdx::Dialect::game
                                                                           : mdx::Dialect::classic)
                                : write_mdx(model);

    core::Warnings repeated;
    const Result<mdx::Model> written = mdx::read_model(bytes, file, repeated);
    if (!written) {
        return core::error("not-convertible", {file},
                           "it cannot be written so: " + written.error().message);
    }
    for (const std::string& loss : mdx::differences(building.records, *written)) {
        warn_of_loss(building, loss);
    }
    if (is_text && std::ranges::any_of(model.events, [](const auto& event) {
            return event.global_sequence != mdx::no_id;
        })) {
        building.warn(
            "editor-lacks-track",
            "an event on a global sequence is kept, and the Magos editor cannot read that");
    }
    return bytes;
}

Result<> export_model(const Building& building, const stage::Conversion& conversion,
                      model::Scene& scene) {
    const Result<std::shared_ptr<const stage::Asset>> asset = build_model(building);
    if (!asset) {
        return asset.error();
    }
    const auto& model = static_cast<const Model&>(**asset);
    const exporting::Rig rig = rig_of(model, building.records);
    const std::unique_ptr<stage::Instance> instance = model.instantiate({});
    instance->set_team(conversion.team, building.loader);
    if (Result<> recorded =
            record(model.info(), rig, player_of(*instance, rig, "Geoset"), conversion.fps, scene);
        !recorded) {
        return recorded;
    }
    add_events(model, rig, scene);

    const mdx::Model& records = building.records;
    for (const auto& [what, count] :
         {std::pair{"emitters", records.particle_emitters.size() + records.model_emitters.size() +
                                    records.popcorn_emitters.size()},
          {"ribbons", records.ribbon_emitters.size()},
          {"lights", records.lights.size()},
          {"cameras", records.cameras.size()},
          {"texture animations", records.texture_animations.size()}}) {
        if (count > 0) {
            warn_of_loss(building, fmt::format("{} ({})", what, count));
        }
    }
    return {};
}

} // namespace diorama::warcraft
