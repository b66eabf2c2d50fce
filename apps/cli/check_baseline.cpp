#include "check_baseline.hpp"

#include "check_text.hpp"
#include "core/diagnostics.hpp"
#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"
#include "vfs/source_file.hpp"

#include <fmt/core.h>

#include <set>

namespace diorama::cli {
namespace {

constexpr int version = 1;

/// Its code, its file, its part, and what its message quotes first. Lines and counts shift, so they
/// are left out.
Json key_of(const Finding& finding, std::span<const std::string> paths) {
    const std::string_view file = place_within(finding.file, paths);
    const std::size_t open = finding.message.find('"');
    const std::string quoted =
        open == std::string::npos
            ? ""
            : finding.message.substr(open + 1, finding.message.find('"', open + 1) - open - 1);
    const bool is_place = finding.subject.kind == Subject::Kind::line ||
                          finding.subject.kind == Subject::Kind::offset;
    return Json::array(
        {finding.code->code, vfs::fold(file), is_place ? "" : to_string(finding.subject), quoted});
}

Result<Json> read_baseline(const std::string& file) {
    const Result<core::Bytes> bytes = vfs::read_whole(core::path_of(file));
    DIORAMA_TRY(bytes);
    const Json stored = Json::parse(core::decode_text(*bytes), nullptr, false);
    if (!stored.is_object() || !stored.contains("baseline_version") ||
        !stored.contains("findings") || !stored["findings"].is_array()) {
        return core::error("baseline-damaged", {file}, "it is no baseline",
                           "make one with --write-baseline");
    }
    if (stored["baseline_version"] != version) {
        return core::error("baseline-damaged", {file}, "it is from a newer Diorama");
    }
    return stored["findings"];
}

} // namespace

Result<> write_baseline(const std::string& file, std::span<const std::string> paths,
                        const Checked& checked) {
    if (platform::exists(core::path_of(file)) && !read_baseline(file)) {
        return core::caller_error("output-taken", file, "it is no baseline, and would be lost",
                                  "choose another name");
    }
    std::string text = fmt::format("{{\"baseline_version\": {}, \"findings\": [", version);
    for (const Finding& finding : checked.findings) {
        text += (&finding == checked.findings.data() ? "\n" : ",\n") +
                core::to_line(key_of(finding, paths));
    }
    return output::write_file({core::path_of(file)}, core::as_bytes(text + "\n]}\n"));
}

Result<> apply_baseline(const std::string& file, std::span<const std::string> paths,
                        Checked& checked) {
    const Result<Json> stored = read_baseline(file);
    DIORAMA_TRY(stored);
    std::multiset<Json> known{stored->begin(), stored->end()};
    const std::size_t count = std::erase_if(checked.findings, [&](const Finding& one) {
        return !known.extract(key_of(one, paths)).empty();
    });
    if (count > 0) {
        checked.notes.push_back(
            fmt::format("The baseline has {} of the findings, which are left out.", count));
    }
    return {};
}

} // namespace diorama::cli
