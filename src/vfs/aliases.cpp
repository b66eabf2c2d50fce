#include "vfs/aliases.hpp"

#include "core/extensions.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <nlohmann/json.hpp>

namespace diorama::vfs {

void Aliases::read() const {
    using nlohmann::json;
    const Result<core::Bytes> bytes = file_.layer->read(file_.path, limits_);
    if (!bytes) {
        return;
    }
    // Each object is taken as it ends and then dropped, so a fault costs only what follows it.
    const auto take = [this](int /*depth*/, json::parse_event_t event, const json& value) {
        if (event != json::parse_event_t::object_end) {
            return true;
        }
        const auto source = value.find("src");
        const auto target = value.find(value.contains("dest") ? "dest" : "dst");
        if (source != value.end() && source->is_string() && target != value.end() &&
            target->is_string()) {
            targets_.try_emplace(fold(clean(source->get<std::string>()).text), *target);
        }
        return false;
    };
    std::ignore = json::parse(core::as_text(*bytes), take, false, true);
}

std::string_view Aliases::target_of(const Query& query) const {
    std::call_once(read_, [this] { read(); });
    const std::string path = fold(clean(query.path).text);
    auto found = targets_.find(path);
    for (const std::string_view extension : query.extensions) {
        found = found != targets_.end() ? found : targets_.find(core::with_ending(path, extension));
    }
    return found == targets_.end() ? std::string_view{} : found->second;
}

} // namespace diorama::vfs
