#include "vfs/casc/storage_writer.hpp"

#include "core/paths.hpp"
#include "vfs/casc/index.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <fstream>
#include <span>

namespace diorama::test {
namespace {

using vfs::casc::lookup3;
using vfs::casc::to_hex;

std::string big(std::uint64_t value, std::size_t width) {
    std::string bytes;
    while (width-- > 0) {
        bytes += static_cast<char>(value >> 8 * width);
    }
    return bytes;
}

std::string little(std::uint64_t value, std::size_t width = 4) {
    std::string bytes = big(value, width);
    std::ranges::reverse(bytes);
    return bytes;
}

std::string raw(core::ByteView key) {
    return std::string{core::as_text(key)};
}

vfs::Md5 md5(std::string_view bytes) {
    return vfs::md5_of(core::as_bytes(bytes));
}

void pad(std::string& bytes, std::size_t multiple) {
    bytes.resize((bytes.size() + multiple - 1) / multiple * multiple);
}

std::string compressed_chunk(std::string_view bytes) {
    static const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer{
        libdeflate_alloc_compressor(6), libdeflate_free_compressor};
    std::string packed(libdeflate_zlib_compress_bound(packer.get(), bytes.size()), '\0');
    packed.resize(libdeflate_zlib_compress(packer.get(), bytes.data(), bytes.size(), packed.data(),
                                           packed.size()));
    return 'Z' + packed;
}

std::string chunk_of(std::string_view bytes, Packing packing, std::size_t index) {
    if (packing == Packing::encrypted && index > 0) {
        return "E\x08" + little(0x0123456789ABCDEF, 8) + "\x04saltS?" + std::string{bytes};
    }
    const bool is_plain = packing == Packing::plain || (packing != Packing::zlib && index % 2 == 0);
    return is_plain ? 'N' + std::string{bytes} : compressed_chunk(bytes);
}

using Names = std::vector<std::pair<std::string, std::size_t>>; // With their span records.

/// A separator is a zero byte after the piece that it ends.
std::string node_for(std::string_view piece, std::uint32_t value) {
    std::string node;
    while (!piece.empty()) {
        const std::string_view name = piece.substr(0, piece.find('/'));
        node += name.empty() ? "" : big(name.size(), 1) + std::string{name};
        node.append(name.size() < piece.size() ? 1 : 0, '\0');
        piece.remove_prefix(std::min(name.size() + 1, piece.size()));
    }
    return node + '\xFF' + big(value, 4);
}

std::string parent_node(std::string_view piece, const std::string& children) {
    return node_for(piece, 0x80000004 + children.size()) + children;
}

/// Of sorted names that agree up to `start`. As in the game's, a node is what several names share.
std::string tree_of(std::span<const Names::value_type> names, std::size_t start) {
    std::string nodes;
    while (!names.empty()) {
        const std::string_view first = std::string_view{names.front().first}.substr(start);
        std::size_t count = 1;
        while (count < names.size() && !first.empty() && names[count].first[start] == first[0]) {
            ++count;
        }
        const std::string_view last = std::string_view{names[count - 1].first}.substr(start);
        const std::size_t shared = std::ranges::mismatch(first, last).in1 - first.begin();
        nodes += count == 1 ? node_for(first, names.front().second)
                            : parent_node(first.substr(0, shared),
                                          tree_of(names.first(count), start + shared));
        names = names.subspan(count);
    }
    return nodes;
}

std::string block_of(const std::vector<std::pair<const StoredFile*, vfs::Md5>>& files,
                     RootLayout layout) {
    const StoredFile& first = *files.front().first;
    const bool has_hashes = layout == RootLayout::of_6_0 || !first.path.empty();
    const std::string content = little(first.content_flags | (has_hashes ? 0 : 0x10000000));
    const std::string locales = little(first.locale_flags);
    std::string steps =
        little(files.size()) +
        (layout == RootLayout::of_11_1 ? locales + content + little(0, 5) : content + locales);
    std::string keys;
    std::string hashes;
    std::uint32_t next = 0;
    for (const auto& [file, key] : files) {
        steps += little(file->id - std::exchange(next, file->id + 1));
        keys += raw(key);
        (layout == RootLayout::of_6_0 ? keys : hashes) +=
            has_hashes ? little(vfs::casc::name_hash(file->path), 8) : "";
    }
    return steps + keys + hashes;
}

} // namespace

std::string blte_of(std::string_view bytes, Packing packing) {
    if (packing == Packing::no_table || packing == Packing::bare) {
        return "BLTE" + big(0, 4) +
               chunk_of(bytes, packing == Packing::bare ? Packing::plain : Packing::zlib, 0);
    }
    // The game's large tables have chunks of 256 KiB.
    const std::size_t chunk_size = packing == Packing::small_chunks ? 100
                                   : packing == Packing::encrypted  ? bytes.size() / 2 + 1
                                                                    : 256 * 1'024;
    std::string table;
    std::string chunks;
    std::size_t count = 0;
    do {
        const std::string_view part = bytes.substr(count * chunk_size, chunk_size);
        const std::string chunk = chunk_of(part, packing, count);
        table += big(chunk.size(), 4) + big(part.size(), 4) + raw(md5(chunk));
        chunks += chunk;
    } while (++count * chunk_size < bytes.size());
    return "BLTE" + big(12 + table.size(), 4) + '\x0F' + big(count, 3) + table + chunks;
}

std::string StorageWriter::config_line(const std::string& name, const Keys& keys) {
    return fmt::format("{0} = {1} {2}\n{0}-size = {3} {4}\n", name, to_hex(keys.content),
                       to_hex(keys.encoded), keys.size, keys.stored_size);
}

StorageWriter::Keys StorageWriter::store(std::string_view bytes, Packing packing,
                                         Presence presence) {
    const auto [known, is_new] = by_content_.try_emplace(md5(bytes));
    if (!is_new) {
        return known->second;
    }
    const std::string blte = blte_of(bytes, packing);
    core::ByteReader header{core::as_bytes(blte).subspan(4)};
    const std::size_t header_size = vfs::casc::read_big(header, 4);
    const Keys keys{known->first, md5(header_size == 0 ? blte : blte.substr(0, header_size)),
                    bytes.size(), blte.size()};
    if (presence != Presence::not_installed) {
        const std::size_t number = is_compact ? 0 : entries_.size() % data_.size();
        const vfs::casc::EncodedKey key = vfs::casc::shortened(keys.encoded);
        entries_[key] = {raw(key) + big(number << 30 | data_[number].size(), 5) +
                             little(30 + blte.size()),
                         presence};
        data_[number].append(30, '\0').append(blte);
    }
    return known->second = keys;
}

StorageWriter::Keys StorageWriter::add_manifest(const std::vector<const StoredFile*>& files,
                                                std::size_t name_start, std::vector<Keys>& nested) {
    std::map<std::string, std::vector<Keys>> spans_by_name;
    std::map<std::string, std::vector<const StoredFile*>> inner;
    std::size_t span_count = 0;
    for (const StoredFile* file : files) {
        const std::size_t colon = file->path.find(':', name_start);
        const std::string name = file->path.substr(name_start, colon - name_start);
        if (colon != std::string::npos) {
            inner[name].push_back(file);
            continue;
        }
        const std::size_t step = (file->bytes.size() + file->spans - 1) / file->spans;
        for (std::size_t i = 0; i < file->spans; ++i, ++span_count) {
            spans_by_name[name].push_back(
                store(file->bytes.substr(i * step, step), file->packing, file->presence));
        }
    }
    for (const auto& [name, within] : inner) {
        const Keys keys = add_manifest(within, name_start + name.size() + 1, nested);
        nested.push_back(keys);
        spans_by_name[name] = {keys};
    }
    constexpr std::size_t container_size = 13;
    const std::size_t width =
        (std::bit_width((span_count + inner.size()) * container_size) + 7) / 8;
    Names names;
    std::string spans;
    std::string containers;
    for (const auto& [name, parts] : spans_by_name) {
        names.emplace_back(name, spans.size());
        spans += big(parts.size(), 1);
        std::size_t offset = 0;
        for (const Keys& part : parts) {
            spans += big(offset, 4) + big(part.size, 4) + big(containers.size(), width);
            containers += raw(vfs::casc::shortened(part.encoded)) + big(part.stored_size, 4);
            offset += part.size;
        }
    }
    const std::string paths = parent_node("", tree_of(names, 0));
    constexpr std::size_t start = 38;
    return store("TVFS\x01\x26\x09\x09" + big(0, 4) + big(start, 4) + big(paths.size(), 4) +
                     big(start + paths.size(), 4) + big(spans.size(), 4) +
                     big(start + paths.size() + spans.size(), 4) + big(containers.size(), 4) +
                     big(16, 2) + paths + spans + containers,
                 table_packing);
}

StorageWriter& StorageWriter::add_warcraft(const std::vector<StoredFile>& files,
                                           std::string product) {
    std::vector<const StoredFile*> all;
    std::ranges::transform(files, std::back_inserter(all), [](const auto& file) { return &file; });
    std::vector<Keys> nested;
    const Keys root = add_manifest(all, 0, nested);
    std::string config = config_line("vfs-root", root) + config_line("vfs-1", root);
    for (std::size_t i = 0; i < nested.size(); ++i) {
        config += config_line(fmt::format("vfs-{}", i + 2), nested[i]);
    }
    products_.push_back({std::move(product), config});
    return *this;
}

StorageWriter& StorageWriter::add_wow(const std::vector<StoredFile>& files, std::string product,
                                      RootLayout layout) {
    const auto kind_of = [](const StoredFile& file) {
        return std::tuple{file.locale_flags, file.content_flags, file.path.empty()};
    };
    const auto named = std::ranges::count_if(files, [](auto& file) { return !file.path.empty(); });
    const std::string counts = little(files.size()) + little(named);
    std::string root = layout == RootLayout::of_6_0 ? ""
                       : layout == RootLayout::of_8_2
                           ? "TSFM" + counts
                           : "TSFM" + little(24) + little(layout == RootLayout::of_10_1 ? 1 : 2) +
                                 counts + little(0);
    for (auto file = files.begin(); file != files.end();) {
        std::vector<std::pair<const StoredFile*, vfs::Md5>> block;
        for (const auto kind = kind_of(*file); file != files.end() && kind_of(*file) == kind;
             ++file) {
            block.emplace_back(&*file, store(file->bytes, file->packing, file->presence).content);
        }
        root += block_of(block, layout);
    }
    products_.push_back({std::move(product),
                         fmt::format("root = {}\n", to_hex(store(root, table_packing).content))});
    return *this;
}

std::string StorageWriter::encoding_table() const {
    constexpr std::size_t page_size = 4'096;
    std::vector<std::string> pages;
    for (const auto& [content, keys] : by_content_) {
        const std::string record = '\x01' + big(keys.size, 5) + raw(content) + raw(keys.encoded);
        if (pages.empty() || pages.back().size() + record.size() > page_size) {
            pages.emplace_back();
        }
        pages.back() += record;
    }
    std::string table = "EN\x01\x10\x10" + big(4, 2) + big(4, 2) + big(pages.size(), 4) +
                        big(0, 5) + big(2, 4) + 'z' + '\0';
    for (std::string& page : pages) {
        pad(page, page_size);
        table += page.substr(6, 16) + raw(md5(page));
    }
    for (const std::string& page : pages) {
        table += page;
    }
    return table;
}

std::string StorageWriter::index(std::size_t bucket) const {
    std::string entries;
    std::string journal;
    vfs::casc::Hashes hashes;
    for (const auto& [key, stored] : entries_) {
        const auto& [entry, presence] = stored;
        if (!is_compact && vfs::casc::bucket_of(key) != bucket) {
            continue;
        }
        if (presence != Presence::in_journal) {
            entries += entry;
            hashes = lookup3(core::as_bytes(entry), hashes);
        }
        if (presence != Presence::indexed) {
            const std::string record = entry + (presence == Presence::in_journal ? '\0' : '\3');
            journal += little(lookup3(core::as_bytes(record)).first | 0x80000000) + record + '\0';
            journal.append(journal.size() % 512 == 21 * 24 ? 8 : 0, '\0');
        }
    }
    const std::string header =
        little(7, 2) + little(bucket, 2) + "\x04\x05\x09\x1E" + little(std::uint64_t{1} << 38, 8);
    std::string file = little(header.size()) + little(lookup3(core::as_bytes(header)).first) +
                       header + little(0, 8) + little(entries.size()) + little(hashes.first) +
                       entries;
    pad(file, is_compact ? 4'096 : 65'536);
    file += journal;
    file.resize(file.size() + (is_compact ? 0 : 32'768));
    return file;
}

StorageWriter::Folder StorageWriter::finish() {
    const Keys any = by_content_.begin()->second;
    const Keys download = store("DL\x01\x10" + big(0, 1) + big(1, 4) + big(0, 2) +
                                    raw(any.encoded) + big(any.stored_size, 5) + '\0',
                                Packing::zlib);
    const Keys encoding = store(encoding_table(), table_packing);
    Folder files;
    std::string& info = files[".build.info"] = "Branch!STRING:0|Active!DEC:1|Build Key!HEX:16|"
                                               "CDN Key!HEX:16|Tags!STRING:0|Product!STRING:0\n";
    for (const Product& product : products_) {
        const std::string config = fmt::format("# Build Configuration\n\n{}{}{}build-uid = {}\n",
                                               product.config, config_line("download", download),
                                               config_line("encoding", encoding), product.name);
        const std::string key = to_hex(md5(config));
        files[fmt::format("Data/config/{}/{}/{}", key.substr(0, 2), key.substr(2, 2), key)] =
            config;
        info += fmt::format("eu|1|{}|{:032}|Windows EU? enUS speech?:Windows EU? {} text?|{}\n",
                            key, 1, locale, product.name);
    }
    for (std::size_t bucket = 0; bucket < vfs::casc::bucket_count; ++bucket) {
        files[fmt::format("Data/data/{:02x}0000001a.idx", bucket)] = index(bucket);
    }
    for (std::size_t number = 0; number < data_.size(); ++number) {
        files[fmt::format("Data/data/data.{:03}", number)] = data_[number];
    }
    return files;
}

std::filesystem::path StorageWriter::write(const std::filesystem::path& folder) {
    for (const auto& [path, bytes] : finish()) {
        const std::filesystem::path file = folder / core::path_of(path);
        std::filesystem::create_directories(file.parent_path());
        std::ofstream{file, std::ios::binary} << bytes;
    }
    return folder;
}

} // namespace diorama::test
