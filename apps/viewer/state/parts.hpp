// The tree of a model's geosets, layers, emitters and nodes, and which of them a person has hidden.
#pragma once

#include "viewer/state/open_file.hpp"

#include <set>

namespace diorama::viewer {

class Parts {
public:
    struct Row {
        std::string label;
        std::string detail;
        std::string parent;                ///< Rows are known by their keys. The root's is empty.
        std::vector<std::string> children; ///< In the file's order.
        std::optional<int> node;           ///< The one that it is, or that it moves with.
        bool is_joint = true;              ///< These two are for a node.
        bool is_socket = false;
        bool drawn = false;  ///< In the last frame.
        std::string why_not; ///< Why it left no mark on that frame.
        int order = 0;
    };

    /// What a person has chosen. It outlives a reload.
    struct Choices {
        std::set<std::string> hidden;
        std::string solo;
        std::string selected;
    };

    /// Both must outlive it.
    Parts(OpenFile& file, Choices& choices);

    const Row& row(const std::string& key) const;
    /// Whether `key` is that row, or lies under it.
    bool is_within(const std::string& key, const std::string& top) const;
    /// Whether it, or a row above it, is hidden or left out by a solo.
    bool is_hidden(const std::string& key) const;

    /// The row of what an item was made from. It is added if it is new.
    std::string key_of(const Source& source);
    static std::string key_of_node(int id);
    /// The row that a finding of `check` is about; empty when there is none.
    std::string key_of(const Subject& subject) const;

    /// Takes what is hidden out of a view that lists what it skipped, and notes why each row shows
    /// or does not. A hidden node takes with it the triangles that it moves most.
    void filter(View& view);

private:
    Row& add(const std::string& key, const std::string& parent, std::string label, int order);
    void add_nodes();
    bool shows(const Source& source, const std::string& key) const;
    bool filter(View& view, Item& item, const std::vector<bool>& hidden_bones);

    OpenFile& file_;
    Choices& choices_;
    std::map<std::string, Row> rows_;
    std::vector<NodePosition> nodes_;
};

} // namespace diorama::viewer
