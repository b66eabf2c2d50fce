#include "vfs/casc/tvfs.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::vfs::casc {
namespace {

constexpr std::size_t deepest_tree = 256;
constexpr std::size_t longest_name = 1'024;
constexpr std::size_t deepest_nesting = 8;
/// Languages may share one manifest; a storage that uses one more often is a bomb.
constexpr std::size_t most_uses_of_a_manifest = 32;

constexpr std::uint8_t separator = 0x00;
constexpr std::uint8_t value_follows = 0xFF;

bool take_if(core::ByteReader& reader, std::uint8_t byte) {
    return reader.remaining() > 0 && reader.peek<std::uint8_t>() == byte && !reader.take(1).empty();
}

/// Adds one node's piece of a name. Only the last piece before its siblings has a value.
std::optional<std::uint32_t> read_node(core::ByteReader& reader, std::string& name) {
    name.append(take_if(reader, separator) ? "/" : "");
    if (reader.peek<std::uint8_t>() != value_follows) {
        for (const char letter : core::as_text(reader.take(reader.read<std::uint8_t>()))) {
            name += letter == '\\' || letter == ':' ? '/' : letter;
        }
    }
    if (take_if(reader, separator) || reader.peek<std::uint8_t>() != value_follows) {
        name += '/';
    }
    if (!take_if(reader, value_follows)) {
        return std::nullopt;
    }
    return static_cast<std::uint32_t>(read_big(reader, 4));
}

class Tvfs final : public Catalog {
public:
    Tvfs(std::shared_ptr<const Storage> storage, const EncodedKey& root,
         std::vector<EncodedKey> manifests)
        : storage_{std::move(storage)}, root_{root}, manifest_keys_{std::move(manifests)} {}

    const Result<Manifest>& manifest(const EncodedKey& key) const {
        const std::scoped_lock lock{mutex_};
        auto known = manifests_.find(key);
        if (known == manifests_.end()) {
            const std::string what = "manifest " + to_hex(key);
            known =
                manifests_.emplace(key, storage_->open_table(key, what).and_then(Manifest::open))
                    .first;
        }
        return known->second;
    }

    Result<std::optional<Entry>> find(std::string_view asked) const override {
        std::string slashed{asked};
        std::ranges::replace(slashed, ':', '/'); // Other tools end a manifest's name with it.
        const std::string_view path = slashed;
        std::string folder;
        std::vector<EncodedKey> chain{root_};
        while (true) {
            Result<std::optional<Entry>> step = next_on(path.substr(folder.size()), chain);
            if (!step || !*step) {
                return step;
            }
            Entry entry = **std::move(step);
            entry.path.insert(0, folder);
            if (!is_manifest(entry)) {
                return std::optional{std::move(entry)};
            }
            folder = entry.path + '/';
            chain.push_back(entry.spans.front());
        }
    }

    Listing list() const override {
        Listing listing;
        std::map<EncodedKey, std::size_t> uses;
        list({root_}, "", uses, listing);
        return listing;
    }

private:
    bool is_manifest(const Entry& entry) const {
        return entry.spans.size() == 1 &&
               std::ranges::binary_search(manifest_keys_, entry.spans.front());
    }

    /// None for a file that is deleted or not installed, and for a manifest that leads in a circle.
    Result<std::optional<Entry>> usable_entry(const std::vector<EncodedKey>& chain,
                                              std::uint32_t record) const {
        Result<Entry> entry = manifest(chain.back())->entry_at(record);
        DIORAMA_TRY(entry);
        bool is_usable = !entry->spans.empty();
        for (const EncodedKey& key : entry->spans) {
            const Result<std::optional<Extent>> extent = storage_->find(key);
            DIORAMA_TRY(extent);
            is_usable = is_usable && *extent;
        }
        if (is_manifest(*entry) && (chain.size() == deepest_nesting ||
                                    std::ranges::count(chain, entry->spans.front()) > 0)) {
            is_usable = false;
        }
        return is_usable ? std::optional{*std::move(entry)} : std::nullopt;
    }

    /// In the last manifest of the chain: the file, or else the manifest that its path leads into.
    Result<std::optional<Entry>> next_on(std::string_view path,
                                         const std::vector<EncodedKey>& chain) const {
        const Result<Manifest>& current = manifest(chain.back());
        DIORAMA_TRY(current);
        std::optional<Entry> found;
        const auto leads_on = [&](std::string_view prefix) {
            return (!found || is_manifest(*found)) && core::starts_ignoring_case(path, prefix);
        };
        const auto on_file = [&](const std::string& name, std::uint32_t record) -> Result<> {
            const bool is_whole = name.size() == path.size();
            if (!leads_on(name) || (!is_whole && path[name.size()] != '/')) {
                return {};
            }
            Result<std::optional<Entry>> usable = usable_entry(chain, record);
            DIORAMA_TRY(usable);
            if (std::optional<Entry>& entry = *usable; entry && is_manifest(*entry) != is_whole) {
                entry->path = name;
                found = std::move(entry);
            }
            return {};
        };
        DIORAMA_TRY(current->walk({leads_on, on_file}));
        return found;
    }

