// Loops spread over a bounded number of threads.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace diorama::core {

/// No thread starts until a loop is long enough to share.
class Workers {
public:
    /// Zero is all cores.
    explicit Workers(int threads = 0);
    ~Workers();

    std::size_t threads() const;

    /// Calls `work` with every index below `count`, in any order, in batches of about `grain`.
    void for_each(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t)>& work) const;

private:
    struct Team;
    std::unique_ptr<Team> team_;
};

} // namespace diorama::core
