#include "output/receipt.hpp"

#include "core/diagnostics.hpp"
#include "core/hash.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama::output {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr std::string_view format_name = "diorama-files";
constexpr int format_version = 1;

fs::path whole(const fs::path& path) {
    return core::normal(platform::absolute(path));
}

} // namespace

Digest digest_of(core::ByteView bytes) {
    return core::stable_hash(core::as_text(bytes));
}

std::optional<Digest> digest_of(const fs::path& file) {
    if (!platform::exists(file)) {
        return std::nullopt;
    }
    const Result<core::Bytes> bytes = vfs::read_whole(file);
    return bytes ? digest_of(*bytes) : Digest{0};
}

Result<Receipt> Receipt::open(const fs::path& name) {
    Receipt receipt;
    receipt.name_ = name;
    for (const fs::path& file : {receipt.path(), receipt.unfinished_path()}) {
        DIORAMA_TRY(platform::exists(file) ? receipt.read(file) : Result<>{});
    }
    return receipt;
}

Result<> Receipt::read(const fs::path& file) {
    const Result<core::Bytes> bytes = vfs::read_whole(file);
    DIORAMA_TRY(bytes);
    const auto refusal = [&](std::string cause) {
        return core::caller_error("output-taken", core::text_of(file), std::move(cause),
                                  "move it away, or choose another output");
    };
    try {
        const Json stored = Json::parse(core::as_text(*bytes));
        if (stored.at("format") != format_name || stored.at("version") != format_version) {
            return refusal("it is from a newer Diorama, or from another program");
        }
        unfinished_ = stored.value("command", "");
        for (const auto& [key, value] : stored.at("files").items()) {
            Entry& entry = entries_[key] = {.text = value.value("text", "")};
            for (const Json& hash : value.at("hashes")) {
                const auto& digits = hash.get_ref<const std::string&>();
                Digest digest = 0;
                std::from_chars(digits.data(), digits.data() + digits.size(), digest, 16);
                entry.digests.insert(digest);
            }
        }
    } catch (const Json::exception&) {
        return refusal("it is not a list of files that Diorama wrote, or it is damaged");
    }
    return {};
}

fs::path Receipt::path() const {
    return fs::path{name_}.concat(".files");
}

fs::path Receipt::unfinished_path() const {
    return fs::path{name_}.concat(".unfinished");
}

std::string Receipt::key_of(const fs::path& file) const {
    return core::to_utf8(core::text_of(core::relative(whole(file), whole(name_).parent_path())));
}

std::vector<std::string> Receipt::names() const {
    std::vector<std::string> all;
    all.reserve(entries_.size());
    for (const auto& [name, entry] : entries_) {
        all.push_back(name);
    }
    return all;
}

bool Receipt::lists(const fs::path& file) const {
    return entries_.contains(key_of(file));
}

bool Receipt::lists(const fs::path& file, Digest digest) const {
    const auto entry = entries_.find(key_of(file));
    return entry != entries_.end() && entry->second.digests.contains(digest);
}

std::string_view Receipt::text_of(const fs::path& file) const {
    const auto entry = entries_.find(key_of(file));
    return entry == entries_.end() ? std::string_view{} : entry->second.text;
}

void Receipt::record(const fs::path& file, Digest digest) {
    entries_[key_of(file)].digests = {digest};
}

void Receipt::record_text(const fs::path& file, std::string text) {
    entries_[key_of(file)].text = std::move(text);
}

void Receipt::forget(const fs::path& file) {
    entries_.erase(key_of(file));
}

core::Bytes Receipt::write() const {
    return write_unfinished({}, {});
}

core::Bytes Receipt::write_unfinished(const Receipt& earlier, std::string_view command) const {
    Json files = Json::object();
    for (const Receipt* receipt : {this, &earlier}) {
        for (const auto& [key, entry] : receipt->entries_) {
            Json& hashes = files[key].emplace("hashes", Json::array()).first.value();
            for (const Digest digest : entry.digests) {
                if (const Json hash = fmt::format("{:016x}", digest);
                    std::ranges::count(hashes, hash) == 0) {
                    hashes.push_back(hash);
                }
            }
            // The earlier text wins: merging again from it is harmless, and skipping a merge is
            // not.
            if (!entry.text.empty()) {
                files[key]["text"] = entry.text;
            }
        }
    }
    Json stored{{"format", format_name}, {"version", format_version}, {"files", std::move(files)}};
    if (!command.empty()) {
        stored["command"] = command;
    }
    const std::string text = stored.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
    return {text.begin(), text.end()};
}

} // namespace diorama::output
