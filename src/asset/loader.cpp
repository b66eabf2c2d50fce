#include "asset/loader.hpp"

#include "asset/document.hpp"
#include "asset/extensions.hpp"
#include "asset/texture_file.hpp"
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "frame/textures.hpp"
#include "image/rendering_mark.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"
#include "vfs/search.hpp"

#include <fmt/format.h>

namespace diorama::asset {
namespace {

using Loaded = Result<std::shared_ptr<const Asset>>;

/// Whether a file is a picture that the renderer made, and was found under another extension or is
/// named as a batch names its outputs.
bool is_thumbnail(const vfs::Location& found, std::string_view asked, const Limits& limits) {
    const bool has_two_extensions = !vfs::extension_of(core::without_extension(found.path)).empty();
    if (!core::is_among(core::lower_case(vfs::extension_of(found.path)), ".png .jpg") ||
        (core::equal_ignoring_case(vfs::extension_of(asked), vfs::extension_of(found.path)) &&
         !has_two_extensions)) {
        return false;
    }
    const Result<core::Bytes> bytes = found.layer->read(found.path, limits);
    return bytes && image::is_rendering(*bytes);
}

/// The key under which the answer to one request is kept, found or not.
std::string request_key(Loader::Kind kind, std::string_view path, const vfs::Location* from) {
    return fmt::format("{} request\n{}\n{}", to_string(kind), path, from ? from->name() : "");
}

std::string sought_in(const vfs::FileSystem& files) {
    const std::vector<std::string> layers = files.layer_names();
    return layers.empty() ? "nothing is mounted"
                          : fmt::format("sought in {}", fmt::join(layers, ", "));
}

Result<std::shared_ptr<const Texture>> read_texture(const vfs::FileSystem& files,
                                                    const vfs::Location& location,
                                                    std::vector<Diagnostic>& warnings) {
    const Result<vfs::File> file = files.read(location);
    DIORAMA_TRY(file);
    Result<std::vector<Image>> levels =
        image::decode_levels(file->bytes, file->name, decode_options(files, location, warnings));
    DIORAMA_TRY(levels);
    return frame::make_texture(file->name, *std::move(levels));
}

} // namespace

bool lacks_dependency(const Diagnostic& diagnostic) {
    return diagnostic.code.ends_with("-missing") || diagnostic.code.ends_with("-unreadable") ||
           diagnostic.code == "loose-match" || diagnostic.code == "building-unfinished";
}

Loader::Loader(vfs::FileSystem files, const Games& games, const StageOptions& options)
    : files_{std::move(files)}, games_{games}, options_{options}, workers_{options.threads},
      warnings_{files_.limits().warnings} {}

Result<const Format*> Loader::format_of(const vfs::File& file) const {
    if (const Format* format = games_.format_of(file.bytes)) {
        return format;
    }
    const core::Position start{.file = file.name, .offset = 0};
    if (file.bytes.empty()) {
        return core::error("unknown-format", start, "the file is empty");
    }
    core::Bytes first = {file.bytes.begin(),
                         file.bytes.begin() + std::min<std::ptrdiff_t>(4, std::ssize(file.bytes))};
    first.resize(4, ' ');
    return core::error("unknown-format", start,
                       fmt::format("no format that Diorama reads starts with \"{}\"",
                                   core::to_string(core::tag(core::as_text(first)))));
}

std::optional<vfs::Location> Loader::find(Kind kind, std::string_view path,
                                          const vfs::Location* from) {
    const auto is_wanted = [&](const vfs::Location& candidate) {
        return kind != Kind::texture || !is_thumbnail(candidate, path, limits());
    };
    std::optional<vfs::Location> found =
        files_.find({path, extensions_of(kind, files_.conventions()), from, is_wanted});
    if (found && from != nullptr && found->rule == MatchRule::trailing_path) {
        warn_loose_match(kind, path, *found, *from);
    }
    return found;
}

void Loader::warn_loose_match(Kind kind, std::string_view path, const vfs::Location& used,
                              const vfs::Location& from) {
    const std::string shown = files_.code_page().to_utf8(path);
    const std::string advice = core::is_ascii(path) ? vfs::advice_for(path, &from, files_) : "";
    warnings_.add_once(
        fmt::format("{}\n{}", vfs::fold(shown), used.name()),
        core::warning(
            "loose-match", {from.name()},
            fmt::format("the {} \"{}\" is not at that path, so {} is used in its place",
                        kind == Kind::other ? "file" : to_string(kind), shown,
                        core::to_utf8(used.name())),
            !advice.empty()
                ? advice
                : "if that is the right file, move it to that path or correct the path; if "
                  "not, pass the folder that has the right one as --data"));
}

std::optional<vfs::Location> Loader::require(Kind kind, std::string_view path,
                                             const vfs::Location* from) {
    std::optional<vfs::Location> location = find(kind, path, from);
    if (!location) {
        const std::string asker = from ? from->name() : "";
        const std::string shown = files_.code_page().to_utf8(path);
        warnings_.add_once(vfs::fold(shown),
                           core::warning(fmt::format("{}-missing", to_string(kind)), {asker},
                                         fmt::format("the {} \"{}\" was not found ({})",
                                                     to_string(kind), shown, sought_in(files_)),
                                         vfs::advice_for(path, from, files_)));
    }
    return location;
}

Result<std::unique_ptr<Document>> Loader::open(vfs::File file) {
    const Result<const Format*> format = format_of(file);
    DIORAMA_TRY(format);
    return (*format)->open(std::move(file), *this);
}

Result<std::unique_ptr<Document>> Loader::open(const vfs::Location& location) {
    return files_.read(location).and_then([this](vfs::File file) { return open(std::move(file)); });
}

Result<std::unique_ptr<Document>> Loader::open(std::string_view path) {
    return locate(path).and_then([this](const vfs::Location& location) { return open(location); });
}

Loaded Loader::asset(Document& document) {
    return *cached<Loaded>(document.file().name,
                           [&] { return std::make_shared<Loaded>(document.load()); });
}

Loaded Loader::asset(const vfs::Location& location) {
    return *cached<Loaded>(location.name(), [&] {
        const auto document = open(location);
        return std::make_shared<Loaded>(document ? (*document)->load() : document.error());
    });
}

Result<vfs::Location> Loader::locate(std::string_view path) {
    const std::optional<vfs::Location> location = find(Kind::model, path, nullptr);
    if (!location) {
        return core::error("file-missing", {path},
                           fmt::format("no such file ({})", sought_in(files_)));
    }
    return *location;
}

Loaded Loader::asset(std::string_view path) {
    return locate(path).and_then([this](const vfs::Location& location) { return asset(location); });
}

Result<std::shared_ptr<const Texture>> Loader::named_texture(std::string_view file) {
    // A copy, so that the texture's folder is not searched for other files from now on.
    vfs::FileSystem files = files_;
    const Result<vfs::Location> location = files.locate(file);
    DIORAMA_TRY(location);
    using Read = Result<std::shared_ptr<const Texture>>;
    return *cached<Read>(location->name(), [&] {
        std::vector<Diagnostic> warnings;
        auto read = std::make_shared<Read>(read_texture(files, *location, warnings));
        std::ranges::for_each(warnings, [this](const Diagnostic& one) { warnings_.add(one); });
        return read;
    });
}

std::shared_ptr<const Asset> Loader::child(std::string_view path, const vfs::Location* from) {
    return cached<Asset>(
        request_key(Kind::model, path, from), [&]() -> std::shared_ptr<const Asset> {
            const std::optional<vfs::Location> location = require(Kind::model, path, from);
            if (!location) {
                return nullptr;
            }
            const Result<std::shared_ptr<const Asset>> loaded = asset(*location);
            if (!loaded) {
                warn_unreadable(Kind::model, loaded.error());
                return nullptr;
            }
            return *loaded;
        });
}

void Loader::warn_unreadable(Kind kind, Diagnostic error) {
    error.code = fmt::format("{}-unreadable", to_string(kind));
    warnings_.add(core::as_warning(std::move(error)));
}

std::optional<vfs::File> Loader::read(Kind kind, std::string_view path, const vfs::Location* from) {
    const std::optional<vfs::Location> location = require(kind, path, from);
    if (!location) {
        return std::nullopt;
    }
    Result<vfs::File> file = files_.read(*location);
    if (!file) {
        warn_unreadable(kind, file.error());
        return std::nullopt;
    }
    return *std::move(file);
}

std::shared_ptr<const Sound> Loader::sound(std::string_view path, const vfs::Location* from) {
    return cached<Sound>(request_key(Kind::sound, path, from), [&] {
        std::optional<vfs::File> file = read(Kind::sound, path, from);
        return file ? std::make_shared<Sound>(Sound{file->name, std::move(file->bytes)}) : nullptr;
    });
}

std::vector<std::shared_ptr<const Texture>> Loader::textures(std::span<const std::string> paths,
                                                             const vfs::Location* from) {
    struct Job {
        CacheKey key;
        vfs::Location location;
        Result<std::shared_ptr<const Texture>> texture = nullptr;
        std::vector<Diagnostic> warnings;
    };
    std::vector<Job> jobs;
    std::vector<CacheKey> keys;
    for (const std::string& path : paths) {
        const auto location = path.empty() ? std::nullopt : require(Kind::texture, path, from);
        keys.emplace_back(typeid(std::shared_ptr<Texture>), location ? location->name() : "");
        if (cache_.emplace(keys.back(), nullptr).second && location) {
            jobs.push_back({keys.back(), *location});
        }
    }

    workers_.for_each(jobs.size(), 1, [&](std::size_t i) {
        jobs[i].texture = read_texture(files_, jobs[i].location, jobs[i].warnings);
    });
    for (const Job& job : jobs) {
        for (const Diagnostic& warning : job.warnings) {
            warnings_.add(warning);
        }
        if (job.texture) {
            cache_[job.key] = *job.texture;
        } else {
            warn_unreadable(Kind::texture, job.texture.error());
        }
    }

    std::vector<std::shared_ptr<const Texture>> found;
    found.reserve(keys.size());
    for (const CacheKey& key : keys) {
        found.push_back(std::static_pointer_cast<const Texture>(cache_[key]));
    }
    return found;
}

std::shared_ptr<const Texture> Loader::texture(std::string path, const vfs::Location* from) {
    return cached<Texture>(request_key(Kind::texture, path, from),
                           [&] { return textures({&path, 1}, from).front(); });
}

std::unique_ptr<Loader> Loader::fork() const {
    return std::make_unique<Loader>(files_, games_, options_);
}

void Loader::forget_unused() {
    // What is freed may have been the last other holder of something else.
    while (std::erase_if(cache_, [](const auto& entry) { return entry.second.use_count() == 1; }) >
           0) {
    }
}

Result<> Loader::change_map(const std::filesystem::path& map) {
    DIORAMA_TRY(files_.set_map(map));
    cache_.clear();
    kept_.clear();
    warnings_.start_scope();
    return {};
}

} // namespace diorama::asset
