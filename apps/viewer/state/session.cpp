// Opening, reloading and checking a session's file.
#include "viewer/state/session.hpp"

#include "api/offers.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "games/wow/play/building.hpp"
#include "platform/disk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::viewer {

namespace fs = std::filesystem;

namespace {

/// Whether a path could not be opened only because it holds a choice of files.
bool is_for_browsing(const std::string& path, const Diagnostic& error) {
    return error.code == "archive-many-models" || error.code == "archive-no-model" ||
           platform::is_folder(core::path_of(path));
}

} // namespace

Session::Session(Request wanted, fs::path settings)
    : request{std::move(wanted)}, browser{std::move(settings)} {
    note(browser.load());
}

std::vector<std::string> Session::layers() const {
    std::vector<std::string> all = browser.reachable();
    all.insert(all.end(), request.input.data.begin(), request.input.data.end());
    if (editor_tools_) {
        // A preview lies elsewhere than the doodads beside its project.
        all.push_back(core::text_of(
            platform::absolute(core::path_of(editor_tools_->editor->file())).parent_path()));
    }
    return all;
}

void Session::list_files() {
    std::vector<std::string> others = request.input.data;
    const fs::path file =
        core::path_of(editor_tools_ ? editor_tools_->editor->file() : request.input.file);
    if (platform::is_file(file)) {
        const fs::path folder = platform::absolute(file).parent_path();
        others.push_back(core::text_of(!request.input.member.empty() ? file
                                       : folder.filename() == "maps" ? folder.parent_path()
                                                                     : folder));
    }
    browser.list(others, request.input);
    const bool has_game = document_ && document_->installed_game;
    offers = api::installations_to_offer({""}, has_game ? document_->request.input.data : layers());
}

std::optional<Installation> Session::installed_game_for(const InputRequest& input) const {
    // An archive's own name does not tell whose model it holds.
    const Result<std::string> within = Files{input.limits}.open(input.file, input.member);
    const std::string& name = within ? *within : input.member.empty() ? input.file : input.member;
    for (Installation& one : api::installations_to_offer({name}, layers())) {
        if (!declined_games_.contains(one.game)) {
            return std::move(one);
        }
    }
    return std::nullopt;
}

Result<std::unique_ptr<OpenFile>> Session::load(const Request& wanted, bool for_editor) {
    Request layered = wanted;
    layered.input.data = layers();
    if (for_editor) {
        // The editor puts the doodads there itself.
        layered.play.variants[std::string{wow::doodad_set_variant.name}] = "none";
    }
    const std::optional<Installation> game = installed_game_for(wanted.input);
    if (!game) {
        return OpenFile::open(layered, *watch_);
    }
    Request with_game = layered;
    with_game.input.data.insert(with_game.input.data.begin(), core::text_of(game->folder));
    Result<std::unique_ptr<OpenFile>> document = OpenFile::open(with_game, *watch_);
    if (document) {
        (*document)->installed_game = game;
        return document;
    }
    // A damaged installation must not cost the model.
    Result<std::unique_ptr<OpenFile>> alone = OpenFile::open(layered, *watch_);
    if (alone) {
        (*alone)->warnings.emplace_back(document.error()).severity = Severity::warning;
    }
    return alone;
}

