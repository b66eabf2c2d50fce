#include "model/import/fbx/read.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "model/import/fbx/transfer.hpp"
#include "model/import/readers.hpp"
#include "model/import/surfaces.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::importing {
namespace fbx {
namespace {

constexpr std::size_t megabyte = std::size_t{1} << 20;

/// Many times what a sound file of this size takes.
platform::Confinement confinement_for(const vfs::File& file) {
    const std::size_t megabytes = file.bytes.size() / megabyte;
    const std::size_t memory = (1'024 + 128 * megabytes) * megabyte;
    return {std::chrono::seconds{5 + 2 * megabytes}, memory, memory / 2};
}

void settle(model::Model& model, const core::CodePage& code_page) {
    constexpr glm::mat3 z_up_facing_minus_y{{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}};
    model.to_stage = model.up == model::Up::z ? z_up_facing_minus_y : y_up_facing_z;
    model.nodes_carry_axes = true;
    const auto decode_names = [&](auto&... lists) {
        (std::ranges::for_each(lists, [&](auto& one) { one.name = code_page.to_utf8(one.name); }),
         ...);
    };
    decode_names(model.nodes, model.materials, model.lights, model.cameras, model.clips);
    for (const model::Node& node : model.nodes) {
        if (node.mesh) {
            model.meshes[*node.mesh].name = node.name;
        }
    }
    for (model::Clip& clip : model.clips) {
        clip.loops = true;
    }
    std::ranges::for_each(model.materials, settle_classic);
    tidy(model);
    settle_nodes(model);
}

} // namespace

Result<MeshFile> mesh_from(const platform::ConfinedRun& run, const vfs::File& file,
                           const Limits& limits) {
    if (run.failure) {
        return core::machine_error(
            "assimp-absent", file.name,
            "FBX is read by Assimp in a process of its own, which cannot be started: " +
                run.failure.message(),
            run.failure == std::errc::no_such_file_or_directory
                ? "on Windows keep diorama-fbx.exe beside this program, or export the mesh as glTF"
                : "let this program start others, or export the mesh as glTF");
    }
    if (run.ran_out_of_time) {
        return damaged(file, Kind::fbx,
                       fmt::format("Assimp did not finish within its {} seconds",
                                   confinement_for(file).processor_time.count()));
    }
    if (!core::as_text(run.output).starts_with(greeting)) {
        return core::machine_error(
            "assimp-absent", file.name, "reading FBX needs Assimp, which cannot be loaded",
            "install Assimp (on Debian, the package libassimp5 or a later one)");
    }
    std::optional<Answer> answer = receive(core::ByteView{run.output}.subspan(greeting.size()));
    if (!answer) {
        return damaged(file, Kind::fbx,
                       fmt::format("Assimp crashed on it, or needed more than its {} MB",
                                   confinement_for(file).memory_bytes / megabyte));
    }
    if (!answer->refusal.empty()) {
        return damaged(file, Kind::fbx,
                       core::printable(core::trim(answer->refusal).substr(0, 400)));
    }
    if (const std::size_t count = answer->model.clips.size(); count > limits.sequences) {
        return core::over_limit(file.name, limits, &Limits::sequences, count);
    }
    MeshFile mesh{
        .kind = Kind::fbx, .model = std::move(answer->model), .animations = answer->animations};
    for (const std::string& feature : answer->unread) {
        mesh.unread.insert(core::printable(feature));
    }
    settle(mesh.model, file.code_page);
    return mesh;
}

} // namespace fbx

Result<MeshFile> read_fbx(const vfs::File& file, asset::Loader& loader) {
    const std::optional<platform::HelperProgram> reader = fbx::reader_program();
    if (!reader) {
        return core::machine_error(
            "assimp-absent", file.name,
            "reading FBX needs Assimp, and Diorama was built without it",
            "install Assimp's headers (on Debian, libassimp-dev), and build again");
    }
    // Assimp knows no byte order mark, and needs the last line to end.
    const bool is_binary = core::as_text(file.bytes).starts_with("Kaydara");
    const std::string text = is_binary ? "" : file.text() + '\n';
    const platform::ConfinedRun run = platform::run_confined(
        *reader, is_binary ? file.bytes : core::as_bytes(text), fbx::confinement_for(file));
    return fbx::mesh_from(run, file, loader.limits());
}

} // namespace diorama::importing
