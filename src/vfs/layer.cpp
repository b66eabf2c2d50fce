#include "vfs/layer.hpp"

#include "core/diagnostics.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <mutex>

namespace diorama::vfs {
namespace {

class MemoryLayer final : public Layer {
public:
    MemoryLayer(std::string name, std::map<std::string, core::Bytes> files)
        : Layer{std::move(name)} {
        for (auto& [path, bytes] : files) {
            std::string spelling = clean(path).text;
            const std::string key = fold(spelling);
            files_[key] = {std::move(spelling), std::move(bytes)};
        }
    }

    std::optional<std::string> find(std::string_view path) const override {
        const auto found = files_.find(fold(path));
        return found == files_.end() ? std::nullopt : std::optional{found->second.spelling};
    }

    std::vector<std::string> files_in(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const auto& [key, entry] : files_) {
            if (folder_of(key) == folder) {
                paths.push_back(entry.spelling);
            }
        }
        return paths;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        const auto found = files_.find(fold(path));
        if (found == files_.end()) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, found->second.bytes.size(), limits));
        return found->second.bytes;
    }

private:
    struct Entry {
        std::string spelling;
        core::Bytes bytes;
    };

    std::map<std::string, Entry> files_;
};

/// A host is asked for a path with its ASCII letters in lower case, and then with all of them.
std::optional<std::string> spelling_for_host(std::string_view path, const auto& has) {
    std::string plain = core::lower_case(core::to_utf8(path));
    if (has(plain)) {
        return plain;
    }
    std::string folded = fold(path);
    return folded != plain && has(folded) ? std::optional{std::move(folded)} : std::nullopt;
}

class CallbackLayer final : public Layer {
public:
    using Callback = std::function<std::optional<core::Bytes>(std::string_view)>;

    CallbackLayer(std::string name, Callback callback)
        : Layer{std::move(name)}, callback_{std::move(callback)} {}

    std::optional<std::string> find(std::string_view path) const override {
        return spelling_for_host(path, [this](const auto& key) { return ask(key).has_value(); });
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        std::optional<core::Bytes> bytes = ask(path);
        if (!bytes) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, bytes->size(), limits));
        return *std::move(bytes);
    }

private:
    std::optional<core::Bytes> ask(std::string_view path) const {
        const std::scoped_lock lock{mutex_};
        return callback_ ? callback_(path) : std::nullopt;
    }

    Callback callback_;
    mutable std::mutex mutex_;
};

class ProviderLayer final : public Layer {
public:
    ProviderLayer(std::string name, std::shared_ptr<const FileProvider> provider)
        : Layer{std::move(name)}, provider_{std::move(provider)} {}

    std::optional<std::string> find(std::string_view path) const override {
        return spelling_for_host(path, [this](const auto& key) { return provider_->has(key); });
    }

    std::vector<std::string> files_in(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const std::string& listed : provider_->list(folder)) {
            if (std::string path = core::lower_case(core::to_utf8(clean(listed).text));
                fold(folder_of(path)) == folder) {
                paths.push_back(std::move(path));
            }
        }
        return paths;
    }

    Result<SourceFile> open(const std::string& path, const Limits& /*limits*/) const override {
        const Result<std::shared_ptr<const ByteSource>> source = provider_->open(path);
        if (!source) {
            Diagnostic error = source.error();
            error.file = name_of(path);
            return error;
        }
        return *source ? Result<SourceFile>{SourceFile{*source, name_of(path)}} : missing(path);
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        return open(path, limits).and_then([&](const SourceFile& file) {
            return file.read_all(limits);
        });
    }

private:
    std::shared_ptr<const FileProvider> provider_;
};

class InnerLayer final : public Layer {
public:
    InnerLayer(std::shared_ptr<const Layer> outer, std::string folder)
        : Layer{outer->name_of(folder)}, outer_{std::move(outer)}, folder_{std::move(folder)} {}

    std::optional<std::string> find(std::string_view path) const override {
        const std::optional<std::string> found = outer_->find(folder_ + std::string{path});
        return found ? std::optional{within(*found)} : std::nullopt;
    }

    std::vector<std::string> files_in(std::string_view folder) const override {
        std::vector<std::string> paths = outer_->files_in(fold(folder_).append(folder));
        for (std::string& path : paths) {
            path = within(path);
        }
        return paths;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        return outer_->read(folder_ + path, limits);
    }

    std::string name_of(const std::string& path) const override { return name() + path; }

private:
    /// Counts slashes, since two spellings of the folder may differ in length.
    std::string within(std::string path) const {
        for (auto depth = std::ranges::count(folder_, '/'); depth > 0; --depth) {
            path.erase(0, path.find('/') + 1);
        }
        return path;
    }

    std::shared_ptr<const Layer> outer_;
    std::string folder_;
};

} // namespace

std::vector<std::string> Layer::files_ending(std::string_view folder,
                                             std::string_view extension) const {
    std::vector<std::string> paths = files_in(folder);
    std::erase_if(paths,
                  [&](const std::string& path) { return fold(extension_of(path)) != extension; });
    return paths;
}

Result<SourceFile> Layer::open(const std::string& path, const Limits& limits) const {
    Result<core::Bytes> bytes = read(path, limits);
    DIORAMA_TRY(bytes);
    return SourceFile{bytes_in_memory(*std::move(bytes)), name_of(path)};
}

Result<core::Bytes> Layer::read_start(const std::string& path, std::size_t count,
                                      const Limits& limits) const {
    return open(path, limits).and_then([&](const SourceFile& file) { return file.read(0, count); });
}

std::optional<std::filesystem::path> Layer::on_disk(const std::string& /*path*/) const {
    return std::nullopt;
}

Diagnostic Layer::missing(const std::string& path) const {
    return core::error("file-missing", {name_of(path)}, "there is no such file");
}

Result<> Layer::check_size(const std::string& path, std::uint64_t size,
                           const Limits& limits) const {
    if (size > limits.file_bytes) {
        return core::over_limit(name_of(path), limits, &Limits::file_bytes, core::to_size(size));
    }
    return {};
}

std::shared_ptr<const Layer> memory_layer(std::string name,
                                          std::map<std::string, core::Bytes> files) {
    return std::make_shared<MemoryLayer>(std::move(name), std::move(files));
}

std::shared_ptr<const Layer> inner_layer(std::shared_ptr<const Layer> outer, std::string folder) {
    return std::make_shared<InnerLayer>(std::move(outer), std::move(folder));
}

std::shared_ptr<const Layer> provider_layer(std::string name,
                                            std::shared_ptr<const FileProvider> provider) {
    return std::make_shared<ProviderLayer>(std::move(name), std::move(provider));
}

std::shared_ptr<const Layer>
callback_layer(std::string name,
               std::function<std::optional<core::Bytes>(std::string_view path)> read) {
    return std::make_shared<CallbackLayer>(std::move(name), std::move(read));
}

} // namespace diorama::vfs
