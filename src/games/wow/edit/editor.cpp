#include "games/wow/edit/editor.hpp"

#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "diorama/building.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/build/lights.hpp"
#include "games/wow/build/sources.hpp"
#include "output/file.hpp"
#include "output/receipt.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace diorama::wow::edit {
namespace {

namespace fs = std::filesystem;

std::string without(std::string text, std::string_view ending) {
    return text.ends_with(ending) ? text.erase(text.size() - ending.size()) : text;
}

std::string stem_of(const fs::path& file) {
    return without(without(core::text_of(file.stem()), ".project"), "-lit");
}

/// Without the edits that show with no build.
Project shell_of(Project project) {
    project.lights.clear();
    project.doodads.clear();
    project.removed_doodads.clear();
    project.doodad_sets.clear();
    return project;
}

/// The editor chooses its buildings' names itself, so it replaces only what Diorama has written.
Result<> check_replaceable(const fs::path& root) {
    const Result<output::Receipt> receipt = output::Receipt::open(root);
    DIORAMA_TRY(receipt);
    if (const auto present = output::digest_of(root); present && !receipt->lists(root, *present)) {
        return core::caller_error("output-taken", core::text_of(root),
                                  "the build would overwrite this building, which it did not write",
                                  "move it away, or replace it with `diorama build -o`");
    }
    return {};
}

} // namespace

bool Editor::is_project(const fs::path& file) {
    const Result<core::Bytes> bytes = core::lower_case(core::text_of(file.extension())) == ".json"
                                          ? vfs::read_whole(file)
                                          : Diagnostic{};
    return bytes && wow::build::is_project(*bytes);
}

fs::path Editor::project_for(const InputRequest& input) {
    fs::path file = core::path_of(input.file);
    const auto beside = [&](const std::string& stem) {
        return (platform::exists(file) ? file.parent_path() : fs::path{}) /
               core::path_of(stem + ".project.json");
    };
    if (is_project(file)) {
        return file;
    }
    if (core::lower_case(input.member).ends_with(".wmo")) {
        return beside(std::string{core::stem_of(input.member)});
    }
    const fs::path source = beside(without(stem_of(file), "-edited"));
    return platform::exists(source) ? source : beside(stem_of(file));
}

Result<std::unique_ptr<Editor>> Editor::open(const Request& request) {
    const fs::path file = core::path_of(request.input.file);
    Request own = request;
    own.input.file = core::text_of(project_for(request.input));
    own.input.member.clear();
    Result<Project> project =
        Project{platform::exists(file) ? core::text_of(file.filename()) : request.input.file,
                request.input.member};
    Result<core::Bytes> text = core::Bytes{};
    if (platform::exists(core::path_of(own.input.file))) {
        text = vfs::read_whole(core::path_of(own.input.file));
        DIORAMA_TRY(text);
        project = wow::build::read_project(*text, own.input.file);
    }
    DIORAMA_TRY(project);
    return std::make_unique<Editor>(std::move(own), *std::move(project), *std::move(text));
}

Editor::Editor(Request request, Project project, core::Bytes text)
    : request_{std::move(request)}, project_{std::move(project)}, text_{std::move(text)},
      saved_{project_}, session_{std::make_unique<build::Session>()} {
    furnish();
    file_.add(core::path_of(file()));
    scratch_ = platform::temporary_folder() /
               core::path_of(fmt::format("diorama-view-{:08x}", std::random_device{}()));
    mesh_.add(core::path_of(file()).parent_path() / core::path_of(project_.mesh));
}

