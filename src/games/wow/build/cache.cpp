#include "games/wow/build/cache.hpp"

#include "core/hash.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

std::uint64_t hash_of(const std::vector<collision::Triangle>& opaque, const Project& project) {
    core::ByteWriter writer;
    writer.write_bytes(write_project({.find_portals = project.find_portals,
                                      .seal_gaps = project.seal_gaps,
                                      .portals = project.portals,
                                      .removed_portals = project.removed_portals}));
    writer.write_array(opaque);
    return core::stable_hash(core::as_text(writer.finish()));
}

bool shares_out_alike(const Face& a, const Face& b) {
    return a.triangle() == b.triangle() && a.role == b.role && a.opaque == b.opaque &&
           a.two_sided == b.two_sided;
}

} // namespace

void Cache::survey(std::vector<Face> faces, const Project& project, const core::Workers& workers,
                   const Report& report) {
    std::vector<collision::Triangle> opaque;
    for (const Face& face : faces) {
        if (face.opaque) {
            opaque.push_back(face.triangle());
        }
    }
    if (const std::uint64_t hash = hash_of(opaque, project); !rooms_ || hash != surveyed_) {
        surveyed_ = hash;
        rooms_.reset();
        faces_.clear();
        marks_.clear();
        core::Warnings found;
        walls_ = std::make_unique<Walls>(std::move(opaque), project.seal_gaps);
        rooms_ = std::make_unique<Rooms>(
            find_rooms(*walls_, project, workers, {report.file, found, marks_}));
        warnings_ = found.take();
    }
    std::ranges::for_each(warnings_, [&](const Diagnostic& one) { report.warnings.add(one); });
    std::ranges::copy(marks_, std::back_inserter(report.marks));

    if (std::ranges::equal(faces, faces_, shares_out_alike)) {
        std::ranges::copy(faces, faces_.begin());
    } else {
        faces_ = std::move(faces);
        pieces = pieces_of(faces_, *rooms_, workers);
    }
}

} // namespace diorama::wow::build
