#include "inspect/skipped.hpp"

#include "core/json.hpp"
#include "core/listing.hpp"

#include <fmt/core.h>

#include <array>

namespace diorama::inspect {
namespace {

struct Wording {
    SkippedFile::Reason reason;
    const char* code;
    const char* one;
    const char* many;
};

constexpr auto wordings = std::to_array<Wording>({
    {SkippedFile::Reason::link, "link", "symbolic link", "symbolic links"},
    {SkippedFile::Reason::hidden, "hidden", "hidden file or folder", "hidden files or folders"},
    {SkippedFile::Reason::special, "special", "pipe, socket or device",
     "pipes, sockets or devices"},
});

} // namespace

void add_skipped(std::span<const SkippedFile> skipped, Json& result) {
    Json files = Json::array();
    for (const auto& [file, reason] : skipped) {
        files.push_back({{"file", core::to_utf8(file)},
                         {"reason", std::ranges::find(wordings, reason, &Wording::reason)->code}});
    }
    result["skipped"] = skipped.size();
    result["skipped_files"] = std::move(files);
}

std::vector<std::string> describe_skipped(std::span<const SkippedFile> skipped) {
    constexpr std::size_t most_named = 20;
    std::vector<std::string> sentences;
    for (const Wording& wording : wordings) {
        std::vector<std::string_view> names;
        for (const auto& [file, reason] : skipped) {
            if (reason == wording.reason) {
                names.emplace_back(file);
            }
        }
        if (!names.empty()) {
            sentences.push_back(
                fmt::format("{} {} skipped: {}{}", names.size(),
                            names.size() == 1 ? fmt::format("{} was", wording.one)
                                              : fmt::format("{} were", wording.many),
                            core::some_of(names, most_named),
                            names.size() > most_named ? ", which --json lists" : ""));
        }
    }
    return sentences;
}

} // namespace diorama::inspect
