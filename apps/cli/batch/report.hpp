// What a job has learned of its file, for the manifest and for its page. The journal holds it as
// the `report` of an entry that did not fail; an entry from before there were pages has none.
#pragma once

#include "core/json.hpp"
#include "diorama/check.hpp"
#include "diorama/description.hpp"

namespace diorama::batch {

/// A file that the player on an asset's page needs.
struct StoredFile {
    std::string path; ///< As the asset asks for it.
    std::string name; ///< Among the gallery's files.
    std::uint64_t size = 0;
};

struct Report {
    Description description;
    std::size_t size = 0;
    Checked checked;
    std::vector<Sequence> sequences;
    std::vector<std::optional<Time>> shortened_to; ///< For each output.
    std::size_t typical_sequence = 0; ///< Of several outputs, the one that stands for all.
    std::string file;                 ///< Tells its file from every other in this run.
    std::vector<std::string> uses;    ///< The same for each texture that it has found.
    std::vector<StoredFile> stored; ///< Its own file is the first. Without a player there are none.
};

Json json_of(const Report& report);

/// Whether it has the shape that `json_of` gives. Anyone may have edited a journal.
bool is_report(const Json& report);

std::vector<StoredFile> stored_files_of(const Json& entry);

} // namespace diorama::batch
