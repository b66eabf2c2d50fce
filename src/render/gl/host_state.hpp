// Sharing a context with a host: the state that drawing depends on, and putting the host's back.
#pragma once

#include <functional>
#include <vector>

namespace diorama::render {

/// Notes all the state that a Pipeline changes, and restores it when it is destroyed. Meanwhile
/// the switches that a Pipeline never touches are as in a new context.
class HostState {
public:
    HostState();
    HostState(const HostState&) = delete;
    HostState& operator=(const HostState&) = delete;
    ~HostState();

private:
    void save_bindings();
    void save_switches();
    void save_tests();
    void save_blending();

    std::vector<std::function<void()>> undo_; ///< The last is done first.
};

} // namespace diorama::render
