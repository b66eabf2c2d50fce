#include "games/warcraft/map/format/object_data.hpp"

#include "games/warcraft/map/format/fields.hpp"

#include <fmt/core.h>

namespace diorama::warcraft::w3x {
namespace {

enum class Kind : std::uint32_t { integer, real, unreal, text };

void read_changes(core::ByteReader& in, bool has_levels, Object& object) {
    for (auto count = in.read<std::uint32_t>(); count > 0 && !in.failed(); --count) {
        Object::Change change{read_id(in)};
        const auto kind = in.read<Kind>();
        if (has_levels) {
            change.level = in.read<std::int32_t>();
            in.read<std::uint32_t>(); // The column of an ability's data.
        }
        change.value = kind == Kind::text      ? read_text(in)
                       : kind == Kind::integer ? std::to_string(in.read<std::int32_t>())
                                               : fmt::format("{}", in.read<float>());
        in.read<core::Tag>();
        if (!in.failed()) {
            object.changes.push_back(std::move(change));
        }
    }
}

} // namespace

std::vector<Object> read_objects(core::ByteView bytes, bool has_levels, std::string_view name,
                                 core::Warnings& warnings) {
    core::ByteReader in{bytes};
    const bool has_sets = in.read<std::uint32_t>() >= 3;
    std::vector<Object> objects;
    for (const bool is_new : {false, true}) {
        for (auto count = in.read<std::uint32_t>(); count > 0 && !in.failed(); --count) {
            Object object{read_id(in), read_id(in)};
            object.id = is_new ? object.id : object.base;
            for (auto sets = has_sets ? in.read<std::uint32_t>() : 1; sets > 0 && !in.failed();
                 --sets) {
                in.take(has_sets ? sizeof sets : 0);
                read_changes(in, has_levels, object);
            }
            objects.push_back(std::move(object));
        }
    }
    if (in.failed()) {
        warnings.add(cut_short(name, in));
    }
    return objects;
}

} // namespace diorama::warcraft::w3x
