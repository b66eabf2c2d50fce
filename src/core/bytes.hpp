// Reading and writing little-endian binary data, never past its end.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace diorama::core {

static_assert(std::endian::native == std::endian::little, "values are copied as they are stored");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <class T>
concept Plain = std::is_trivially_copyable_v<T>;

std::string_view as_text(ByteView bytes);
ByteView as_bytes(std::string_view text);

/// Four characters, as they read when loaded as one integer.
enum class Tag : std::uint32_t {};

constexpr Tag tag(std::string_view text) {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < 4; ++i) {
        value |= std::uint32_t{static_cast<std::uint8_t>(text[i])} << (8 * i);
    }
    return Tag{value};
}

/// The characters, with those that do not print written as \xNN.
std::string to_string(Tag value);

/// A cursor over bytes that it does not own. A read past the end yields zeros and marks the reader
/// as failed for good, so a record can be read whole and checked once.
class ByteReader {
public:
    /// `base` is the offset of `bytes` in their file.
    explicit ByteReader(ByteView bytes, std::size_t base = 0) : bytes_{bytes}, base_{base} {}

    bool failed() const { return failed_; }
    /// From the start of the file. After a failure, where the read that failed began.
    std::size_t offset() const { return base_ + position_; }
    std::size_t remaining() const { return failed_ ? 0 : bytes_.size() - position_; }

    /// The next `count` bytes, or none when there are fewer.
    ByteView take(std::size_t count) {
        failed_ = failed_ || count > remaining();
        if (failed_) {
            return {};
        }
        position_ += count;
        return bytes_.subspan(position_ - count, count);
    }

    /// A reader over the next `count` bytes; it has failed already when there are fewer.
    ByteReader section(std::size_t count);

    template <Plain T>
    T read() {
        T value{};
        if (const ByteView source = take(sizeof(T)); !source.empty()) {
            std::memcpy(static_cast<void*>(&value), source.data(), sizeof(T));
        }
        return value;
    }

    /// The next value, or zero, without moving or failing.
    template <Plain T>
    T peek() const {
        return ByteReader{*this}.read<T>();
    }

    /// Allocates only after the bytes are known to be there.
    template <Plain T>
    std::vector<T> read_array(std::size_t count) {
        failed_ = failed_ || count > remaining() / sizeof(T);
        if (failed_ || count == 0) {
            return {};
        }
        std::vector<T> values(count);
        std::memcpy(static_cast<void*>(values.data()), take(count * sizeof(T)).data(),
                    count * sizeof(T));
        return values;
    }

private:
    ByteView bytes_;
    std::size_t base_;
    std::size_t position_ = 0;
    bool failed_ = false;
};

class ByteWriter {
public:
    std::size_t size() const { return bytes_.size(); }

    void write_bytes(ByteView bytes);

    template <Plain T>
    void write(const T& value) {
        write_bytes({reinterpret_cast<const std::uint8_t*>(&value), sizeof(T)});
    }

    template <Plain T>
    void write_array(const std::vector<T>& values) {
        write_bytes(
            {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)});
    }

    /// Replaces a value written earlier at `offset`, such as a size that was not yet known.
    template <Plain T>
    void patch(std::size_t offset, const T& value) {
        std::memcpy(bytes_.data() + offset, &value, sizeof(T));
    }

    Bytes finish() { return std::move(bytes_); }

private:
    Bytes bytes_;
};

} // namespace diorama::core
