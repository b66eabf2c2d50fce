#include "tools/view/editor.hpp"

#include "core/text.hpp"
#include "output/file.hpp"
#include "tools/bake.hpp"
#include "vfs/disk.hpp"

#include <fmt/core.h>

#include <random>

namespace diorama::view {
namespace {

namespace fs = std::filesystem;

Result<core::Bytes> bytes_of(const fs::path& path) {
    const Result<vfs::DiskFile> file = vfs::DiskFile::open(path, path.string());
    return file ? file->read(0, std::min<std::uint64_t>(file->size(), Limits{}.file_bytes))
                : file.error();
}

std::string without(std::string text, std::string_view ending) {
    return text.ends_with(ending) ? text.erase(text.size() - ending.size()) : text;
}

std::string stem_of(const fs::path& file) {
    return without(without(file.stem().string(), ".project"), "-lit");
}

} // namespace

bool Editor::is_project(const fs::path& file) {
    const Result<core::Bytes> bytes =
        core::lower_case(file.extension().string()) == ".json" ? bytes_of(file) : Diagnostic{};
    return bytes && wow::build::is_project(*bytes);
}

fs::path Editor::project_for(const fs::path& file) {
    return is_project(file) ? file : file.parent_path() / (stem_of(file) + ".project.json");
}

Result<std::unique_ptr<Editor>> Editor::open(const tools::Request& request) {
    tools::Request own = request;
    own.input.file = project_for(request.input.file).string();
    own.input.member.clear();
    Result<Project> project =
        Project{fs::path{request.input.file}.filename().string(), request.input.member};
    if (std::error_code absent; fs::exists(own.input.file, absent)) {
        const Result<core::Bytes> bytes = bytes_of(own.input.file);
        project = bytes ? wow::build::read_project(*bytes, own.input.file) : bytes.error();
    }
    if (!project) {
        return project.error();
    }
    return std::make_unique<Editor>(std::move(own), *std::move(project));
}

Editor::Editor(tools::Request request, Project project)
    : request_{std::move(request)}, project_{std::move(project)}, saved_{write_project(project_)} {
    std::error_code absent;
    scratch_ = fs::temp_directory_path(absent) /
               fmt::format("diorama-view-{:08x}", std::random_device{}());
    mesh_.add(fs::path{file()}.parent_path() / project_.mesh);
}

Editor::~Editor() {
    outcome_ = {};
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
}

void Editor::edit(const std::function<void(Project&)>& change) {
    Project changed = project_;
    change(changed);
    if (write_project(changed) != write_project(project_)) {
        future_.clear();
        future_.push_back(std::move(changed));
        redo();
    }
}

void Editor::travel(std::vector<Project>& from, std::vector<Project>& to) {
    if (!from.empty()) {
        to.push_back(std::exchange(project_, std::move(from.back())));
        from.pop_back();
        due_ = std::max(due_, Job::preview);
    }
}

bool Editor::unsaved() const {
    return write_project(project_) != saved_;
}

Result<> Editor::save() {
    const core::Bytes bytes = write_project(project_);
    Result<> written = output::write_file(file(), bytes);
    saved_ = written ? bytes : saved_;
    return written;
}

void Editor::build(bool bake) {
    due_ = std::max(due_, bake ? Job::bake : Job::build);
}

void Editor::look_at_mesh() {
    due_ = std::max(due_, mesh_.look() ? Job::preview : Job::none);
}

std::string Editor::activity() const {
    const Job job = running_ == Job::none ? due_ : running_;
    return job == Job::bake      ? fmt::format("Baking: {}%", percent_.load())
           : job == Job::build   ? "Building"
           : job == Job::preview ? "Finding rooms"
                                 : "";
}

Editor::Outcome Editor::run(const Project& project, const fs::path& root,
                            std::optional<bool> lit_by_day) {
    Outcome outcome{root.string()};
    const tools::Observer observer{
        [&](const Diagnostic& warning) { outcome.warnings.push_back(warning); },
        [this](std::size_t done, std::size_t total) {
            percent_ = static_cast<int>(100 * done / total);
        }};
    const Result<tools::Built> built = tools::build(
        {request_.input, root.string(), {}, request_.play.stage.threads, &project}, observer);
    if (!built) {
        return {built.error()};
    }
    outcome.layout = built->layout;
    if (lit_by_day) {
        tools::Request plain = request_;
        plain.input.file = root.string();
        const fs::path lit = root.parent_path() / (root.stem().string() + "-lit.wmo");
        const Result<tools::Baked> baked =
            tools::bake(plain, {.light = {.daylight = *lit_by_day}}, lit, observer);
        outcome.root = baked ? Result<std::string>{lit.string()} : baked.error();
    }
    return outcome;
}

void Editor::start() {
    running_ = std::exchange(due_, Job::none);
    percent_ = 0;
    fs::path folder = fs::path{file()}.parent_path();
    if (running_ == Job::preview) {
        std::error_code ignored;
        fs::remove_all(scratch_ / std::to_string(previews_ - 1), ignored);
        folder = scratch_ / std::to_string(previews_ + 1);
    }
    outcome_ = std::async(std::launch::async, &Editor::run, this, project_,
                          folder / (stem_of(file()) + ".wmo"),
                          running_ == Job::bake ? std::optional{daylight} : std::nullopt);
}

std::optional<Result<std::string>> Editor::poll() {
    if (running_ == Job::none && due_ != Job::none) {
        start();
    }
    if (running_ == Job::none ||
        outcome_.wait_for(std::chrono::seconds{0}) != std::future_status::ready) {
        return std::nullopt;
    }
    Outcome outcome = outcome_.get();
    previews_ += std::exchange(running_, Job::none) == Job::preview && outcome.root ? 1 : 0;
    if (outcome.layout) {
        layout_ = std::move(outcome.layout);
        warnings_ = std::move(outcome.warnings);
    }
    return std::move(outcome.root);
}

} // namespace diorama::view