void Session::adopt(std::unique_ptr<OpenFile> document, bool keep_view) {
    keep_view = keep_view && timeline_;
    const Time time = keep_view ? timeline_->time() : request.play.time.value_or(Time{});
    const preview::Shot old = keep_view ? document_->plan : preview::Shot{};
    overlays_.reset();
    parts_.reset();
    timeline_.reset();
    findings_.reset();
    frame_ = {};
    if (editor_tools_) {
        editor_tools_->things.leave_stage();
    }
    document_ = std::move(document);
    error.reset();
    ++loads_;
    if (!document_->preview) {
        return;
    }
    preview::Preview& preview = *document_->preview;
    preview::Shot& plan = document_->plan;
    if (plan.setup.sequence) {
        // By its name it is found again when others are added, unless that is not its own alone.
        const std::string& name = preview.model().sequences[*plan.setup.sequence].name;
        const bool own = std::ranges::count(preview.model().sequences, name, &Sequence::name) == 1;
        request.play.sequence = own ? name : std::to_string(*plan.setup.sequence);
    }
    timeline_.emplace(preview, plan, controls).seek(time);
    overlays_.emplace(*document_, parts_.emplace(*document_, choices));
    navigator.yard = core::map_units_in_yard / preview.model().map_units;
    if (keep_view) {
        plan.follows_director = old.follows_director;
        plan.own_camera.reset();
        if (old.own_camera) {
            look_through(old.own_camera);
        }
        return;
    }
    navigator.take(plan.camera);
    controls.playing = !request.play.time;
    // These were for the first sight of it alone.
    request.play.time.reset();
    request.picture.eye = request.picture.target = std::nullopt;
    request.picture.camera.reset();
    request.picture.fov_degrees.reset();
}

void Session::open(const std::string& file, const std::string& member) {
    Request wanted = request;
    wanted.input.file = file;
    wanted.input.member = member;
    if (loads_ > 0) {
        wanted.play = {.fps = request.play.fps,
                       .team = request.play.team,
                       .effects = request.play.effects,
                       .stage = request.play.stage,
                       .ground = request.play.ground};
    }
    const std::shared_ptr<vfs::Watch> old_watch =
        std::exchange(watch_, std::make_shared<vfs::Watch>());
    const bool is_project = wow::edit::Editor::is_project(core::path_of(file));
    Result<std::unique_ptr<OpenFile>> document = is_project ? nullptr : load(wanted, false);
    if (!document) {
        // With nothing else to show, it is opened as soon as it is mended.
        watch_ = document_ ? old_watch : watch_;
        if (member.empty() && is_for_browsing(file, document.error())) {
            visit(file);
            return;
        }
        request = document_ ? request : wanted;
        error = document.error();
        list_files();
        return;
    }
    request = wanted;
    choices = {};
    entity.clear();
    frozen_.reset();
    navigator.mode = Navigator::Mode::orbit;
    adopt(is_project ? std::make_unique<OpenFile>() : *std::move(document), false);
    editor_tools_.reset();
    if (is_project) {
        edit();
    }
    list_files();
}

void Session::visit(const std::string& path) {
    browser.visit(core::path_of(path));
    if (!document_ && request.input.file == path) {
        request.input.file.clear(); // It came from the command line.
    }
    error.reset();
    reload();
    list_files();
}

void Session::edit() {
    Request layered = request;
    layered.input.data = layers();
    Result<std::unique_ptr<wow::edit::Editor>> editor = wow::edit::Editor::open(layered);
    if (note(editor)) {
        // The mesh is seen along other axes than its building.
        adopt(std::make_unique<OpenFile>(), false);
        editor_tools_ = std::make_unique<EditorTools>(*std::move(editor));
    }
}

void Session::show_building(const std::string& root) {
    request.input.file = root;
    request.input.member.clear();
    const std::shared_ptr<vfs::Watch> old_watch =
        std::exchange(watch_, std::make_shared<vfs::Watch>());
    if (Result<std::unique_ptr<OpenFile>> document = load(request, editor_tools_ != nullptr)) {
        adopt(*std::move(document), true);
    } else {
        watch_ = old_watch;
        error = document.error();
    }
}

void Session::reload() {
    if (request.input.file.empty() || (editor_tools_ && !timeline_)) {
        return;
    }
    Result<std::unique_ptr<OpenFile>> document = load(request, editor_tools_ != nullptr);
    if (!document && document.error().code == "no-such-sequence") {
        Request any = request;
        any.play.sequence.clear();
        document = load(any, false);
    }
    const std::optional<Diagnostic> damage =
        document && document_ ? (*document)->damage_since(*document_) : std::nullopt;
    if (!document || damage) {
        error = damage ? *damage : document.error();
        return;
    }
    adopt(*std::move(document), true);
}

