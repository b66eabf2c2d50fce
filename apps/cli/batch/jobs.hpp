// What a batch has to do.
#pragma once

#include "cli/batch/batch.hpp"
#include "vfs/file_system.hpp"

#include <set>

namespace diorama::batch {

/// The first four are as in `FoundFile`.
struct Job {
    /// By its file's extension, and by whether the user named that file.
    enum class Role { model, named_texture, found_texture };

    std::string input;
    std::string member;
    std::string root;
    vfs::Fence fence;
    std::string name; ///< Of its output, without the extension. No two differ only by case.
    Role role = Role::model;

    /// Nobody asked for it, so its failure is no failure of the command.
    bool is_extra() const { return role == Role::found_texture; }
};

/// Whether it could use more files without isolation. An archive is on its own either way.
inline bool is_kept_apart(const Job& job) {
    return !job.fence.folder.empty() && job.member.empty();
}

struct Jobs {
    std::vector<Job> all; ///< The extra ones come last.
    std::vector<SkippedFile> skipped;
    std::set<std::filesystem::path> named; ///< The user's paths, as `origin_of` gives them.

    /// Whether the user named this path or a folder above it.
    bool cover(std::filesystem::path origin) const;
};

Result<Jobs> find_jobs(const BatchOptions& options, const Files& data,
                       const std::filesystem::path& folder);

/// The same for every way to spell a path from any working folder, links apart.
std::filesystem::path origin_of(const std::string& path);

} // namespace diorama::batch
