// A scratch folder for installations, and the files that they are mounted in.
#pragma once

#include "core/text.hpp"
#include "diorama/files.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/casc/storage_writer.hpp"

namespace diorama::test {

using testing::ElementsAre;
using testing::HasSubstr;

class Casc : public testing::Test {
protected:
    void mount(StorageWriter& writer) { must(files.mount(writer.write(game))); }

    Result<std::string> read(std::string_view path) const {
        const std::optional<vfs::Location> found = files.system().find(path);
        if (!found) {
            return "(none)";
        }
        return files.system().read(*found).and_then(
            [](const vfs::File& file) -> Result<std::string> {
                return std::string{core::as_text(file.bytes)};
            });
    }

    /// The file's text, or "(none)".
    std::string text_of(std::string_view path) const { return must(read(path)); }

    vfs::casc::Listing listing() const {
        return dynamic_cast<const vfs::casc::StorageLayer&>(*files.system().last_mount().front())
            .list();
    }

    std::vector<std::string> listed() const {
        std::vector<std::string> paths;
        std::ranges::transform(listing().members, std::back_inserter(paths), &vfs::Member::path);
        return paths;
    }

    /// Changes the first of these bytes in the game's data files.
    void damage(std::string_view bytes) const {
        for (const char* name : {"game/Data/data/data.000", "game/Data/data/data.001"}) {
            core::Bytes data = scratch.read(name);
            if (const std::size_t at = core::as_text(data).find(bytes); at != std::string::npos) {
                data[at] ^= 1;
                scratch.write(name, data);
                return;
            }
        }
        FAIL() << "no data file holds " << bytes;
    }

    Scratch scratch;
    std::filesystem::path game = scratch / "game";
    Files files;
};

} // namespace diorama::test