    void list(const std::vector<EncodedKey>& chain, const std::string& folder,
              std::map<EncodedKey, std::size_t>& uses, Listing& listing) const {
        const auto on_file = [&](const std::string& name, std::uint32_t record) -> Result<> {
            const Result<std::optional<Entry>> usable = usable_entry(chain, record);
            DIORAMA_TRY(usable);
            const std::optional<Entry>& entry = *usable;
            if (!entry || name.empty() || clean(name).text != name) {
                return {}; // No path could ask for it.
            }
            if (!is_manifest(*entry)) {
                listing.members.push_back({folder + name, entry->size});
            } else if (++uses[entry->spans.front()] <= most_uses_of_a_manifest) {
                std::vector<EncodedKey> longer = chain;
                longer.push_back(entry->spans.front());
                list(longer, folder + name + '/', uses, listing);
            } else {
                return damaged(folder + name, "too many folders share its manifest");
            }
            return {};
        };
        const Result<> walked = manifest(chain.back()).and_then([&](const Manifest& current) {
            return current.walk({[](std::string_view) { return true; }, on_file});
        });
        if (!walked) {
            listing.faults.push_back(walked.error());
        }
    }

    std::shared_ptr<const Storage> storage_;
    EncodedKey root_;
    std::vector<EncodedKey> manifest_keys_;
    mutable std::mutex mutex_;
    mutable std::map<EncodedKey, Result<Manifest>> manifests_;
};

} // namespace

Result<Manifest> Manifest::open(Table bytes) {
    constexpr std::size_t header_size = 36;
    const Result<core::ByteView> header = bytes->view(0, header_size);
    DIORAMA_TRY(header);
    core::ByteReader reader{*header};
    if (reader.read<core::Tag>() != core::tag("TVFS")) {
        return damaged(bytes->name(), "it does not start with TVFS");
    }
    const auto version = reader.read<std::uint8_t>();
    reader.take(1); // The size of the header.
    if (version != 1 || reader.read<std::uint8_t>() < sizeof(EncodedKey)) {
        return unsupported(bytes->name(), "its version is not read");
    }
    reader.take(5); // The size of a patch's key, and flags that only add fields.
    Manifest manifest;
    for (Range* table : {&manifest.paths_, &manifest.spans_, &manifest.containers_}) {
        *table = {read_big(reader, 4), read_big(reader, 4)};
    }
    manifest.bytes_ = std::move(bytes);
    return manifest;
}

Result<core::ByteReader> Manifest::read(const Range& table, std::uint64_t offset,
                                        std::uint64_t count) const {
    if (offset + count > table.size) {
        return damaged(bytes_->name(), "one of its records lies outside its table");
    }
    const Result<core::ByteView> bytes = bytes_->view(table.offset + offset, count);
    DIORAMA_TRY(bytes);
    return core::ByteReader{*bytes};
}

Result<> Manifest::walk(const Visitor& visitor) const {
    std::string name;
    return read(paths_, 0, paths_.size).and_then([&](const core::ByteReader& nodes) {
        return walk(nodes, name, 0, visitor);
    });
}

Result<> Manifest::walk(core::ByteReader nodes, std::string& name, std::size_t depth,
                        const Visitor& visitor) const {
    constexpr std::uint32_t has_children = 0x80000000;
    const std::size_t prefix_size = name.size();
    while (nodes.remaining() > 0) {
        const std::optional<std::uint32_t> value = read_node(nodes, name);
        const bool is_parent = value >= has_children;
        // Their length counts the value itself.
        const core::ByteView children =
            nodes.take(value && is_parent ? *value - has_children - sizeof *value : 0);
        if (nodes.failed() || name.size() > longest_name || depth == deepest_tree) {
            return damaged(bytes_->name(), "its tree of names is damaged");
        }
        if (!value) {
            continue;
        }
        if (!is_parent) {
            DIORAMA_TRY(visitor.on_file(name, *value));
        } else if (visitor.enters(name)) {
            DIORAMA_TRY(walk(core::ByteReader{children}, name, depth + 1, visitor));
        }
        name.resize(prefix_size);
    }
    return {};
}

Result<Entry> Manifest::entry_at(std::uint32_t record) const {
    constexpr std::size_t most_spans = 224; // Higher counts mark other things, such as a deletion.
    Result<core::ByteReader> head = read(spans_, record, 1);
    DIORAMA_TRY(head);
    const std::size_t count = head->read<std::uint8_t>();
    const std::size_t width = (std::bit_width(containers_.size | 1) + 7) / 8;
    Result<core::ByteReader> spans =
        read(spans_, record + 1, count <= most_spans ? count * (8 + width) : 0);
    DIORAMA_TRY(spans);
    Entry entry;
    while (spans->remaining() > 0) {
        spans->take(4); // Its offset in the file.
        entry.size += read_big(*spans, 4);
        auto container = read(containers_, read_big(*spans, width), sizeof(EncodedKey));
        DIORAMA_TRY(container);
        entry.spans.push_back(container->read<EncodedKey>());
    }
    return entry;
}

Result<std::unique_ptr<const Catalog>> open_tvfs(std::shared_ptr<const Storage> storage,
                                                 const EncodedKey& root,
                                                 std::vector<EncodedKey> manifests) {
    auto catalog = std::make_unique<const Tvfs>(std::move(storage), root, std::move(manifests));
    DIORAMA_TRY(catalog->manifest(root));
    return std::unique_ptr<const Catalog>{std::move(catalog)};
}

} // namespace diorama::vfs::casc
