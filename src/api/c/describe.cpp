// What is in a file or a folder, and what a file lacks.
#include "api/c/requests.hpp"
#include "api/input.hpp"
#include "asset/extensions.hpp"
#include "inspect/assets.hpp"
#include "inspect/needs.hpp"
#include "inspect/reports.hpp"

using namespace diorama;
using namespace diorama::c_api;

namespace {

Json entry_of(const inspect::FoundFile& file, const char* kind) {
    return {{"name", core::to_utf8(file.name)},
            {"file", core::to_utf8(file.input)},
            {"member", file.member.empty() ? Json() : Json(core::to_utf8(file.member))},
            {"kind", kind}};
}

Json entry_of(const inspect::Need& need, const vfs::Conventions& conventions) {
    Json extensions = Json::array();
    for (const std::string_view extension : asset::extensions_of(need.kind, conventions)) {
        extensions.push_back(extension);
    }
    return {{"path", need.path},
            {"kind", to_string(need.kind)},
            {"extensions", extensions},
            {"from", need.from},
            {"optional", need.is_optional}};
}

} // namespace

diorama_error* diorama_describe(const diorama_input* input, char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        Result<Job> job = job_of(input);
        DIORAMA_TRY(job);
        Result<Description> description = describe_file(job->request, job->observer());
        DIORAMA_TRY(description);
        description->warnings = job->warnings;
        give_report(inspect::report_of(*description), report);
        return {};
    });
}

diorama_error* diorama_list(const diorama_input* input, char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        Result<Job> job = job_of(input);
        DIORAMA_TRY(job);
        std::string file;
        const Result<Files> files = api::mount_data(job->request.input, file);
        DIORAMA_TRY(files);
        const vfs::FileSystem& data = files->system();
        Json assets = Json::array();
        Result<> status;
        const auto on_file = [&](const inspect::FoundFile& found) {
            if (data.conventions().kind_of(found.location.path) == vfs::FileKind::texture) {
                assets.push_back(entry_of(found, "texture"));
            } else if (inspect::is_model(found, data)) {
                assets.push_back(entry_of(found, "model"));
            }
        };
        const auto on_error = [&](const inspect::FoundFile& found, const Diagnostic& error) {
            status = found.named ? error : status;
            job->warnings.push_back(error);
        };
        inspect::Walk{.data = data, .on_file = on_file, .on_error = on_error}.run({&file, 1});
        DIORAMA_TRY(status);
        give_report({{"assets", assets}, {"diagnostics", inspect::report_of(job->warnings)}},
                    report);
        return {};
    });
}

diorama_error* diorama_find_missing(const diorama_input* input, char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        const auto opened =
            job_of(input).and_then([](const Job& job) { return api::open_input(job.request); });
        DIORAMA_TRY(opened);
        const vfs::FileSystem& layers = (*opened)->loader.files();
        Json missing = Json::array();
        for (const inspect::Need& need : inspect::needs_of(std::move((*opened)->file), layers)) {
            if (!need.found) {
                missing.push_back(entry_of(need, layers.conventions()));
            }
        }
        give_report({{"missing", missing}}, report);
        return {};
    });
}
