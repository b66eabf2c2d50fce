#include "fuzz/targets.hpp"

#include "audio/decode.hpp"
#include "cli/batch/output_folder.hpp"
#include "core/sound_length.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/storage.hpp"
#include "games/idtech/game/save_file.hpp"
#include "games/wow/bake/baker.hpp"
#include "games/wow/build/sources.hpp"
#include "games/wow/play/building.hpp"
#include "image/image.hpp"
#include "inspect/convert.hpp"
#include "model/flatten.hpp"
#include "model/import/fbx/read.hpp"
#include "model/import/fbx/transfer.hpp"
#include "model/import/read.hpp"
#include "output/receipt.hpp"
#include "support/scratch.hpp"
#include "vfs/archive.hpp"
#include "vfs/list_file.hpp"
#include "vfs/mpq_repack.hpp"

#include <cstdlib>
#include <cstring>

namespace diorama::fuzz {
namespace {

core::ByteView bytes_of(const Folder& files, std::string_view path) {
    const auto found = files.find(path);
    return found == files.end() ? core::ByteView{} : core::as_bytes(found->second);
}

/// A checksum would turn nearly every input away at the door, so it is made right.
void seal(std::string& file, std::size_t sum_offset, std::size_t body_offset) {
    if (file.size() >= body_offset) {
        const std::uint32_t sum = idtech::checksum(core::as_bytes(file).subspan(body_offset));
        std::memcpy(&file[sum_offset], &sum, sizeof sum);
    }
}

/// It runs in a process of its own, which is too slow to start for each input.
bool is_for_assimp(const Folder& files) {
    return std::ranges::any_of(files, [](const auto& file) {
        return importing::sniff(core::as_bytes(file.second)) == importing::Kind::fbx;
    });
}

bool inspect_all(const Files& layers, const Target& target, const Folder& files) {
    bool read = false;
    for (const auto& [path, bytes] : files) {
        const std::unique_ptr<api::Opened> opened = open(layers, path);
        read |=
            opened && (path == target.entry || !files.contains(target.entry)) && inspect(*opened);
    }
    return read;
}

bool run_file(const Target& target, const Folder& files) {
    return !is_for_assimp(files) && inspect_all(mounted(files), target, files);
}

bool run_model(const Target& target, const Folder& files) {
    run_file(target, files);
    return !is_for_assimp(files) && play_model(mounted(files), target.entry);
}

bool run_import(const Target& target, const Folder& files) {
    const std::unique_ptr<api::Opened> opened =
        is_for_assimp(files) ? nullptr : open(mounted(files), target.entry);
    const auto document = opened ? opened->loader.open(opened->file) : Diagnostic{};
    return document && inspect::converted(**document, "model.mdx", {.texture_size = {8}});
}

/// What is written holds what was read.
bool run_repack(const Target& target, const Folder& files) {
    const auto unpacked = [](core::ByteView bytes) {
        return vfs::unpack_mpq({bytes_in_memory({bytes.begin(), bytes.end()}), "archive"},
                               {.file_bytes = 1 << 20});
    };
    Result<vfs::MpqContents> contents = unpacked(bytes_of(files, target.entry));
    if (!contents) {
        return false;
    }
    for (vfs::MpqItem& item : contents->items) {
        item.packed = vfs::mpq_pack(item.bytes);
    }
    const Result<vfs::MpqContents> again = unpacked(vfs::write_mpq(*contents));
    if (!again || !std::ranges::equal(again->items, contents->items, {}, &vfs::MpqItem::bytes,
                                      &vfs::MpqItem::bytes)) {
        std::abort();
    }
    return true;
}

bool run_image(const Target& target, const Folder& files) {
    const core::ByteView bytes = bytes_of(files, target.entry);
    const auto same_bytes = [&](std::size_t) -> Result<core::Bytes> {
        return core::Bytes{bytes.begin(), bytes.end()};
    };
    const auto image =
        image::decode_levels(bytes, target.entry, {.max_pixels = 1 << 18, .side_file = same_bytes});
    return run_file(target, files) && image;
}

bool run_sound(const Target& target, const Folder& files) {
    const core::ByteView bytes = bytes_of(files, target.entry);
    core::stated_length(bytes);
    return static_cast<bool>(
        audio::decode({target.entry, {bytes.begin(), bytes.end()}}, {.file_bytes = 1 << 20}));
}

bool run_archive(const Target& target, const Folder& files) {
    const Files layers = mounted(files);
    const std::unique_ptr<api::Opened> opened = open(layers, target.entry);
    const Result<vfs::ArchiveContents> contents =
        opened ? vfs::list_archive(opened->file, layers.system()) : Diagnostic{};
    if (!contents) {
        return false;
    }
    std::ignore = Files{layers}.open(target.entry);
    for (const vfs::Member& member :
         std::span{contents->members}.first(std::min<std::size_t>(contents->members.size(), 6))) {
        vfs::FileSystem system = layers.system();
        if (const Result<vfs::Location> location = system.open(target.entry, member.path)) {
            std::ignore = system.read(*location);
        }
    }
    return true;
}

bool run_side_files(const Target& target, const Folder& input) {
    Folder files = input;
    seal(files["dungeon.wmo.lightmap"], 8, 12);
    const vfs::ListFile list{bytes_of(files, "listfile.csv")};
    list.id_of(list.path_of(800));
    return play_model(mounted(files), target.entry);
}

bool run_lights(const Target& target, const Folder& files) {
    const Result<wow::LightSources> sources =
        wow::read_light_sources(bytes_of(files, target.entry), target.entry);
    if (!sources) {
        return false;
    }
    wow::write_light_sources(*sources);
    const std::unique_ptr<api::Opened> opened = open(mounted({}), "dungeon.wmo");
    (void)wow::bake::bake(*wow::read_layout(opened->file, opened->loader), *sources,
                          {.quality = BakeQuality::draft, .bounces = 1, .texel_size = 2.0F},
                          opened->loader);
    return true;
}

bool run_project(const Target& target, const Folder& files) {
    static const model::Model house = [] {
        const std::unique_ptr<api::Opened> opened = open(mounted({}), "house.obj");
        return model::flatten(importing::read_mesh(opened->file, opened->loader)->model);
    }();
    const auto project = wow::build::read_project(bytes_of(files, target.entry), target.entry);
    if (!project) {
        return false;
    }
    wow::build::is_untouched_starter(wow::build::write_starter(*project));
    // Whatever the file's spelling, a change that is written into it reads back as that change.
    wow::build::Project changed{.mesh = "other.obj", .doodads = project->doodads};
    std::ranges::reverse(changed.doodads);
    changed.groups = project->groups;
    changed.groups.push_back({.name = "Added"});
    changed.groups.front().rooms.emplace_back(1);
    const auto merged =
        wow::build::merge_project(bytes_of(files, target.entry), target.entry, *project, changed);
    if (write_project(*wow::build::read_project(merged->bytes, "")) != write_project(changed)) {
        std::abort();
    }
    core::Warnings warnings;
    return static_cast<bool>(
        wow::build::build({.model = house, .name = "house", .file = target.entry}, *project,
                          core::Workers{1}, warnings));
}

/// A building, or one that was exported, with a project's edits.
bool run_revision(const Target& target, const Folder& files) {
    const auto project = wow::build::read_project(bytes_of(files, "edits.project.json"), "edits");
    const std::unique_ptr<api::Opened> opened = open(mounted(files), target.entry);
    const Result<wow::build::Building> building =
        opened ? wow::build::build_from(opened->file, opened->loader,
                                        project ? *project : wow::build::Project{}, "new", "new",
                                        nullptr)
               : Diagnostic{};
    if (building) {
        wow::wmo::write(building->root);
        std::ranges::for_each(building->groups, [](const auto& group) { wow::wmo::write(group); });
    }
    return static_cast<bool>(building);
}

/// What the program that reads FBX may say, once a file has made it go wrong.
bool run_fbx_answer(const Target& target, const Folder& files) {
    const std::string said =
        std::string{importing::fbx::greeting}.append(core::as_text(bytes_of(files, target.entry)));
    Result<importing::MeshFile> mesh =
        importing::fbx::mesh_from({.output = {said.begin(), said.end()}}, {}, {});
    if (mesh) {
        model::flatten(std::move(mesh->model));
    }
    return static_cast<bool>(mesh);
}

bool run_level(const Target& target, const Folder& files) {
    if (is_for_assimp(files)) {
        return false;
    }
    const Files layers = mounted(files);
    inspect_all(layers, target, files);
    Stage stage{layers, {.threads = 1}};
    Level level{stage};
    const bool loaded = static_cast<bool>(level.load_map(target.entry));
    play_level(level);
    return loaded;
}

bool run_save(const Target& target, const Folder& files) {
    std::string save{core::as_text(bytes_of(files, target.entry))};
    seal(save, 12, 24);
    Stage stage{mounted({}), {.threads = 1}};
    Level level{stage};
    if (!level.restore(core::as_bytes(save), target.entry)) {
        return false;
    }
    play_level(level);
    return true;
}

bool run_journal(const Target& target, const Folder& files) {
    const test::Scratch scratch;
    for (const std::string& path : target.paths) {
        scratch.write(path, core::as_text(bytes_of(files, path)));
    }
    scratch.write("a.png", "");
    const batch::BatchOptions options;
    const batch::Jobs jobs{.all = {{.input = "a.mdx", .name = "a"}}};
    vfs::DiskCache disk;
    const batch::Sources sources{{}, options, disk, {}};
    batch::OutputFolder outputs{scratch.path(), options, jobs, sources};
    const Request request;
    return outputs.open({}) && outputs.publish({request}, {}, [](std::size_t, const Json&) {});
}

bool run_receipt(const Target& target, const Folder& files) {
    const test::Scratch scratch;
    scratch.write(target.entry, core::as_text(bytes_of(files, target.entry)));
    const Result<output::Receipt> receipt = output::Receipt::open(scratch / "house.wmo");
    if (!receipt) {
        return false;
    }
    scratch.write(target.entry, core::as_text(receipt->write_unfinished(*receipt, "build")));
    if (!output::Receipt::open(scratch / "house.wmo")) {
        std::abort(); // What it writes, it must read.
    }
    return true;
}

} // namespace

const std::vector<Target>& targets() {
    static const std::vector<Target> all{
        {"mdx", {"model.mdx"}, run_model},
        {"mdl", {"model.mdl"}, run_model},
        {"slk",
         {"splats/spawndata.slk", "splats/splatdata.slk", "splats/ubersplatdata.slk",
          "ui/soundinfo/animlookups.slk", "ui/soundinfo/animsounds.slk"},
         run_model,
         "sampler.mdl"},
        {"w3x",
         {"war3map.w3e", "war3map.doo", "war3mapUnits.doo", "war3map.w3i", "war3map.wts",
          "war3map.w3c", "war3map.w3u", "war3map.w3d", "doodads/doodadskins.txt"},
         run_model},
        {"jass", {"war3map.j", "war3map.lua", "war3map.w3e"}, run_file, "war3map.w3e"},
        {"repack", {"archive"}, run_repack},
        {"image", {"texture"}, run_image},
        {"sound", {"sound"}, run_sound},
        {"archive", {"archive"}, run_archive},
        {"casc", {".build.info", "config", "index", "data.000"}, run_storage},
        {"patch", {"patch", "earlier"}, run_patch},
        {"wmo", {"dungeon.wmo", "dungeon_000.wmo", "dungeon_001.wmo"}, run_model},
        {"m2",
         {"model.m2", "model00.skin", "model0004-00.anim", "900.skin", "901.anim", "902.skel",
          "model.manifest.json"},
         run_model},
        {"side_files",
         {"dungeon.wmo.vis", "dungeon.wmo.lightmap", "listfile.csv"},
         run_side_files,
         "dungeon.wmo"},
        {"lights", {"dungeon.wmo.lights"}, run_lights},
        {"project", {"house.project.json"}, run_project},
        {"revision",
         {"dungeon.wmo", "dungeon_000.wmo", "dungeon_001.wmo", "edits.project.json"},
         run_revision},
        {"exported", {"dungeon.gltf"}, run_revision},
        {"properties", {"model.gltf"}, run_import},
        {"mesh", {"mesh", "roof.mtl"}, run_model},
        {"fbx_answer", {"answer"}, run_fbx_answer},
        {"fant", {"actor.fan", "code/ecstatic.fan", "offsets", "files/ecstatic"}, run_model},
        {"fant_text", {"actor.json"}, run_model},
        {"decls", {"def/yard.def", "materials/yard.mtr"}, run_level, "maps/yard.map"},
        {"particles", {"particles/yard.prt"}, run_level, "maps/yard.map"},
        {"md5anim", {"imp.md5anim", "imp.md5mesh"}, run_level, "maps/yard.map"},
        {"map", {"maps/yard.map"}, run_level},
        {"script", {"maps/yard.script", "maps/more.script"}, run_level, "maps/yard.map"},
        {"save", {"save"}, run_save},
        {"journal", {".journal/0-of-1.jsonl", ".journal/shard-0-of-1.jsonl"}, run_journal},
        {"receipt", {"house.wmo.files"}, run_receipt},
    };
    return all;
}

bool run(const Target& target, std::string_view input) {
    Folder files;
    for (const std::string& path : target.paths) {
        const std::size_t end = input.find(separator);
        files[path] = input.substr(0, end);
        if (end == std::string_view::npos) {
            break;
        }
        input.remove_prefix(end + separator.size());
    }
    return target.run(target, files);
}

} // namespace diorama::fuzz
