#include "pinned/pin.hpp"

#include "diorama/picture.hpp"
#include "support/check.hpp"

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <charconv>
#include <fstream>
#include <sstream>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

constexpr int most_lines_shown = 8;

/// Drivers filter and blend a little differently everywhere, and cover other samples along edges.
constexpr int strong_difference = 32;
constexpr double most_strong_share = 0.005;

std::vector<std::string> pieces_of(std::string_view text, char separator) {
    std::istringstream stream{std::string{text}};
    std::vector<std::string> pieces;
    for (std::string piece; std::getline(stream, piece, separator);) {
        pieces.push_back(piece);
    }
    return pieces;
}

/// In units of its last place: 125 for "1.25". None unless it has a decimal point.
std::optional<long long> last_places(std::string word) {
    const std::size_t point = word.find('.');
    if (point == std::string::npos) {
        return std::nullopt;
    }
    word.erase(point, 1);
    long long number = 0;
    const auto [end, failure] = std::from_chars(word.data(), word.data() + word.size(), number);
    return failure == std::errc{} && end == word.data() + word.size() ? std::optional{number}
                                                                      : std::nullopt;
}

bool words_agree(const std::string& a, const std::string& b) {
    const std::optional<long long> first = last_places(a);
    const std::optional<long long> second = last_places(b);
    return first && second && a.size() - a.find('.') == b.size() - b.find('.')
               ? std::abs(*first - *second) <= 1
               : a == b;
}

bool lines_agree(std::string_view a, std::string_view b) {
    return std::ranges::equal(pieces_of(a, ' '), pieces_of(b, ' '), words_agree);
}

bool repinning() {
    return std::getenv("DIORAMA_REPIN") != nullptr;
}

void write_to(const fs::path& file, std::string_view text) {
    std::ofstream stream{file, std::ios::binary};
    ASSERT_TRUE(stream << text << std::flush) << "cannot write " << file;
}

void write_to(const fs::path& file, const Image& picture) {
    must(save_picture(picture, file));
}

/// A pin that still holds is never written, so re-pinning leaves no noise in the history.
void settle(const fs::path& file, const std::string& changes, const auto& now) {
    if (changes.empty()) {
        return;
    }
    if (repinning()) {
        fs::remove(file);
        return write_to(file, now);
    }
    const fs::path copy = fs::absolute("changed") / file.filename();
    fs::create_directories(copy.parent_path());
    fs::remove(copy);
    write_to(copy, now);
    ADD_FAILURE() << file.string() << " no longer holds.\n"
                  << changes << "What it is now is in " << copy.string()
                  << ".\nIf the change is meant, see tests/pinned/README.md.";
}

} // namespace

std::string differences(std::string_view pinned, std::string_view now) {
    std::vector<std::string> before = pieces_of(pinned, '\n');
    std::vector<std::string> after = pieces_of(now, '\n');
    const std::size_t count = std::max(before.size(), after.size());
    before.resize(count, "(nothing)");
    after.resize(count, "(nothing)");

    std::string report;
    std::string heading;
    int differing = 0;
    for (std::size_t i = 0; i < count; ++i) {
        heading = before[i].starts_with('#') ? before[i] : heading;
        if (!lines_agree(before[i], after[i]) && ++differing <= most_lines_shown) {
            report += fmt::format("line {} {}\n  was: {}\n  now: {}\n", i + 1, heading, before[i],
                                  after[i]);
        }
    }
    return differing > most_lines_shown
               ? fmt::format("{}{} lines differ in all.\n", report, differing)
               : report;
}

std::string differences(const Image& pinned, const Image& now, double most_mean_difference) {
    if (pinned.width != now.width || pinned.height != now.height) {
        return fmt::format("It was {} x {}, and is {} x {}.\n", pinned.width, pinned.height,
                           now.width, now.height);
    }
    double sum = 0;
    int strong = 0;
    for (std::size_t i = 0; i < now.pixels.size(); i += 4) {
        int largest = 0;
        for (std::size_t channel = i; channel < i + 4; ++channel) {
            largest = std::max(largest, std::abs(pinned.pixels[channel] - now.pixels[channel]));
        }
        sum += largest;
        strong += largest > strong_difference ? 1 : 0;
    }
    const double pixels = static_cast<double>(now.width) * now.height;
    return sum / pixels <= most_mean_difference && strong <= most_strong_share * pixels
               ? ""
               : fmt::format("Its pixels differ by {:.2f} of 255 on average, and {} by over {}.\n",
                             sum / pixels, strong, strong_difference);
}

std::string read_bytes(const fs::path& file) {
    std::ifstream stream{file, std::ios::binary};
    return {std::istreambuf_iterator<char>{stream}, {}};
}

Image read_png(const fs::path& file) {
    Image image;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels{
        stbi_load(file.string().c_str(), &image.width, &image.height, nullptr, 4), stbi_image_free};
    if (pixels == nullptr) {
        return {};
    }
    image.pixels.assign(pixels.get(), pixels.get() + std::size_t{4} * image.width * image.height);
    return image;
}

void expect_pinned(const fs::path& file, std::string_view text) {
    ASSERT_FALSE(text.empty()) << file << " would pin nothing";
    settle(file, differences(read_bytes(file), text), text);
}

void expect_pinned(const fs::path& file, const Image& picture, double most_mean_difference) {
    settle(file, differences(read_png(file), picture, most_mean_difference), picture);
}

} // namespace diorama::test
