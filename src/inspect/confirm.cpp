#include "inspect/confirm.hpp"

#include "asset/document.hpp"
#include "core/try.hpp"
#include "preview/framing.hpp"
#include "scene/stage_access.hpp"

#include <algorithm>

namespace diorama::inspect {
namespace {

using namespace std::chrono_literals;

constexpr int moments_in_sequence = 4;
constexpr int side = 96;
constexpr Time longest_look = 20s;

struct Replay {
    Replay(const Files& files, const vfs::File& file)
        : stage{files}, asset{StageAccess{stage}.loader().open(file).and_then(
                            [](auto document) { return document->load(); })} {}

    void start(std::optional<std::size_t> sequence) {
        stage.restart();
        instance = StageAccess{stage}.add(*asset, {sequence}, 0, {}, {}).id;
    }

    Result<Image> draw(Renderer& renderer, const Camera& camera) {
        stage.build_frame({.camera = camera, .width = side, .height = side}, frame);
        return renderer.render(frame);
    }

    Stage stage;
    Result<std::shared_ptr<const asset::Asset>> asset;
    InstanceId instance = InstanceId::none;
    Frame frame;
};

/// Blending between two equal keys rounds, so that the last bit may differ.
bool alike(const std::vector<NodePosition>& a, const std::vector<NodePosition>& b) {
    return std::ranges::equal(a, b, [](const NodePosition& one, const NodePosition& other) {
        const glm::vec3 place = core::to_glm(one.position);
        return one.id == other.id && !(glm::distance(place, core::to_glm(other.position)) >
                                       1e-3F + 1e-5F * glm::length(place));
    });
}

/// By as little as such rounding can do: a level here and there, and a stray pixel on an edge.
bool alike(const Image& a, const Image& b) {
    constexpr std::size_t most_strays = 8;
    std::size_t strays = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        strays += std::abs(a.pixels[i] - b.pixels[i]) > 2 ? 1 : 0;
    }
    return strays <= most_strays;
}

Camera camera_for(Replay& player) {
    player.stage.build_frame({}, player.frame);
    std::vector<preview::CoverageSample> samples;
    preview::sample_coverage(player.frame.views[0], 600, samples);
    return frame::fit_camera(preview::main_body(samples), preview::usual_direction(), 32, 1);
}

} // namespace

Result<bool> Confirmer::plays_alike(const vfs::File& before, const vfs::File& after,
                                    const vfs::FileSystem& layers) {
    if (!renderer_) {
        Result<Renderer> made = Renderer::create({.samples = 1});
        DIORAMA_TRY(made);
        renderer_.emplace(*std::move(made));
    }
    Files files;
    files.system() = layers;
    Replay old{files, before};
    Replay fresh{files, after};
    if (!old.asset || !fresh.asset) {
        return false;
    }
    const std::vector<Sequence>& sequences = (*old.asset)->info().sequences;
    for (std::size_t i = 0; i <= sequences.size(); ++i) {
        const std::optional<std::size_t> sequence =
            i < sequences.size() ? std::optional{i} : std::nullopt;
        old.start(sequence);
        fresh.start(sequence);
        const Time step =
            sequence ? std::min(sequences[i].duration, longest_look) / moments_in_sequence : 100ms;
        for (int moment = 0; moment < (sequence ? moments_in_sequence : 1); ++moment) {
            old.stage.advance(moment == 0 ? step / 2 : step);
            fresh.stage.advance(moment == 0 ? step / 2 : step);
            const Camera camera = camera_for(old);
            const Result<Image> was = old.draw(*renderer_, camera);
            DIORAMA_TRY(was);
            const Result<Image> is = fresh.draw(*renderer_, camera);
            DIORAMA_TRY(is);
            if (!alike(*was, *is) ||
                !alike(old.stage.pose(old.instance), fresh.stage.pose(fresh.instance))) {
                return false;
            }
        }
    }
    return true;
}

} // namespace diorama::inspect
