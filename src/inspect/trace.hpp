// What happens as a request plays, as lines of JSON. It needs no OpenGL.
#pragma once

#include "diorama/request.hpp"

namespace diorama::inspect {

struct Traced {
    bool pose = false;
    bool draws = false;
    bool view = false;
    bool entities = false;
    bool events = false;
    bool stats = false;
};

/// Gets each line without its end. An error from it stops the trace.
using LineWriter = std::function<Result<>(const std::string&)>;

Result<> trace(const Request& request, const Traced& shown, const LineWriter& write,
               const Observer& observer);

} // namespace diorama::inspect
