// Visiting every record, node and track of a model.
#pragma once

#include "diorama/finding.hpp"
#include "games/warcraft/format/layout.hpp"

namespace diorama::warcraft::mdx {

/// What people call a record of the chunk with this tag.
std::string_view noun_for(core::Tag tag);

/// A record, by one of those nouns and its place in its list.
Subject subject(std::string_view noun, std::size_t index, const Text* name = nullptr);
/// A track or a layer of it.
Subject detail_of(Subject record, std::string_view detail);

template <class R>
auto* node_in(R& record) {
    if constexpr (Is<R, Node>) {
        return &record;
    } else if constexpr (requires { record.node; }) {
        return &record.node;
    } else {
        return static_cast<std::conditional_t<std::is_const_v<R>, const Node*, Node*>>(nullptr);
    }
}

/// Calls `visit(subject, record)` for all but the lists of plain numbers.
void for_each_record(Is<Model> auto& model, auto&& visit) {
    for_each_list(model, [&]<class List>(core::Tag tag, List& list, std::uint32_t) {
        if constexpr (!core::Plain<typename List::value_type>) {
            for (std::size_t i = 0; i < list.size(); ++i) {
                const Node* node = node_in(list[i]);
                const Text* name = node ? &node->name : nullptr;
                if constexpr (requires { list[i].name; }) {
                    name = &list[i].name;
                }
                visit(subject(noun_for(tag), i, name), list[i]);
            }
        }
    });
}

/// Calls `visit(subject, node)`.
void for_each_node(Is<Model> auto& model, auto&& visit) {
    for_each_record(model, [&](const Subject& where, auto& record) {
        if (auto* node = node_in(record)) {
            visit(where, *node);
        }
    });
}

template <class Visit>
class TrackWalker : public Visitor {
public:
    TrackWalker(const Subject& where, Visit& visit) : where_{where}, visit_{visit} {}

    void track(const TrackName& name, auto& track) { inner(name.keyword, track); }
    void inline_track(core::Tag /*tag*/, auto& track) { inner("TextureID", track); }

    template <class R>
    void stored(R& record) {
        if constexpr (Is<R, Node>) {
            describe(*this, record);
        }
    }

    template <class List>
    void elements(List& list, std::uint32_t /*count*/) {
        if constexpr (Is<List, std::vector<Layer>> || Is<List, std::vector<LayerTexture>>) {
            for (auto& element : list) {
                describe(*this, element);
            }
        }
    }

private:
    void inner(std::string_view keyword, auto& track) {
        if (track) {
            visit_(where_, keyword, track);
        }
    }

    const Subject& where_;
    Visit& visit_;
};

/// Calls `visit(subject of its record, keyword, optional track)` for each track that there is.
void for_each_track(Is<Model> auto& model, auto&& visit) {
    for_each_record(model, [&](const Subject& where, auto& record) {
        TrackWalker walker{where, visit};
        describe(walker, record);
    });
}

} // namespace diorama::warcraft::mdx
