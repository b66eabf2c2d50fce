// The answers of the jobs as JSON, which the command prints and the C API returns.
#pragma once

#include "core/json.hpp"
#include "diorama/check.hpp"
#include "diorama/description.hpp"
#include "diorama/preview.hpp"

#include <span>

namespace diorama::inspect {

Json report_of(std::span<const Diagnostic> diagnostics);
Json report_of(const Description& description);
Json report_of(const Checked& checked);
Json render_report(std::string_view output, const Rendered& rendered,
                   std::span<const Diagnostic> warnings);
Json conversion_report(std::span<const std::string> written, std::span<const Diagnostic> warnings);

} // namespace diorama::inspect
