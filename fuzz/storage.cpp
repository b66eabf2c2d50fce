#include "fuzz/storage.hpp"

#include "diorama/files.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/casc/storage_writer.hpp"
#include "vfs/patch.hpp"
#include "vfs/patches.hpp"

#include <fmt/format.h>

namespace diorama::fuzz {
namespace {

constexpr Limits small_limits{.file_bytes = 1 << 20};

core::Bytes part(const Target& target, const Folder& files, std::size_t index) {
    const auto found = files.find(target.paths[index]);
    return found == files.end() ? core::Bytes{}
                                : core::Bytes{found->second.begin(), found->second.end()};
}

/// Its tables have no checksum, so that a changed byte gets as far as their readers.
std::string seed_of(const std::function<void(test::StorageWriter&)>& fill) {
    test::StorageWriter writer;
    writer.table_packing = test::Packing::bare;
    writer.is_compact = true;
    fill(writer);
    const test::StorageWriter::Folder files = writer.finish();
    const std::array parts{files.at(".build.info"), files.lower_bound("Data/config")->second,
                           files.lower_bound("Data/data")->second, files.at("Data/data/data.000")};
    return fmt::format("{}", fmt::join(parts, separator));
}

} // namespace

bool run_storage(const Target& target, const Folder& files) {
    using namespace vfs::casc;
    read_flavor(part(target, files, 0));
    const Result<std::vector<Build>> builds = read_build_info(part(target, files, 0), "");
    if (!builds) {
        return false;
    }
    const std::string key = to_hex(builds->front().key);
    std::map<std::string, core::Bytes> data{
        {fmt::format("config/{}/{}/{}", key.substr(0, 2), key.substr(2, 2), key),
         part(target, files, 1)},
        {"data/data.000", part(target, files, 3)}};
    for (int bucket = 0; bucket < 16; ++bucket) {
        data[fmt::format("data/{:02x}00000001.idx", bucket)] = part(target, files, 2);
    }
    const auto layer = StorageLayer::create(vfs::memory_layer("Data", std::move(data)),
                                            {.build = builds->front(), .locales = {"enUS"}});
    if (!layer) {
        return false;
    }
    Files mounted{small_limits};
    mounted.system().mount(*layer);
    for (const char* path : {"units/a.mdx", "old.blp", "id:7"}) {
        if (const std::optional<vfs::Location> found = mounted.system().find(path)) {
            std::ignore = mounted.system().read(*found);
        }
    }
    const Listing listing = (*layer)->list();
    bool has_read = false;
    for (const vfs::Member& member :
         std::span{listing.members}.first(std::min<std::size_t>(listing.members.size(), 16))) {
        has_read |= static_cast<bool>((*layer)->read(member.path, small_limits));
    }
    return has_read && listing.faults.empty();
}

std::vector<std::string> storage_seeds() {
    using enum test::Packing;
    using test::RootLayout;
    const std::vector<test::StoredFile> stored{
        {"war3.w3mod:units/a.mdx", std::string(250, 'a'), 1, small_chunks},
        {"war3.w3mod:units/ab.mdx", "in two spans", 2, zlib, test::Presence::indexed, 2},
        {"war3.w3mod:_hd.w3mod:units/a.mdx", "late", 3, no_table, test::Presence::in_journal},
        {"war3.w3mod:filealiases.json", R"([{"src": "old.blp", "dest": "units/ab.mdx"}])", 4, bare},
        {"secret", "secret", 6, encrypted}};
    std::vector<std::string> seeds{seed_of([&](auto& writer) { writer.add_warcraft(stored); })};
    std::vector<test::StoredFile> numbered = stored;
    numbered.push_back({.bytes = "nameless", .id = 7, .locale_flags = 2});
    for (const RootLayout layout : {RootLayout::of_6_0, RootLayout::of_8_2, RootLayout::of_11_1}) {
        seeds.push_back(seed_of([&](auto& writer) { writer.add_wow(numbered, "wow", layout); }));
    }
    return seeds;
}

bool run_patch(const Target& target, const Folder& files) {
    return static_cast<bool>(
        vfs::Patch::read(part(target, files, 0), "").and_then([&](const vfs::Patch& patch) {
            return patch.apply(part(target, files, 1), small_limits);
        }));
}

std::vector<std::string> patch_seeds() {
    const std::string before = "the first version of a file";
    const std::string after = "the first version, and then some more that makes it much longer";
    return {test::diff_patch(before, after).append(separator).append(before),
            test::copy_patch(before, after)};
}

} // namespace diorama::fuzz
