#include "vfs/casc/build_info.hpp"

#include "core/text.hpp"
#include "vfs/locales.hpp"

#include <algorithm>
#include <set>

namespace diorama::vfs::casc {
namespace {

/// Lines of fields between bars. The first names the columns, as in "Build Key!HEX:16".
class BarTable {
public:
    explicit BarTable(core::ByteView bytes) : text_{core::decode_text(bytes)} {
        lines_ = core::split(text_, "\n");
        std::erase_if(lines_, [](std::string_view line) { return line.starts_with('#'); });
    }
    BarTable(const BarTable&) = delete;
    BarTable& operator=(const BarTable&) = delete;

    std::size_t row_count() const { return std::max<std::size_t>(lines_.size(), 1) - 1; }

    std::optional<std::size_t> column(std::string_view name) const {
        std::string_view heads = lines_.empty() ? "" : lines_.front();
        for (std::size_t index = 0; !heads.empty(); ++index) {
            const std::string_view head = take_field(heads);
            if (core::equal_ignoring_case(head.substr(0, head.find('!')), name)) {
                return index;
            }
        }
        return std::nullopt;
    }

    /// Empty when there is none.
    std::string_view field(std::size_t row, std::optional<std::size_t> column) const {
        std::string_view rest = column ? lines_[row + 1] : "";
        for (std::size_t i = 0; !rest.empty() && i < column; ++i) {
            take_field(rest);
        }
        return take_field(rest);
    }

private:
    static std::string_view take_field(std::string_view& line) {
        const std::string_view field = line.substr(0, line.find('|'));
        line.remove_prefix(std::min(field.size() + 1, line.size()));
        return core::trim(field);
    }

    std::string text_;
    std::vector<std::string_view> lines_;
};

/// Tags come in groups, as in "Windows US? enUS speech?:Windows US? deDE text?".
std::string locale_in(std::string_view tags) {
    std::string_view found;
    for (const std::string_view group : core::split(tags, ":")) {
        const bool is_for_text = core::lower_case(group).find("text") != std::string_view::npos;
        for (const std::string_view word : core::split(group, " ?")) {
            if (const std::optional<std::string_view> locale = known_locale(word)) {
                if (is_for_text) {
                    return std::string{*locale};
                }
                found = found.empty() ? *locale : found;
            }
        }
    }
    return std::string{found};
}

} // namespace

Result<std::vector<Build>> read_build_info(core::ByteView bytes, std::string_view name) {
    const BarTable table{bytes};
    const auto active = table.column("Active");
    const auto key = table.column("Build Key");
    const auto product = table.column("Product");
    const auto tags = table.column("Tags");
    std::vector<Build> builds;
    std::set<std::string> products;
    for (const bool must_be_active : {true, false}) {
        for (std::size_t row = 0; row < table.row_count(); ++row) {
            const std::optional<Md5> parsed = parse_key(table.field(row, key));
            const std::string code = core::lower_case(table.field(row, product));
            if (parsed && (!must_be_active || table.field(row, active) == "1") &&
                products.insert(code).second) {
                builds.push_back({code, *parsed, locale_in(table.field(row, tags))});
            }
        }
        if (!builds.empty()) {
            return builds;
        }
    }
    return damaged(name, "it has no row with a Build Key, in columns between bars");
}

std::string read_flavor(core::ByteView bytes) {
    const BarTable table{bytes};
    return table.row_count() == 0
               ? ""
               : core::lower_case(table.field(0, table.column("Product Flavor")));
}

BuildConfig read_build_config(core::ByteView bytes) {
    const std::string text = core::decode_text(bytes);
    BuildConfig config;
    for (const std::string_view line : core::split(text, "\n")) {
        const std::vector<std::string_view> words = core::split(line, "= \t");
        if (words.size() < 2) {
            continue;
        }
        const std::string name = core::lower_case(words[0]);
        const std::optional<Md5> second = words.size() > 2 ? parse_key(words[2]) : std::nullopt;
        if (name == "build-uid") {
            config.product = core::lower_case(words[1]);
        } else if (name == "root") {
            config.root = parse_key(words[1]);
        } else if (second && name == "encoding") {
            config.encoding = shortened(*second);
        } else if (second && name == "vfs-root") {
            config.vfs_root = shortened(*second);
        } else if (second && name.starts_with("vfs-")) {
            config.manifests.push_back(shortened(*second));
        }
    }
    std::ranges::sort(config.manifests);
    return config;
}

} // namespace diorama::vfs::casc
