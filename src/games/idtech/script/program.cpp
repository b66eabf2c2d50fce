#include "games/idtech/script/program.hpp"

namespace diorama::idtech::script {

bool is_compatible(const Signature& declared, std::string_view letters) {
    for (std::size_t i = 0; i < declared.parameters.size() && i + 1 < letters.size(); ++i) {
        if (!is_convertible(declared.parameters[i].kind, kind_of_letter(letters[i + 1]))) {
            return false;
        }
    }
    const Kind result = kind_of_letter(letters[0]);
    return result == Kind::nothing || declared.result.kind == Kind::nothing ||
           is_convertible(result, declared.result.kind);
}

std::string_view scope_of(std::string_view name) {
    const std::size_t last = name.rfind("::");
    return name.substr(0, last == std::string_view::npos ? 0 : last);
}

std::string qualified(std::string_view scope, std::string_view name) {
    return std::string{scope}.append(scope.empty() ? "" : "::").append(name);
}

std::optional<Symbol> Program::find_any(std::string_view name, std::string_view scope) const {
    for (;; scope = scope_of(scope)) {
        if (const auto found = symbols.find(qualified(scope, name)); found != symbols.end()) {
            return found->second;
        }
        if (scope.empty()) {
            return std::nullopt;
        }
    }
}

std::optional<std::size_t> Program::find(Symbol::Is is, std::string_view name,
                                         std::string_view scope) const {
    const auto found = find_any(name, scope);
    return found && found->is == is ? std::optional{found->index} : std::nullopt;
}

std::optional<std::size_t> Program::member(Symbol::Is is, std::optional<std::size_t> type,
                                           std::string_view name) const {
    for (; type; type = object_types[*type].parent) {
        const ByName<Symbol>& members = object_types[*type].own_members;
        if (const auto found = members.find(name);
            found != members.end() && found->second.is == is) {
            return found->second.index;
        }
    }
    return std::nullopt;
}

std::size_t Program::override_of(std::size_t method, std::size_t type) const {
    const Function& wanted = functions[method];
    const std::string_view name =
        std::string_view{wanted.name}.substr(scope_of(wanted.name).size() + 2);
    std::size_t found = member(Symbol::Is::function, type, name).value_or(method);
    while (functions[found].signature != wanted.signature) {
        found = member(Symbol::Is::function,
                       object_types[functions[found].owner.value_or(0)].parent, name)
                    .value_or(method);
    }
    return found;
}

bool Program::derives(std::optional<std::size_t> type, std::size_t ancestor) const {
    while (type && *type != ancestor) {
        type = object_types[*type].parent;
    }
    return type.has_value();
}

std::vector<std::size_t> Program::fields_of(std::size_t type) const {
    std::vector<std::size_t> all;
    for (std::optional level = type; level; level = object_types[*level].parent) {
        const std::vector<std::size_t>& own = object_types[*level].own_fields;
        all.insert(all.begin(), own.begin(), own.end());
    }
    return all;
}

std::string Program::describe(const Type& type) const {
    return type.object ? object_types[*type.object].name : std::string{name_of(type.kind)};
}

} // namespace diorama::idtech::script
