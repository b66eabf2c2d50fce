// All that layers ask of the disk: each question is asked once, and can be recorded.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace diorama::vfs {

/// Questions, by the absolute path that they are about. While each has the same answer, work that
/// reads only through layers has the same result. Batch journals store them.
using Questions = std::map<std::string, std::set<std::string>>;

/// It never forgets an answer, so a later change is seen only by a new cache. Every method is safe
/// from any thread.
class DiskCache {
public:
    struct Entry {
        std::string name;
        std::filesystem::file_type type; ///< For a link, of what it leads to.
        std::filesystem::path target;    ///< Where a link leads in the end; otherwise empty.
    };

    /// Absolute and free of links; empty when the path leads nowhere.
    std::filesystem::path real_path(const std::filesystem::path& path);

    /// These three take a real path and folded names. Names that differ only by case are in byte
    /// order.
    const std::vector<Entry>& entries(const std::filesystem::path& folder, const std::string& name);
    /// The folded names with this extension, or all of them, sorted.
    std::vector<std::string> names(const std::filesystem::path& folder,
                                   const std::optional<std::string>& extension);
    /// The folded names of its folders, sorted.
    std::vector<std::string> subfolders(const std::filesystem::path& folder);

    /// Comes before a file is read, so that a change during the reading is noticed later.
    void will_read(const std::filesystem::path& file);

    /// Between these two, every question is noted, those that found nothing too.
    void start_record();
    Questions take_record();

    /// A text that changes when the answer to a recorded question does.
    std::string answer(const std::string& path, const std::string& question);
    /// Whether the questions about a path say that it was read.
    static bool was_read(const std::set<std::string>& questions);

private:
    struct Listing {
        std::map<std::string, std::vector<Entry>> entries;
        std::map<std::string, std::vector<std::string>> by_extension;
        std::vector<std::string> subfolders;
    };

    static Listing list(const std::filesystem::path& folder);
    const Listing& listing(const std::filesystem::path& folder, char kind, std::string_view detail);
    const std::string& stamp(const std::filesystem::path& file);
    void note(const std::filesystem::path& path, char kind, std::string_view detail = {});

    std::mutex mutex_;
    std::map<std::string, Listing> listings_;
    std::map<std::string, std::filesystem::path> real_paths_;
    std::map<std::string, std::string> stamps_;
    std::optional<Questions> record_;
};

} // namespace diorama::vfs
