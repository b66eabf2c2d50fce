// The texts that say what a storage holds: `.build.info`, `.flavor.info` and a build's
// configuration.
#pragma once

#include "vfs/casc/keys.hpp"

namespace diorama::vfs::casc {

constexpr std::string_view build_info_name = ".build.info";
constexpr std::string_view flavor_info_name = ".flavor.info";

/// A row of `.build.info`.
struct Build {
    std::string product; ///< Such as "w3" or "wow_classic". Old files have none.
    Md5 key{};           ///< Names its configuration.
    std::string locale;  ///< Of its text, such as "enUS". It may be empty.
};

/// The first active row of each product; if no row is active, of all rows. There is at least one.
Result<std::vector<Build>> read_build_info(core::ByteView bytes, std::string_view name);

/// The product whose folder, such as `_retail_`, holds this `.flavor.info`. It may be empty.
std::string read_flavor(core::ByteView bytes);

struct BuildConfig {
    std::string product;
    std::optional<ContentKey> root;
    std::optional<EncodedKey> encoding;
    std::optional<EncodedKey> vfs_root;
    std::vector<EncodedKey> manifests; ///< Sorted.
};

/// Lines that make no sense are passed over.
BuildConfig read_build_config(core::ByteView bytes);

} // namespace diorama::vfs::casc
