// Of process.hpp, a page needs only this, for the names of temporary files.
#include "platform/process.hpp"

#include <unistd.h>

namespace diorama::platform {

int process_id() {
    return getpid();
}

} // namespace diorama::platform
