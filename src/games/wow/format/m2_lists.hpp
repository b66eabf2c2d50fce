// The lists and tracks that an M2 model's records point at, read within bounds.
#pragma once

#include "games/wow/format/m2.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::m2 {

/// From here on skins are files, and each sequence has its own keys.
constexpr std::uint32_t split_version = 264;
constexpr std::uint32_t packed_rotation_version = 260;

struct List {
    std::uint32_t count = 0;
    std::uint32_t offset = 0;
};

class ListReader {
public:
    /// `image` is the model within its file, where offsets count from.
    ListReader(core::ByteView image, std::uint32_t version, std::string_view name,
               core::Warnings& warnings)
        : image_{image}, version_{version}, name_{name}, warnings_{warnings} {}

    std::uint32_t version() const { return version_; }
    bool split() const { return version_ >= split_version; }
    std::size_t track_size() const { return split() ? 20 : 28; }

    /// Lets a file of this size be read. Lists may overlap, so that a small file could ask for any
    /// amount; real ones read each byte once.
    void allow(std::size_t file_size) {
        constexpr std::size_t most_rereads = 8;
        budget_ += most_rereads * file_size;
    }

    /// Says where offsets count from now, and where each sequence's keys are. The bytes must
    /// outlive it.
    void read_from(core::ByteView image, std::vector<core::ByteView> key_sources) {
        image_ = image;
        key_sources_ = std::move(key_sources);
    }

    core::ByteView bytes_of(List list, std::size_t size, core::ByteView source) {
        const std::size_t total = list.count * size;
        if (total > 0 && (list.offset > source.size() ||
                          total > std::min(source.size() - list.offset, budget_))) {
            warnings_.add_once(
                name_, core::warning("cut-off", {name_, list.offset},
                                     fmt::format("a list of {} records does not fit in its file",
                                                 list.count)));
            return {};
        }
        budget_ -= total;
        return total == 0 ? core::ByteView{} : source.subspan(list.offset, total);
    }

    template <class T>
    std::vector<T> items(List list, core::ByteView source) {
        const core::ByteView bytes = bytes_of(list, sizeof(T), source);
        return core::ByteReader{bytes}.read_array<T>(bytes.size() / sizeof(T));
    }

    template <class T>
    std::vector<T> items(core::ByteReader& record) {
        return items<T>(record.read<List>(), image_);
    }

    /// What `parse` makes of each record, given a reader over that record alone.
    template <class Parse>
    auto records(List list, std::size_t size, core::ByteView source, const Parse& parse) {
        std::vector<std::invoke_result_t<Parse, core::ByteReader&>> parsed;
        for (core::ByteReader all{bytes_of(list, size, source)}; all.remaining() > 0;) {
            core::ByteReader one = all.section(size);
            parsed.push_back(parse(one));
        }
        return parsed;
    }

    template <class Parse>
    auto records(core::ByteReader& header, std::size_t size, const Parse& parse) {
        return records(header.read<List>(), size, image_, parse);
    }

    std::string text(core::ByteReader& record) {
        const std::string_view whole = core::as_text(bytes_of(record.read<List>(), 1, image_));
        return std::string{whole.substr(0, whole.find('\0'))};
    }

    template <class Stored, class Convert = std::identity>
    auto track(core::ByteReader& record, const Convert& convert = {});

    /// Of whole numbers that are stored as `Stored`.
    template <class Stored>
    Track<float> stepped_track(core::ByteReader& record);
    /// Of fractions that are stored in 16 bits.
    Track<float> fixed_track(core::ByteReader& record);

private:
    core::ByteView image_;
    std::uint32_t version_;
    std::string_view name_;
    core::Warnings& warnings_;
    std::size_t budget_ = 0;
    std::vector<core::ByteView> key_sources_; ///< By sequence, from version 264.
};

template <class Stored, class Convert>
auto ListReader::track(core::ByteReader& record, const Convert& convert) {
    Track<std::remove_cvref_t<std::invoke_result_t<Convert, Stored>>> made{
        record.read<std::uint16_t>() == 0, record.read<std::int16_t>()};
    const auto append = [&](List time_list, List value_list, core::ByteView source) {
        const std::vector<std::uint32_t> times = items<std::uint32_t>(time_list, source);
        const std::vector<Stored> values = items<Stored>(value_list, source);
        const KeyRange range{static_cast<std::uint32_t>(made.values.size()),
                             static_cast<std::uint32_t>(std::min(times.size(), values.size()))};
        made.times_ms.insert(made.times_ms.end(), times.begin(), times.begin() + range.count);
        std::transform(values.begin(), values.begin() + range.count,
                       std::back_inserter(made.values), convert);
        return range;
    };
    if (split()) {
        const std::vector<List> times = items<List>(record);
        const std::vector<List> values = items<List>(record);
        for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
            const core::ByteView source =
                made.global_loop < 0 && i < key_sources_.size() ? key_sources_[i] : image_;
            made.ranges.push_back(source.empty() ? KeyRange{}
                                                 : append(times[i], values[i], source));
        }
        return made;
    }
    const auto ends = items<std::array<std::uint32_t, 2>>(record);
    const auto times = record.read<List>();
    const KeyRange all = append(times, record.read<List>(), image_);
    if (ends.empty() || made.global_loop >= 0) {
        made.ranges = {all};
        return made;
    }
    for (const auto& [first, last] : ends) {
        const bool sound = first <= last && first < all.count;
        made.ranges.push_back(sound ? KeyRange{first, std::min(last, all.count - 1) - first + 1}
                                    : all);
    }
    return made;
}

template <class Stored>
Track<float> ListReader::stepped_track(core::ByteReader& record) {
    Track<float> made =
        track<Stored>(record, [](Stored value) { return static_cast<float>(value); });
    made.stepped = true;
    return made;
}

inline Track<float> ListReader::fixed_track(core::ByteReader& record) {
    return track<std::int16_t>(
        record, [](std::int16_t value) { return static_cast<float>(value) / 32767; });
}

} // namespace diorama::wow::m2