Editor::~Editor() {
    stopping_ = true;
    outcome_ = {};
    platform::remove_tree(scratch_);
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

void Editor::apply(const std::function<void(Edits&)>& change) {
    edit([&](Project& project) {
        Edits edits{project, *layout_};
        change(edits);
    });
}

void Editor::travel(std::vector<Project>& from, std::vector<Project>& to) {
    if (!from.empty()) {
        to.push_back(std::exchange(project_, std::move(from.back())));
        from.pop_back();
        mesh_has_changed_ |= project_.mesh != to.back().mesh || project_.member != to.back().member;
        if (write_project(shell_of(project_)) != write_project(shell_of(to.back()))) {
            due_ = std::max(due_, Job::preview);
        }
        furnish();
    }
}

void Editor::furnish() {
    lights_ = build::lights_with(layout_->lights, project_);
    doodads_ = build::doodads_with(layout_->doodads, project_);
}

bool Editor::is_baked(const LightSource& light) const {
    return std::ranges::find(baked_, light) != baked_.end();
}

bool Editor::unsaved() const {
    return write_project(project_) != write_project(saved_);
}

Result<> Editor::take_in_file() {
    if (!platform::exists(core::path_of(file()))) {
        return {};
    }
    Result<core::Bytes> text = vfs::read_whole(core::path_of(file()));
    DIORAMA_TRY(text);
    if (*text == text_ && !text_.empty()) {
        return {};
    }
    const auto merged = wow::build::merge_project(*text, file(), saved_, project_);
    DIORAMA_TRY(merged);
    text_ = *std::move(text);
    saved_ = *wow::build::read_project(text_, file());
    edit([&](Project& project) { project = merged->contents; });
    mesh_.add(core::path_of(file()).parent_path() / core::path_of(project_.mesh));
    if (!merged->conflicts.empty()) {
        return core::error("edit-overrules", {file()},
                           fmt::format("both the file and this window have changed {}; the file's "
                                       "values were taken",
                                       fmt::join(merged->conflicts, ", ")),
                           "undo to go back to this window's, or save to keep the file's");
    }
    return {};
}

Result<> Editor::save() {
    DIORAMA_TRY(take_in_file());
    core::Bytes text = write_project(project_);
    if (!text_.empty()) {
        auto merged = wow::build::merge_project(text_, file(), saved_, project_);
        DIORAMA_TRY(merged);
        text = std::move(merged->bytes);
    }
    DIORAMA_TRY(output::write_file({core::path_of(file())}, text));
    text_ = std::move(text);
    saved_ = project_;
    return {};
}

void Editor::build(bool bake) {
    due_ = std::max(due_, bake ? Job::bake : Job::build);
}

void Editor::stop_bake() {
    stopping_ = running_ == Job::bake;
    due_ = std::min(due_, Job::build);
}

Result<> Editor::look_at_files() {
    if (mesh_.look()) {
        mesh_has_changed_ = true;
        due_ = std::max(due_, Job::preview);
    }
    return file_.look() ? take_in_file() : Result<>{};
}

std::string Editor::activity() const {
    const Job job = running_ == Job::none ? due_ : running_;
    return job == Job::bake      ? fmt::format("Baking: {}%", percent_.load())
           : job == Job::build   ? "Building"
           : job == Job::preview ? "Finding rooms"
                                 : "";
}

Editor::Outcome Editor::run(const Project& project, const fs::path& root,
                            const std::optional<BakeLighting>& baking) {
    const fs::path lit =
        root.parent_path() / core::path_of(core::text_of(root.stem()) + "-lit.wmo");
    for (const fs::path& building : {root, baking ? lit : root}) {
        if (const Result<> replaceable = check_replaceable(building); !replaceable) {
            return {replaceable.error()};
        }
    }
    Outcome outcome{core::text_of(root)};
    const Observer observer{[&](const Diagnostic& warning) { outcome.warnings.push_back(warning); },
                            [this](std::size_t done, std::size_t total) {
                                percent_ = static_cast<int>(100 * done / total);
                            },
                            [this] { return stopping_.load(); }};
    const Result<build::BuiltProject> built =
        build::build_files(request_, root, {}, observer, &project, session_.get());
    if (!built) {
        return {built.error()};
    }
    outcome.layout = built->layout;
    const bool is_painted = std::ranges::any_of(
        built->layout->groups, [](const Layout::Group& group) { return !group.numbers.empty(); });
    outcome.baked = is_painted ? built->layout->lights : outcome.baked;
    if (baking) {
        Request plain = request_;
        plain.input.file = core::text_of(root);
        if (const Result<Baked> baked = bake_building(plain, lit, {.light = *baking}, observer)) {
            outcome.root = core::text_of(lit);
            outcome.baked = build::lights_with(built->layout->lights, project);
        } else if (!stopping_) {
            outcome.root = baked.error();
        }
    }
    return outcome;
}

void Editor::start() {
    running_ = std::exchange(due_, Job::none);
    percent_ = 0;
    stopping_ = false;
    // What is written for good has its pictures read again, since they are not watched.
    if (std::exchange(mesh_has_changed_, false) || running_ != Job::preview) {
        session_->model.reset();
        session_->cache.textures.clear();
    }
    fs::path folder = core::path_of(file()).parent_path();
    std::string stem = stem_of(core::path_of(file()));
    if (const std::string source = core::lower_case(project_.mesh);
        source == core::lower_case(stem + ".wmo") ||
        source == core::lower_case(stem + "-lit.wmo")) {
        stem += "-edited";
    }
    if (running_ == Job::preview) {
        platform::remove_tree(scratch_ / core::path_of(std::to_string(previews_ - 1)));
        folder = scratch_ / core::path_of(std::to_string(previews_ + 1));
    }
    outcome_ = std::async(std::launch::async, &Editor::run, this,
                          running_ == Job::preview ? shell_of(project_) : project_,
                          folder / core::path_of(stem + ".wmo"),
                          running_ == Job::bake ? std::optional{lighting} : std::nullopt);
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
        baked_ = std::move(outcome.baked);
        furnish();
    }
    return std::move(outcome.root);
}

} // namespace diorama::wow::edit
