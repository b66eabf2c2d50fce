#include "tools/batch/jobs.hpp"

#include "api/formats.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "tools/walk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::tools {
namespace {

namespace fs = std::filesystem;

/// FNV-1a, with an end mark after each piece.
struct Hash {
    std::uint64_t value = 0xCBF29CE484222325;

    Hash& add(std::string_view text) {
        for (const char c : text) {
            value = (value ^ static_cast<std::uint8_t>(c)) * 0x100000001B3;
        }
        value = (value ^ 0x100) * 0x100000001B3;
        return *this;
    }

    template <class T>
        requires std::is_arithmetic_v<T>
    Hash& add(T number) {
        return add(fmt::format("{}", number));
    }

    Hash& add(Time time) { return add(time.count()); }
    Hash& add(Vec3 point) { return add(point.x).add(point.y).add(point.z); }

    template <class T>
    Hash& add(const std::optional<T>& maybe) {
        return maybe ? add(*maybe) : add("none");
    }

    void add_all(const auto&... values) { (add(values), ...); }

    /// Its size and when it was changed.
    Hash& add_file(const std::string& path) {
        std::error_code absent;
        return add(path)
            .add(fs::file_size(path, absent))
            .add(fs::last_write_time(path, absent).time_since_epoch().count());
    }
};

/// Of all that can change an output.
std::uint64_t hash_of(const Request& request, const BatchOptions& options) {
    const auto& [input, play, picture] = request;
    Hash hash;
    hash.add_all(DIORAMA_VERSION, options.format, options.each_sequence, input.hd, input.strict);
    for (const std::string& layer : input.data) {
        hash.add_file(layer);
    }
    hash.add_file(input.list_file).add_file(play.ground.kind);
    for (const core::NamedLimit& limit : core::named_limits()) {
        hash.add(input.limits.*limit.field);
    }
    hash.add_all(play.sequence, play.time, play.duration, play.fps, play.team, play.doodad_set,
                 play.actor, play.difficulty, play.effects, play.copies, play.stage.seed,
                 play.stage.particle_rate, play.stage.stand_ins, play.stage.decal_sounds,
                 play.ground.size, play.ground.relief, play.ground.water);
    hash.add_all(picture.width, picture.height, picture.samples, picture.background.r,
                 picture.background.g, picture.background.b, picture.background.a, picture.eye,
                 picture.target, picture.fov_degrees, picture.camera, picture.turntable,
                 picture.lighting, picture.lightmaps, static_cast<int>(picture.culling));
    return hash.value;
}

/// A file that is named like a model counts even when it is broken, so that the user hears of it.
bool is_asset(const Walked& file, const vfs::FileSystem& data) {
    const Looks looks = looks_of(file.location.path);
    if (file.named || looks != Looks::other) {
        return file.named || looks == Looks::model;
    }
    const Result<vfs::File> read = data.read(file.location);
    return read && std::ranges::any_of(api::formats(), [&](const stage::Format* format) {
               return format->sniff(read->bytes) && format->plays(read->bytes);
           });
}

Result<std::vector<std::string>> paths_of(const BatchOptions& options,
                                          const vfs::FileSystem& data) {
    std::vector<std::string> paths = options.paths;
    if (!options.list.empty()) {
        const Result<vfs::Location> location = vfs::FileSystem{data.limits()}.locate(options.list);
        const Result<vfs::File> list = location ? data.read(*location) : location.error();
        if (!list) {
            return list.error();
        }
        const std::string text = core::decode_text(list->bytes);
        for (const std::string_view line : core::split(text, "\n")) {
            paths.emplace_back(line);
        }
    }
    return paths;
}

} // namespace

std::string safe_name(std::string_view name) {
    constexpr std::size_t longest = 180;
    std::string safe = core::to_utf8(name);
    std::ranges::replace_if(
        safe,
        [](unsigned char c) {
            return c < ' ' || std::string_view{"/\\:*?\"<>|\x7F"}.find(static_cast<char>(c)) !=
                                  std::string_view::npos;
        },
        '_');
    if (safe.size() > longest) {
        // Not in the middle of a character.
        std::size_t end = longest;
        while ((safe[end] & 0xC0) == 0x80) {
            --end;
        }
        safe.resize(end);
    }
    return safe.empty() || safe.starts_with('.') ? '_' + safe : safe;
}

std::string Jobs::stamp(const Job& job, std::span<const std::string> read,
                        std::span<const std::string> missed) const {
    Hash hash{settings};
    hash.add_file(job.input).add(job.member).add(job.root);
    for (const std::string& path : read) {
        hash.add_file(path);
    }
    for (const std::string& stem : missed) {
        const auto found = stems.find(Hash{}.add(stem).value);
        hash.add(found == stems.end() ? 0 : found->second);
    }
    return fmt::format("{:016x}", hash.value);
}

Result<Jobs> find_jobs(const Request& request, const BatchOptions& options, const Files& data,
                       const fs::path& folder) {
    const Result<std::vector<std::string>> paths = paths_of(options, data.system());
    if (!paths) {
        return paths.error();
    }
    Jobs jobs{.settings = hash_of(request, options)};
    std::map<std::string, int> uses;
    const auto add = [&](const Walked& file) {
        std::string wanted;
        for (const std::string_view part : core::split(file.name, "/")) {
            wanted += (wanted.empty() ? "" : "/") + safe_name(part);
        }
        std::string name = wanted.empty() ? "_" : wanted;
        for (int& count = uses[core::lower_case(name)]; count++ > 0;) {
            name = fmt::format("{}~{}", wanted, count);
            if (uses.emplace(core::lower_case(name), 1).second) {
                break;
            }
        }
        jobs.all.push_back({file.input, file.member, file.root, name});
    };
    const auto on_file = [&](const Walked& file) {
        if (is_asset(file, data.system())) {
            add(file);
        }
        if (file.member.empty() && looks_of(file.input) != Looks::other) {
            ++jobs.stems[Hash{}.add(stem_in(file.input)).value];
        }
    };
    // What cannot be opened is a job too, which fails as `render` would.
    Walk{data.system(), options.isolate, folder, on_file,
         [&](const Walked& file, const Diagnostic&) { add(file); }}
        .run(*paths);
    return jobs;
}

} // namespace diorama::tools