void Session::restore(const std::string& save) {
    Request wanted = request;
    wanted.play.restore = save;
    wanted.play.difficulty.reset();
    Result<std::unique_ptr<OpenFile>> document = load(wanted, false);
    if (note(document)) {
        request = wanted;
        adopt(*std::move(document), true);
        timeline_->seek({});
    }
}

void Session::set_mounted(const std::string& path, bool mounted) {
    if (const Result<> changed =
            mounted ? browser.mount(core::path_of(path)) : browser.unmount(path);
        note(changed)) {
        error.reset();
        reload();
    }
    list_files();
}

void Session::decline(const std::string& game) {
    declined_games_.insert(game);
    reload();
    list_files();
}

void Session::look_at_files() {
    if (editor_tools_) {
        note(editor_tools_->editor->look_at_files());
    } else if (watch_->look()) {
        reload();
    }
}

bool Session::poll() {
    const std::optional<Result<std::string>> built =
        editor_tools_ ? editor_tools_->editor->poll() : std::nullopt;
    if (built) {
        editor_tools_->take_layout();
        if (note(*built)) {
            // A conflict with the project's file is still to be read after the rebuild that it
            // caused.
            const std::optional<Diagnostic> earlier = error;
            show_building(**built);
            error = !error && earlier && earlier->code == "edit-overrules" ? earlier : error;
        }
    }
    return built.has_value();
}

void Session::play(const std::string& sequence) {
    const Camera before = camera();
    const bool was_portrait = document_->plan.own_camera.has_value();
    document_->request.picture = request.picture;
    if (note(document_->plan_for(sequence))) {
        request.play.sequence = sequence;
    }
    // Back from a portrait, the camera that was there before is of more use than a close-up.
    if (!was_portrait) {
        navigator.take(before);
    }
    timeline_.emplace(*document_->preview, document_->plan, controls);
}

void Session::advance(Time elapsed, std::vector<float>& samples) {
    const bool framed =
        navigator.mode == Navigator::Mode::orbit && !document_->plan.follows_director;
    const Listener listener = preview::listener_at(camera(), framed);
    Timeline::Sounds sounds = timeline_->advance(elapsed);
    if (sounds.cut_off) {
        mixer_.reset();
    }
    if (!mixer_ && !sounds.cues.empty()) {
        if (Result<Mixer> made = Mixer::create(request.input.limits)) {
            mixer_.emplace(*std::move(made));
            heard_ = {};
        }
    }
    if (!mixer_) {
        return;
    }
    for (SoundCue& cue : sounds.cues) {
        cue.time += heard_;
        mixer_->play(cue);
    }
    mixer_->set_listener(listener);
    mixer_->mix_until(heard_ += elapsed, samples);
}

const Checked& Session::findings() {
    if (findings_) {
        return *findings_;
    }
    // A member is sought in its archive, so that the rest of that is not checked.
    Request alone = document_->request;
    alone.input.mounted = nullptr;
    Files files = document_->files;
    const Result<std::string> path = files.open(alone.input.file, alone.input.member);
    alone.input.mounted = &files;
    const bool is_loose = document_->description.file == core::to_utf8(alone.input.file);
    const Result<Checked> checked = path.and_then([&](const std::string& found) {
        return check_files(alone.input, {{is_loose ? alone.input.file : found}});
    });
    note(checked);
    return findings_.emplace(checked ? *checked : Checked{});
}

void Session::go_to(const Finding& finding) {
    if (!timeline_) {
        return;
    }
    const Subject& subject = finding.subject;
    choices.selected = parts_->key_of(subject);
    if (subject.kind == Subject::Kind::sequence &&
        subject.index < document_->preview->model().sequences.size()) {
        play(std::to_string(subject.index));
    }
    shown.groups = shown.groups || subject.kind == Subject::Kind::group;
    shown.portals = shown.portals || subject.kind == Subject::Kind::portal;
}

} // namespace diorama::viewer
