// Counts what the whole test program takes with operator new.
#pragma once

#include <cstdint>

namespace diorama::test {

std::int64_t live_heap_bytes();
std::int64_t allocation_count();

} // namespace diorama::test
