// What is in a file, and what the codes of its findings mean.
#include "api/games.hpp"
#include "api/input.hpp"
#include "core/try.hpp"

namespace diorama {

Result<Description> describe_file(const Request& request, const Observer& observer) {
    const Result<api::Parsed> parsed = api::parse_input(request, observer, true);
    DIORAMA_TRY(parsed);
    Result<Description> description = asset::description_of(*parsed->document);
    DIORAMA_TRY(description);
    description->warnings = parsed->loader->warnings().take();
    DIORAMA_TRY(api::report(description->warnings, request.input, observer));
    return description;
}

std::span<const FindingCode> finding_codes() {
    return api::games().codes();
}

} // namespace diorama
