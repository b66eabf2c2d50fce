#include "viewer/state/parts.hpp"

#include "api/games.hpp"
#include "core/text.hpp"
#include "preview/coverage.hpp"
#include "viewer/state/debug_draw.hpp"
#include "viewer/state/picking.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>

namespace diorama::viewer {
namespace {

const std::string nodes_key = "nodes";

std::string capitalized(std::string_view text) {
    return core::upper_case(text.substr(0, 1))
        .append(text.substr(std::min<std::size_t>(text.size(), 1)));
}

template <class T>
const T* element(const std::vector<T>& list, int index) {
    return index >= 0 && index < std::ssize(list) ? &list[index] : nullptr;
}

int strongest_bone(const Vertex& vertex) {
    const auto most = std::ranges::max_element(vertex.weights);
    return *most > 0 ? static_cast<int>(vertex.bones[most - vertex.weights.begin()]) : -1;
}

/// A file's parents may go round in a circle. One node of each then loses its parent.
void cut_circles(std::map<int, int>& parents) {
    std::map<int, int> reached_from;
    for (const auto& start : parents) {
        auto at = parents.find(start.first);
        while (at != parents.end() && reached_from.emplace(at->first, start.first).second) {
            at = parents.find(at->second);
        }
        if (at != parents.end() && reached_from[at->first] == start.first) {
            at->second = -1;
        }
    }
}

} // namespace

Parts::Parts(OpenFile& file, Choices& choices) : file_{file}, choices_{choices} {
    rows_[""];
    add_nodes();
}

Parts::Row& Parts::add(const std::string& key, const std::string& parent, std::string label,
                       int order) {
    std::vector<std::string>& siblings = rows_[parent].children;
    siblings.insert(
        std::ranges::upper_bound(siblings, order, {},
                                 [&](const std::string& one) { return rows_[one].order; }),
        key);
    Row& added = rows_[key];
    added.label = std::move(label);
    added.parent = parent;
    added.order = order;
    return added;
}

void Parts::add_nodes() {
    nodes_ = file_.preview->stage().pose(file_.preview->lead());
    if (nodes_.empty()) {
        return;
    }
    add(nodes_key, "", "Nodes", std::numeric_limits<int>::max());
    std::map<int, int> parents;
    for (const NodePosition& node : nodes_) {
        parents.emplace(node.id, node.parent);
    }
    cut_circles(parents);
    for (auto& [id, parent] : parents) {
        parent = parents.contains(parent) ? parent : -1;
        add(key_of_node(id), parent < 0 ? nodes_key : key_of_node(parent),
            fmt::format("Node {}", id), id)
            .node = id;
    }
    for (const asset::Outline::Node& node : file_.outline.nodes) {
        if (const auto found = rows_.find(key_of_node(node.id));
            found != rows_.end() && found->second.detail.empty()) {
            Row& named = found->second;
            named.label = node.subject.name.empty() ? named.label : node.subject.name;
            named.detail = node.subject.noun;
            named.is_joint = node.is_joint;
            named.is_socket = node.is_socket;
        }
    }
}

const Parts::Row& Parts::row(const std::string& key) const {
    const auto found = rows_.find(key);
    return found == rows_.end() ? rows_.at("") : found->second;
}

bool Parts::is_within(const std::string& key, const std::string& top) const {
    const std::string* at = &key;
    while (!at->empty() && *at != top) {
        at = &row(*at).parent;
    }
    return !at->empty();
}

bool Parts::is_hidden(const std::string& key) const {
    // A solo among the nodes leaves the other rows to their nodes, and the other way round.
    const std::string& solo = choices_.solo;
    if (rows_.contains(solo) && !solo.empty() &&
        is_within(solo, nodes_key) == is_within(key, nodes_key) && !is_within(key, solo)) {
        return true;
    }
    return std::ranges::any_of(choices_.hidden,
                               [&](const std::string& top) { return is_within(key, top); });
}

std::string Parts::key_of_node(int id) {
    return fmt::format("node {}", id);
}

std::string Parts::key_of(const Source& source) {
    using Index = asset::PartKind::Index;
    const asset::PartKind kind = api::games().part_kind(source.kind);
    const bool is_child = source.depth > 0;
    std::string key{is_child ? "children" : source.kind};
    if (!rows_.contains(key)) {
        const std::span<const asset::PartKind> kinds = api::games().part_kinds();
        const auto known = std::ranges::find(kinds, source.kind, &asset::PartKind::name);
        add(key, "", is_child ? "Spawned and carried" : capitalized(kind.title),
            static_cast<int>(is_child ? kinds.size() : known - kinds.begin()));
    }
    // Among many models, an index would mean something else for each.
    if (is_child || source.index < 0 || file_.preview->lead() == InstanceId::none) {
        return key;
    }
    const asset::Outline::Mesh* mesh =
        kind.index == Index::mesh ? element(file_.outline.meshes, source.index) : nullptr;
    if (const std::string folder =
            std::exchange(key, fmt::format("{} {}", source.kind, source.index));
        !rows_.contains(key)) {
        Row& made = add(key, folder, fmt::format("{} {}", capitalized(kind.noun), source.index),
                        source.index);
        made.detail = mesh ? fmt::format("{} triangles", mesh->triangles) : "";
        made.node = kind.index == Index::node ? std::optional{source.index} : std::nullopt;
        for (const asset::Outline::Node& node : file_.outline.nodes) {
            if (node.subject.noun == kind.noun &&
                std::cmp_equal(node.subject.index, source.index)) {
                made.label = row(key_of_node(node.id)).label;
                made.node = node.id;
            }
        }
    }
    if (source.layer < 0) {
        return key;
    }
    if (const std::string owner = std::exchange(key, fmt::format("{} {}", key, source.layer));
        !rows_.contains(key)) {
        const std::string* texture = mesh ? element(mesh->layers, source.layer) : nullptr;
        add(key, owner, fmt::format("Layer {}", source.layer), source.layer).detail =
            fmt::format("{} {}", source.filter_name, texture ? *texture : "");
    }
    return key;
}

std::string Parts::key_of(const Subject& subject) const {
    const asset::Outline& outline = file_.outline;
    for (const asset::Outline::Node& node : outline.nodes) {
        if (subject.kind == Subject::Kind::node && node.subject.noun == subject.noun &&
            node.subject.index == subject.index) {
            return key_of_node(node.id);
        }
    }
    const std::span<const asset::PartKind> kinds = api::games().part_kinds();
    const auto meshes =
        std::ranges::find(kinds, asset::PartKind::Index::mesh, &asset::PartKind::index);
    for (std::size_t i = 0; meshes != kinds.end() && i < outline.meshes.size(); ++i) {
        if ((subject.kind == Subject::Kind::mesh && subject.index == i) ||
            (subject.kind == Subject::Kind::material &&
             std::cmp_equal(subject.index, outline.meshes[i].material))) {
            return fmt::format("{} {}", meshes->name, i);
        }
    }
    return {};
}

bool Parts::shows(const Source& source, const std::string& key) const {
    const std::optional<int> node = row(key).node;
    const bool node_solo = is_within(choices_.solo, nodes_key);
    return !is_hidden(key) &&
           (node ? !is_hidden(key_of_node(*node)) : !node_solo || source.depth == 0);
}

bool Parts::filter(View& view, Item& item, const std::vector<bool>& hidden_bones) {
    const auto is_shown = [&](const Vertex* vertex) {
        const int bone = strongest_bone(*vertex);
        return bone < 0 || bone >= std::ssize(hidden_bones) || !hidden_bones[bone];
    };
    if (item.source.kind == overlay_kind) {
        return true;
    }
    const std::string key = key_of(item.source);
    const bool kept =
        shows(item.source, key) && (hidden_bones.empty() || item.source.depth > 0 ||
                                    keep_triangles(view, item, [&](const Corners& corners) {
                                        return std::ranges::count_if(corners, is_shown) > 1;
                                    }));
    // It takes a look at the triangles, so only the selected row is asked.
    const std::string_view why = !kept ? "you have hidden it"
                                 : is_within(key, choices_.selected)
                                     ? preview::why_unseen(view, item)
                                     : "";
    for (Row* at = &rows_[key]; at != &rows_[""]; at = &rows_[at->parent]) {
        at->drawn = at->drawn || why.empty();
        at->why_not = at->why_not.empty() ? why : at->why_not;
    }
    return kept;
}

void Parts::filter(View& view) {
    for (auto& [key, one] : rows_) {
        one.drawn = is_within(key, nodes_key);
        one.why_not.clear();
    }
    std::vector<bool> hidden_bones;
    for (const NodePosition& node : nodes_) {
        if (node.bone >= 0 && is_hidden(key_of_node(node.id))) {
            hidden_bones.resize(std::max<std::size_t>(hidden_bones.size(), node.bone + 1));
            hidden_bones[node.bone] = true;
        }
    }
    for (std::vector<Item>& items : view.passes) {
        std::vector<Item> kept;
        for (Item& item : items) {
            if (filter(view, item, hidden_bones)) {
                kept.push_back(item);
            }
        }
        items = std::move(kept);
    }
    for (const auto& [source, reason] : view.skipped) {
        for (Row* at = &rows_[key_of(source)]; at != &rows_[""]; at = &rows_[at->parent]) {
            at->why_not = at->why_not.empty() ? reason : at->why_not;
        }
    }
}

} // namespace diorama::viewer
