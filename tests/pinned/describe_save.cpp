#include "pinned/describe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>
#include <utility>

namespace diorama::test {
namespace {

class SaveReader {
public:
    explicit SaveReader(std::span<const std::uint8_t> bytes) : rest_{bytes} {}

    std::string describe() {
        constexpr std::size_t checksum_and_size = 12;
        const std::span<const std::uint8_t> magic = take(8);
        std::string text =
            fmt::format("{} version {}\n", std::string(magic.begin(), magic.end()), number(4));
        take(checksum_and_size);
        for (auto records = number(4); records > 0; --records) {
            text += "# " + word() + '\n';
            for (auto sections = number(4); sections > 0; --sections) {
                text += section();
            }
        }
        return rest_.empty() ? text : text + "and more bytes\n";
    }

private:
    enum Type : std::uint8_t { integers, floats, texts };

    std::span<const std::uint8_t> take(std::size_t size) {
        if (size > rest_.size()) {
            throw std::runtime_error{"the save ends too soon"};
        }
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    std::uint64_t number(std::size_t size) {
        std::uint64_t value = 0;
        for (int shift = 0; const std::uint8_t byte : take(size)) {
            value |= std::uint64_t{byte} << std::exchange(shift, shift + 8);
        }
        return value;
    }

    /// One that is not plain text, as the scripts' state is, is given by its size and hash.
    std::string word() {
        const std::span<const std::uint8_t> bytes = take(number(4));
        return std::ranges::all_of(bytes, [](std::uint8_t byte) { return byte >= ' '; })
                   ? std::string(bytes.begin(), bytes.end())
                   : fmt::format("{} bytes with the hash {}", bytes.size(), hash_of(bytes));
    }

    std::string value(std::uint64_t type) {
        switch (type) {
        case integers:
            return std::to_string(static_cast<std::int64_t>(number(8)));
        case floats:
            return rounded(std::bit_cast<double>(number(8)));
        default:
            return '"' + word() + '"';
        }
    }

    std::string section() {
        std::string text = word();
        text += fmt::format(" version {}", number(4));
        for (auto fields = number(4); fields > 0; --fields) {
            text += ' ' + word() + ':';
            const std::uint64_t type = number(1);
            for (auto values = number(4); values > 0; --values) {
                text += ' ' + value(type);
            }
        }
        return text + '\n';
    }

    std::span<const std::uint8_t> rest_;
};

} // namespace

std::string describe_save(std::span<const std::uint8_t> save) {
    return SaveReader{save}.describe();
}

} // namespace diorama::test
