// Builders of PTCH patches.
#pragma once

#include "vfs/md5.hpp"

#include <algorithm>

namespace diorama::test {

inline std::string words_of(std::initializer_list<std::size_t> words) {
    core::ByteWriter writer;
    for (const std::size_t word : words) {
        writer.write(static_cast<std::uint32_t>(word));
    }
    return std::string{core::as_text(writer.finish())};
}

inline std::string patch_of(std::string_view before, std::string_view after,
                            std::string_view method, std::size_t body_size, std::string_view body) {
    const auto md5 = [](std::string_view text) {
        return std::string{core::as_text(vfs::md5_of(core::as_bytes(text)))};
    };
    return ("PTCH" + words_of({68 + body_size, before.size(), after.size()}) + "MD5_" +
            words_of({40}) + md5(before) + md5(after) + "XFRM" + words_of({12 + body.size()}))
        .append(method)
        .append(body);
}

inline std::string copy_patch(std::string_view before, std::string_view after) {
    return patch_of(before, after, "COPY", after.size(), after);
}

/// Takes the start of `before` twice, with differences added, and each time goes on with new bytes.
inline std::string diff_patch(std::string_view before, std::string_view after) {
    const std::size_t half = after.size() / 2;
    const std::size_t summed = std::min(half, before.size());
    std::string sums;
    std::string fresh;
    for (const std::string_view part : {after.substr(0, half), after.substr(half)}) {
        for (std::size_t i = 0; i < summed; ++i) {
            sums += static_cast<char>(part[i] - before[i]);
        }
        fresh += part.substr(summed);
    }
    const std::string body = "BSDIFF40" + words_of({24, 0, sums.size(), 0, after.size(), 0}) +
                             words_of({summed, half - summed, 0x80000000 + summed}) +
                             words_of({summed, after.size() - half - summed, 0}) + sums + fresh;
    std::string packed = words_of({body.size()});
    for (std::string_view rest = body; !rest.empty();) {
        const bool zeros = rest.front() == '\0';
        const std::size_t count = std::min({zeros ? rest.find_first_not_of('\0') : rest.find('\0'),
                                            rest.size(), std::size_t{128}});
        packed += static_cast<char>((zeros ? 0 : 0x80) + count - 1);
        packed += rest.substr(0, zeros ? 0 : count);
        rest.remove_prefix(count);
    }
    return patch_of(before, after, "BSD0", body.size(),
                    packed.size() < body.size() ? packed : body);
}

} // namespace diorama::test
