#include "tools/input.hpp"

#include "stage/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::tools {

Result<Files> mount_data(const InputRequest& input) {
    Files files{input.limits};
    files.prefer_hd(input.hd);
    for (const std::string& layer : input.data) {
        if (const Result<> mounted = files.mount(layer); !mounted) {
            return mounted.error();
        }
    }
    return files;
}

Result<> report(const std::vector<Diagnostic>& warnings, const InputRequest& input,
                const Observer& observer) {
    std::ranges::for_each(warnings, observer.warn);
    const auto lacking = std::ranges::count_if(warnings, stage::lacks_dependency);
    if (input.strict && lacking > 0) {
        return core::error(
            "strict", {input.file},
            fmt::format("{} of its dependencies cannot be had, and --strict was given", lacking));
    }
    return {};
}

} // namespace diorama::tools
