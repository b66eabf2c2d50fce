#include "model/import/assimp.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "platform/process.hpp"
#include "vfs/path.hpp"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <mutex>

namespace diorama::importing {
namespace {

struct AssimpApi {
    platform::SharedLibrary shared{DIORAMA_ASSIMP};
    decltype(&aiImportFileEx) read = shared.find<decltype(aiImportFileEx)>("aiImportFileEx");
    decltype(&aiReleaseImport) release = shared.find<decltype(aiReleaseImport)>("aiReleaseImport");
    decltype(&aiGetErrorString) error = shared.find<decltype(aiGetErrorString)>("aiGetErrorString");
    std::mutex mutex; ///< Assimp keeps one error for all threads.
};

/// Bytes, as the file that Assimp reads.
struct Stream {
    explicit Stream(core::ByteView all) : bytes{all} {
        file.UserData = reinterpret_cast<aiUserData>(this);
        file.ReadProc = read;
        file.SeekProc = seek;
        file.TellProc = [](aiFile* own) { return of(own).at; };
        file.FileSizeProc = [](aiFile* own) { return of(own).bytes.size(); };
    }

    static Stream& of(aiFile* own) { return *reinterpret_cast<Stream*>(own->UserData); }

    static std::size_t read(aiFile* own, char* into, std::size_t size, std::size_t count) {
        Stream& stream = of(own);
        count = size == 0 ? 0 : std::min(count, (stream.bytes.size() - stream.at) / size);
        std::ranges::copy(core::as_text(stream.bytes.subspan(stream.at, size * count)), into);
        stream.at += size * count;
        return count;
    }

    static aiReturn seek(aiFile* own, std::size_t offset, aiOrigin origin) {
        Stream& stream = of(own);
        const std::size_t to = origin == aiOrigin_SET   ? offset
                               : origin == aiOrigin_CUR ? stream.at + offset
                                                        : stream.bytes.size() - offset;
        if (to > stream.bytes.size()) {
            return aiReturn_FAILURE;
        }
        stream.at = to;
        return aiReturn_SUCCESS;
    }

    aiFile file{};
    core::ByteView bytes;
    std::size_t at = 0;
};

/// Assimp copes with neither every byte order mark nor a last line that has no end.
core::Bytes plain_text(core::ByteView bytes) {
    const std::string text = core::decode_text(bytes) + '\n';
    return {text.begin(), text.end()};
}

/// All the files that one import sees. Assimp goes by extension, so the mesh has that of its kind.
class Folder {
public:
    Folder(const vfs::File& file, Kind kind, asset::Loader& loader,
           std::vector<std::string>& companions)
        : file_{file}, kind_{kind}, loader_{loader}, companions_{companions} {
        const std::string_view stem =
            core::without_extension(vfs::file_name_of(file.location.path));
        name_ = fmt::format("{}.{}", stem, to_string(kind));
        if (kind == Kind::obj || kind == Kind::gltf || kind == Kind::ase || kind == Kind::md5mesh) {
            text_ = plain_text(file.bytes);
        }
        io_.UserData = reinterpret_cast<aiUserData>(this);
        io_.OpenProc = [](aiFileIO* io, const char* path, const char* /*mode*/) {
            return reinterpret_cast<Folder*>(io->UserData)->open(path);
        };
        io_.CloseProc = [](aiFileIO* /*io*/, aiFile* /*file*/) {};
    }

    const std::string& name() const { return name_; }
    aiFileIO* io() { return &io_; }

    /// Assimp tries many spellings and guesses, so only its first wish counts as missing.
    void warn_if_lacking() {
        if (!lacking_.empty() && companions_.empty()) {
            companions_.push_back(lacking_);
            loader_.require(asset::Loader::Kind::companion, lacking_, &file_.location);
        }
    }

private:
    aiFile* open(std::string_view asked) {
        const std::string path =
            asked.starts_with("./") ? std::string{asked.substr(2)} : std::string{asked};
        if (path == name_) {
            return &streams_.emplace_back(text_.empty() ? file_.bytes : text_).file;
        }
        if (kind_ != Kind::obj && !is_gltf(kind_)) {
            return nullptr;
        }
        const auto [known, is_new] = others_.try_emplace(path);
        if (is_new) {
            known->second = read(path_from(file_.location, path, loader_));
        }
        return known->second ? &streams_.emplace_back(*known->second).file : nullptr;
    }

    std::optional<core::Bytes> read(const std::string& path) {
        constexpr auto companion = asset::Loader::Kind::companion;
        const std::optional<vfs::Location> found = loader_.find(companion, path, &file_.location);
        if (!found) {
            lacking_ = lacking_.empty() ? path : lacking_;
            return std::nullopt;
        }
        // For a library that is missing, Assimp takes the one that is named like the mesh.
        if (kind_ == Kind::obj && !lacking_.empty() &&
            vfs::file_name_of(path) == core::with_ending(name_, ".mtl")) {
            loader_.warn_loose_match(companion, lacking_, *found, file_.location);
        }
        companions_.push_back(path);
        std::optional<vfs::File> other = loader_.read(companion, path, &file_.location);
        if (!other) {
            return std::nullopt;
        }
        return kind_ == Kind::obj ? plain_text(other->bytes) : std::move(other->bytes);
    }

    const vfs::File& file_;
    Kind kind_;
    asset::Loader& loader_;
    std::vector<std::string>& companions_;
    std::string name_;
    std::string lacking_;
    core::Bytes text_;
    std::map<std::string, std::optional<core::Bytes>> others_;
    std::list<Stream> streams_;
    aiFileIO io_{};
};

} // namespace

Result<std::shared_ptr<const aiScene>> import_scene(const vfs::File& file, Kind kind,
                                                    asset::Loader& loader,
                                                    std::vector<std::string>& companions) {
    static AssimpApi assimp;
    if (assimp.read == nullptr || assimp.release == nullptr || assimp.error == nullptr) {
        return core::machine_error("assimp-absent", file.name,
                                   "reading this kind of mesh needs Assimp, and " DIORAMA_ASSIMP
                                   " cannot be loaded",
                                   "install Assimp (on Debian, libassimp5)");
    }
    constexpr unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                               aiProcess_GenNormals | aiProcess_GenUVCoords |
                               aiProcess_TransformUVCoords;
    Folder folder{file, kind, loader, companions};
    const std::scoped_lock lock{assimp.mutex};
    const aiScene* scene = assimp.read(folder.name().c_str(), steps, folder.io());
    folder.warn_if_lacking();
    if (scene == nullptr) {
        return core::error("mesh-damaged", {file.name},
                           fmt::format("it cannot be read as {}: {}",
                                       core::upper_case(to_string(kind)),
                                       core::to_utf8(core::trim(assimp.error()))));
    }
    return std::shared_ptr<const aiScene>{scene, assimp.release};
}

} // namespace diorama::importing
