// The sequences, bones and attachments of an M2 model, from its own file or from its .skel files.
#pragma once

#include "games/wow/format/m2_lists.hpp"

#include <map>

namespace diorama::wow::m2 {

using Chunks = std::map<core::Tag, core::ByteView>;

Chunks chunks_of(core::ByteView bytes);

template <class T>
std::vector<T> chunk_items(const Chunks& chunks, std::string_view tag) {
    const auto found = chunks.find(core::tag(tag));
    return found == chunks.end()
               ? std::vector<T>{}
               : core::ByteReader{found->second}.read_array<T>(found->second.size() / sizeof(T));
}

class MotionReader {
public:
    MotionReader(ListReader& lists, const CompanionReader& companion)
        : lists_{lists}, companion_{companion} {}

    /// Each file is read once, however many sequences name it.
    core::ByteView companion(const Companion& wanted);

    /// Reads the lists of global loops and of sequences, and the files that hold their keys.
    void read_sequences(core::ByteReader& header, const Chunks& chunks, Model& model,
                        bool is_inherited = false);
    /// Points the lists at an image, and at one chunk of each of those files.
    void read_from(core::ByteView image, std::string_view key_chunk);

    TransformTracks transform_tracks(core::ByteReader& record, bool packed);
    std::vector<Bone> bones(core::ByteReader& header);
    std::vector<Attachment> attachments(core::ByteReader& header);

    /// Gives the model all that a .skel file has, with the sequences that only its parent has.
    void read_skeleton(std::uint32_t file_id, Model& model);

private:
    Sequence sequence(core::ByteReader& record) const;
    void read_one_skeleton(Chunks chunks, bool is_inherited, Model& model);

    ListReader& lists_;
    const CompanionReader& companion_;
    std::map<std::string, core::Bytes> companions_; ///< By file id, or else by suffix.
    /// For each sequence. None means that its keys lie with its tracks.
    std::vector<std::optional<core::ByteView>> key_files_;
};

} // namespace diorama::wow::m2
