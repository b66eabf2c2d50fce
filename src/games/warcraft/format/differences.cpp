// What a conversion has lost, found by comparing what was read with what was written and read
// again.
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>

#include <map>

namespace diorama::warcraft::mdx {
namespace {

/// The bytes of each part of a record, by what people call that part.
using Parts = std::map<std::string, std::string>;

class Flattener : public Visitor {
public:
    Parts parts;

    void field(const FieldName& name, const auto& value) {
        static_keyword_ = name.keyword;
        put(std::string{name.keyword}, value);
    }

    void text(const FieldName& name, const Text& text, std::size_t /*width*/) {
        parts[std::string{name.keyword}] += text.value;
        parts["the bytes after the end of a text"] += text.after_end;
    }

    void track(const TrackName& name, const auto& track) { keys(name.keyword, track); }
    void inline_track(core::Tag /*tag*/, const auto& track) { keys("TextureID", track); }
    void marker(core::Tag tag) { array_ = "the array " + core::to_string(tag); }

    bool optional_marker(core::Tag tag, bool /*listed*/, bool needed) {
        marker(tag);
        return needed;
    }

    template <class T>
    void stored(const T& value) {
        if constexpr (core::Plain<T>) {
            put(array_, value);
        } else if constexpr (Is<T, Material>) {
            whole(in_form_of(version::latest, value));
        } else {
            whole(value);
        }
    }

    void elements(const auto& list, std::uint32_t /*count*/) {
        for (const auto& element : list) {
            stored(element);
        }
    }

    void skin(const Geoset& geoset) { elements(geoset.skin, 0); }

private:
    void put(const std::string& part, const auto& value) {
        parts[part].append(reinterpret_cast<const char*>(&value), sizeof(value));
    }

    template <class T>
    void whole(const T& record) {
        const std::string outer =
            std::exchange(array_, Is<T, std::vector<glm::vec2>> ? array_ : "a flag or mode");
        describe(*this, record);
        if constexpr (Sized<T>) {
            parts["bytes that are not understood"] += core::as_text(unread_of(record));
        }
        array_ = outer;
    }

    template <class T>
    void keys(std::string_view keyword, const MaybeTrack<T>& track) {
        if (!track) {
            return;
        }
        if (static_keyword_ == keyword) {
            parts[fmt::format("the fixed {} under its track", keyword)] +=
                parts.extract(std::string{keyword}).mapped();
        }
        const std::string part = fmt::format("the {} track", keyword);
        put(part, track->interpolation);
        put(part, track->global_sequence);
        const auto put_all = [&](const auto& list) {
            parts[part].append(reinterpret_cast<const char*>(list.data()),
                               list.size() * sizeof(list[0]));
        };
        put_all(track->times_ms);
        put_all(track->values);
        put_all(track->in_tangents);
        put_all(track->out_tangents);
        static_keyword_ = {};
    }

    std::string array_ = "its value";
    std::string_view static_keyword_;
};

/// By noun, and then in the order of the records.
std::map<std::string_view, std::vector<Parts>> flatten(const Model& model) {
    std::map<std::string_view, std::vector<Parts>> lists;
    for_each_list(model, [&](core::Tag tag, const auto& list, std::uint32_t) {
        std::vector<Parts>& records = lists[noun_for(tag)];
        for (const auto& record : list) {
            Flattener flattener;
            flattener.stored(record);
            records.push_back(std::move(flattener.parts));
        }
    });
    Flattener header;
    describe(header, model);
    header.parts["the bytes after the last chunk"] = core::as_text(model.unread);
    for (const Chunk& chunk : model.chunks) {
        header.parts["unknown bytes of the chunk " + core::to_string(chunk.tag)] +=
            core::as_text(chunk.unread);
    }
    lists["model"].push_back(std::move(header.parts));
    return lists;
}

} // namespace

std::vector<std::string> differences(const Model& before, const Model& after) {
    std::vector<std::string> lines;
    auto now = flatten(after);
    for (const auto& [noun, records] : flatten(before)) {
        const auto some = [word = noun](std::size_t count) {
            return fmt::format("{} {}{}", count, word, count == 1 ? "" : "s");
        };
        if (now[noun].size() < records.size()) {
            lines.push_back(some(records.size() - now[noun].size()));
            continue;
        }
        std::map<std::string, std::size_t> counts;
        for (std::size_t i = 0; i < records.size(); ++i) {
            for (const auto& [part, bytes] : records[i]) {
                if (!bytes.empty() && now[noun][i][part] != bytes) {
                    ++counts[part];
                }
            }
        }
        for (const auto& [part, count] : counts) {
            lines.push_back(
                fmt::format("{}, in {}", part, noun == "model" ? "the model" : some(count)));
        }
    }
    return lines;
}

} // namespace diorama::warcraft::mdx
