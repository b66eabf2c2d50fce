#include "heap.hpp"

#include <malloc.h>

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> heap_bytes;
std::atomic<std::int64_t> heap_allocations;

std::int64_t size_of(void* memory) {
#ifdef _WIN32
    return memory != nullptr ? static_cast<std::int64_t>(_msize(memory)) : 0;
#else
    return static_cast<std::int64_t>(malloc_usable_size(memory));
#endif
}

} // namespace

std::int64_t diorama::test::live_heap_bytes() {
    return heap_bytes;
}

std::int64_t diorama::test::allocation_count() {
    return heap_allocations;
}

// Every form that can free another's memory is replaced, so that AddressSanitizer sees matched
// calls of malloc and free. They stay out of line so that GCC sees matched calls of new and delete.

[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    void* memory = std::malloc(size);
    heap_bytes += size_of(memory);
    ++heap_allocations;
    return memory;
}

[[gnu::noinline]] void* operator new(std::size_t size) {
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc{};
    }
    return memory;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    heap_bytes -= size_of(memory);
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    operator delete(memory);
}
