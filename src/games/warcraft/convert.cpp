#include "games/warcraft/convert.hpp"

#include "asset/axes.hpp"
#include "asset/names.hpp"
#include "asset/omissions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/write.hpp"
#include "games/warcraft/play/limits.hpp"
#include "games/warcraft/play/model.hpp"
#include "model/sample/recorder.hpp"

#include <fmt/format.h>

namespace diorama::warcraft {
namespace {

sampling::Rig rig_of(const Model& model, const mdx::Model& records) {
    const Skeleton& skeleton = model.skeleton;
    sampling::Rig rig{std::vector<sampling::Rig::Joint>(skeleton.size()),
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

void add_events(const Model& model, const sampling::Rig& rig, model::Model& exported) {
    constexpr std::size_t most_in_a_clip = 10'000;
    for (std::size_t i = 0; i < exported.clips.size(); ++i) {
        std::vector<model::ClipEvent>& cues = exported.clips[i].events;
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
        if (cues.size() == most_in_a_clip) {
            exported.losses.insert(
                fmt::format("the events of a clip after its first {}", most_in_a_clip));
        }
        std::ranges::stable_sort(cues, {}, &model::ClipEvent::time);
    }
}

void count_losses(const mdx::Model& records, model::Model& exported) {
    exported.lose("emitters", records.particle_emitters.size() + records.model_emitters.size() +
                                  records.popcorn_emitters.size());
    exported.lose("ribbons", records.ribbon_emitters.size());
    exported.lose("lights", records.lights.size());
    exported.lose("cameras", records.cameras.size());
    exported.lose("texture animations", records.texture_animations.size());
    exported.lose("collision shapes", records.collision_shapes.size());
    exported.lose("the turning of billboards",
                  std::ranges::count_if(all_nodes(records), [](const mdx::Node* node) {
                      return asset::axes::billboard_of(node->flags) != asset::axes::Billboard::none;
                  }));
    exported.lose("the models that attachments carry",
                  std::ranges::count_if(records.attachments, [](const mdx::Attachment& attachment) {
                      return !core::trim(attachment.path.value).empty();
                  }));
}

/// Outside the quotes of an MDL file, a slash can only start a comment.
bool has_comments(core::ByteView mdl) {
    bool quoted = false;
    return std::ranges::any_of(core::decode_text(mdl), [&](char letter) {
        quoted = quoted != (letter == '"');
        return letter == '/' && !quoted;
    });
}

} // namespace

Result<core::Bytes> convert_model(const LoadContext& context, bool is_text,
                                  const ConvertOptions& options) {
    const std::string& file = context.file.name;
    if (options.version && !mdx::is_known_version(*options.version)) {
        return core::caller_error("unknown-version", file,
                                  fmt::format("there is no version {}", *options.version),
                                  "use 800 for the classic game, or from 900 to 1800 in hundreds");
    }
    DIORAMA_TRY(check_limits(context));
    mdx::Model model = context.records;
    if (options.version) {
        mdx::change_version(model, *options.version);
    }

    core::Bytes bytes = is_text ? write_mdl(model, options.game_dialect ? mdx::Dialect::game
                                                                        : mdx::Dialect::classic)
                                : write_mdx(model);

    core::Warnings repeated;
    const Result<mdx::Model> written = mdx::read_model(bytes, file, repeated);
    if (!written) {
        return core::error("not-convertible", {file},
                           "it cannot be written so: " + written.error().message);
    }
    for (const std::string& loss : mdx::differences(context.records, *written)) {
        context.loader.warnings().add(asset::dropped(file, loss));
    }
    if (is_text && !mdx::is_mdx(context.file.bytes) && has_comments(context.file.bytes)) {
        context.loader.warnings().add(asset::dropped(file, "comments"));
    }
    if (is_text && std::ranges::any_of(model.events, [](const auto& event) {
            return event.global_sequence != mdx::no_id;
        })) {
        context.warn(
            "editor-lacks-track",
            "an event on a global sequence is kept, and the Magos editor cannot read that");
    }
    return bytes;
}

Result<> export_model(const LoadContext& context, const ConvertOptions& options,
                      model::Model& exported) {
    const Result<std::shared_ptr<const asset::Asset>> asset = build_model(context);
    DIORAMA_TRY(asset);
    const auto& model = static_cast<const Model&>(**asset);
    const sampling::Rig rig = rig_of(model, context.records);
    const Result<asset::Setup> setup = choose_setup(model, {}, options.appearance, context.loader);
    DIORAMA_TRY(setup);
    const std::unique_ptr<asset::Instance> instance = model.instantiate(*setup);
    instance->set_team(options.team, context.loader);
    DIORAMA_TRY(
        record(model.info(), rig, sampler_of(*instance, rig, "Geoset"), options.fps, exported));
    add_events(model, rig, exported);
    count_losses(context.records, exported);
    return {};
}

} // namespace diorama::warcraft
