// The faults that show only as a model plays, or beside the files that it needs.
#include "frame/drawn_bounds.hpp"
#include "frame/view_builder.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/walk.hpp"
#include "games/warcraft/play/model.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr int moments_in_sequence = 8;
constexpr float most_particles = 1000;
constexpr float most_children = 50;

core::Bounds measure(const asset::Asset& asset, std::size_t sequence, asset::Loader& loader) {
    const std::unique_ptr<asset::Instance> instance = asset.instantiate({});
    instance->set_team(0, loader);
    instance->play({sequence}, {});
    const FrameOptions meshes_only{.effects = false};
    core::Bounds bounds;
    View view;
    for (int moment = 0; moment <= moments_in_sequence; ++moment) {
        frame::ViewBuilder builder{view, {}, {}, meshes_only};
        instance->draw({asset.info().sequences[sequence].duration * moment / moments_in_sequence},
                       builder);
        frame::add_drawn(view, bounds);
    }
    return bounds;
}

std::vector<std::string> children_of(const mdx::Model& model, const vfs::Location& from,
                                     asset::Loader& loader) {
    std::vector<std::string> paths;
    paths.reserve(model.attachments.size());
    for (const mdx::Attachment& attachment : model.attachments) {
        paths.push_back(attachment.path.value);
    }
    for (const mdx::ModelEmitter& emitter : model.model_emitters) {
        paths.push_back(emits_images(emitter) ? "" : emitter.path.value);
    }
    for (const mdx::EventObject& event : model.events) {
        const EventName name{event.node.name.value};
        const auto path =
            name.family == "SPN" ? EventTables{loader, from}.spawn_model(name.row) : nullptr;
        paths.push_back(path ? *path : "");
    }
    std::erase(paths, "");
    return paths;
}

/// Breadth first, so that the chain that is reported is a shortest one.
void check_cycles(const LoadContext& context, Findings& findings) {
    asset::Loader& loader = context.loader;
    std::vector<std::pair<vfs::Location, std::string>> queue;
    std::set<std::string> seen;
    const auto follow = [&](const mdx::Model& model, const vfs::Location& from,
                            const std::string& chain) {
        for (const std::string& path : children_of(model, from, loader)) {
            const auto child = loader.find(asset::Loader::Kind::model, path, &from);
            if (child && seen.insert(child->name()).second) {
                queue.emplace_back(
                    *child,
                    fmt::format("{}{}\"{}\"", chain, chain.empty() ? "" : ", which starts ", path));
            }
        }
    };
    follow(context.records, context.file.location, "");
    for (std::size_t next = 0; next < queue.size();) {
        const auto [location, chain] = queue[next++];
        if (location.name() == context.file.location.name()) {
            findings.add("spawn-cycle", {}, fmt::format("it starts {}, which is itself", chain));
            return;
        }
        core::Warnings its_own;
        const Result<mdx::Model> child = loader.files().read(location).and_then(
            [&](const vfs::File& file) { return mdx::read_model(file.bytes, file.name, its_own); });
        if (child) {
            follow(*child, location, chain);
        }
    }
}

float highest(const mdx::Animated<float>& animated) {
    return animated.track && !animated.track->values.empty()
               ? std::ranges::max(animated.track->values)
               : animated.value;
}

/// How long an emitter goes on adding to what is alive: for a whole life, or until it is switched
/// off.
float filling_s(float life_s, const mdx::MaybeTrack<float>& visibility) {
    if (!visibility || visibility->values.empty() || visibility->values.back() > 0) {
        return life_s;
    }
    double on_ms = 0;
    for (std::size_t i = 1; i < visibility->values.size(); ++i) {
        const double span_ms =
            static_cast<double>(visibility->times_ms[i]) - visibility->times_ms[i - 1];
        on_ms += visibility->values[i - 1] > 0 ? span_ms : 0;
    }
    // With keys that only switch it off, it is on in the sequences that have none.
    return on_ms > 0 ? std::min(life_s, static_cast<float>(on_ms / 1000)) : life_s;
}

void check_cost(const mdx::Model& model, Findings& findings) {
    for (std::size_t i = 0; i < model.particle_emitters.size(); ++i) {
        const mdx::ParticleEmitter& emitter = model.particle_emitters[i];
        if (const float alive =
                highest(emitter.rate) *
                (emitter.squirt != 0 ? 1 : filling_s(emitter.life_s, emitter.visibility));
            alive > most_particles) {
            findings.add(
                "costly-effect", mdx::subject("particle emitter", i, &emitter.node.name),
                fmt::format("at its highest rate, {:.0f} of its particles are alive", alive));
        }
    }
    for (std::size_t i = 0; i < model.model_emitters.size(); ++i) {
        const mdx::ModelEmitter& emitter = model.model_emitters[i];
        if (const float alive =
                highest(emitter.rate) * filling_s(highest(emitter.life_s), emitter.visibility);
            alive > most_children) {
            findings.add("costly-effect", mdx::subject("model emitter", i, &emitter.node.name),
                         fmt::format("at its highest rate, {:.0f} of its models are alive", alive));
        }
    }
}

} // namespace

std::map<std::size_t, core::Bounds> outgrown_extents(const LoadContext& context) {
    std::map<std::size_t, core::Bounds> outgrown;
    const Result<std::shared_ptr<const asset::Asset>> asset = build_model(context);
    for (std::size_t i = 0; asset && i < context.records.sequences.size(); ++i) {
        const mdx::Extent& stated = context.records.sequences[i].extent;
        const core::Bounds box = measure(**asset, i, context.loader);
        // Editors round, and billboards turn.
        const float slack = 1 + glm::length(box.size()) / 10;
        if (!box.empty() && std::isfinite(slack) &&
            (glm::any(glm::lessThan(box.low, stated.minimum - slack)) ||
             glm::any(glm::greaterThan(box.high, stated.maximum + slack)))) {
            outgrown[i] = box;
        }
    }
    return outgrown;
}

void check_playing(const LoadContext& context, Findings& findings) {
    for (const auto& [index, box] : outgrown_extents(context)) {
        findings.add(
            "extent-too-small",
            mdx::subject("sequence", index, &context.records.sequences[index].name),
            fmt::format(
                "its meshes reach from ({:.0f}, {:.0f}, {:.0f}) to ({:.0f}, {:.0f}, {:.0f})",
                box.low.x, box.low.y, box.low.z, box.high.x, box.high.y, box.high.z));
    }
    check_cycles(context, findings);
    check_cost(context.records, findings);
}

} // namespace diorama::warcraft
