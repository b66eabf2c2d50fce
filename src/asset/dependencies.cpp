#include "asset/dependencies.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

namespace diorama::asset {

void Dependencies::add(Loader::Kind kind, std::string_view path) {
    const std::size_t known = entries_.size();
    add_quietly(kind, path);
    if (entries_.size() > known && !entries_.back().found && kind != Loader::Kind::other) {
        loader_.require(kind, core::trim(path), &from_);
    }
}

void Dependencies::add_quietly(Loader::Kind kind, std::string_view path) {
    path = core::trim(path);
    if (!path.empty() && seen_.insert(core::lower_case(path)).second) {
        entries_.push_back({kind, core::to_utf8(path), loader_.find(kind, path, &from_)});
    }
}

void Dependencies::write(nlohmann::ordered_json& description) const {
    using Json = nlohmann::ordered_json;
    Json& list = description["dependencies"] = Json::array();
    for (const auto& [kind, path, found] : entries_) {
        list.push_back({{"path", path},
                        {"kind", to_string(kind)},
                        {"found", found.has_value()},
                        {"layer", found ? Json(core::to_utf8(found->layer_name())) : Json()},
                        {"found_as", found ? Json(core::to_utf8(found->path)) : Json()},
                        {"rule", found ? Json(to_string(found->rule)) : Json()}});
    }
}

} // namespace diorama::asset
