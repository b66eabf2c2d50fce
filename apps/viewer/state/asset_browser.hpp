// The folders and archives that the viewer has mounted: remembered, and listed for browsing.
#pragma once

#include "diorama/request.hpp"

#include <filesystem>
#include <future>
#include <stop_token>
#include <vector>

namespace diorama::viewer {

class AssetBrowser {
public:
    struct Entry {
        std::string name; ///< Its path within what was mounted, after the name of that.
        std::string file;
        std::string member;
        std::string folded_name;
        std::string game_path;
    };

    /// The file is JSON, at version 1. With no path, nothing is remembered.
    explicit AssetBrowser(std::filesystem::path settings = {}) : settings_{std::move(settings)} {}
    AssetBrowser(const AssetBrowser&) = delete;
    AssetBrowser& operator=(const AssetBrowser&) = delete;
    ~AssetBrowser() { stop_.request_stop(); }

    /// A file that cannot be understood is an error, and is then never written over.
    Result<> load();

    /// The last wins. One that is out of reach stays in the list, as a drive may come back.
    const std::vector<std::string>& mounts() const { return mounts_; }
    /// Those in reach, and then the one that is visited.
    std::vector<std::string> reachable() const;
    Result<> mount(const std::filesystem::path& path);
    Result<> unmount(std::string path);

    /// Mounts a folder or an archive until another is visited, and does not remember it.
    void visit(const std::filesystem::path& path);
    /// Empty when there is none.
    const std::string& visited() const { return visited_; }

    /// Lists the mounts and these, in the background. `options` say how to read them.
    void list(const std::vector<std::string>& others, const InputRequest& options = {});
    /// Takes over a list that is ready. Answers whether there was one.
    bool poll();
    bool listing() const { return listing_.valid(); }

    /// Those whose names hold all the words, in any case.
    std::vector<const Entry*> search(std::string_view words, bool with_textures) const;

private:
    Result<> save() const;

    std::filesystem::path settings_;
    std::vector<std::string> mounts_;
    std::string visited_;
    std::vector<std::string> listed_;
    std::vector<Entry> entries_;
    std::stop_source stop_;
    std::future<std::vector<Entry>> listing_;
};

} // namespace diorama::viewer
