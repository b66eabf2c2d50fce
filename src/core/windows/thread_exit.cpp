// MinGW frees a thread's `thread_local` storage before it runs the destructors of what lay there
// (GCC bug 83562). This stands in for the function by which the compiler registers them. Its key is
// made before that of the storage, and a thread's keys end in their order.
#include <pthread.h>

#include <memory>
#include <new>

namespace {

struct Registered {
    void (*destroy)(void*);
    void* object;
    Registered* earlier;
};

pthread_key_t latest_key;

void destroy_all(void* latest) {
    for (std::unique_ptr<Registered> next{static_cast<Registered*>(latest)}; next;
         next.reset(next->earlier)) {
        next->destroy(next->object);
    }
}

[[gnu::constructor(101)]] void make_key() {
    pthread_key_create(&latest_key, destroy_all);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the compiler calls it by this name.
extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object,
                                   void* /*module*/) noexcept {
    auto* earlier = static_cast<Registered*>(pthread_getspecific(latest_key));
    auto* latest = new (std::nothrow) Registered{destroy, object, earlier};
    return latest != nullptr ? pthread_setspecific(latest_key, latest) : -1;
}
