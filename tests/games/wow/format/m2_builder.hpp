// Writes M2 files of any version, by the offsets of the format and with none of the reader's types.
#pragma once

#include "games/wow/format/packing.hpp"

#include <glm/vec3.hpp>

#include <map>

namespace diorama::test {

/// Every layout: 260 packs rotations, 262 narrows an emitter's blend, 264 splits off the skin and
/// the keys, 272 lengthens emitters, and 274 is written in chunks.
inline constexpr std::array m2_versions{256, 260, 262, 263, 264, 272, 274};

/// One sequence's keys. Times count from its start.
struct M2Keys {
    std::vector<int> times;
    std::string values;
};

struct M2Sequence {
    int id = 0;
    int flags = 0x20; ///< With none, its keys go into the .anim file.
    int alias = 0;
};

struct M2Bone {
    int flags = 0;
    int parent = -1;
    std::string translation; ///< These three are from `track`, or empty.
    std::string rotation;
    std::string scale;
    glm::vec3 pivot{0};
};

/// Its particles are red, then half-clear green a quarter through life, then clear blue. Their
/// sizes are 1, 2 and 3.
struct M2Emitter {
    int flags = 0;
    int shape = 1;
    float speed = 0;
    float gravity = 0;
    float life = 1;
    float rate = 10;
    float length = 0;
    float width = 0;
    float drag = 0;
    float spin = 0;
    std::string enabled;
};

/// A square, 20 across, that faces +X and follows the last bone. Each sequence lasts a second.
class M2Builder {
public:
    static constexpr int skin_id = 900;
    static constexpr int animation_id = 901;
    static constexpr int skeleton_id = 902;
    static constexpr int first_texture_id = 800;

    explicit M2Builder(int version = 264, std::vector<M2Sequence> sequences = {{}})
        : version_{version}, sequences_{std::move(sequences)} {}

    std::string track(const std::vector<M2Keys>& keys, int interpolation = 1, int loop = -1) {
        std::vector<std::string> first;
        std::vector<std::string> second;
        std::vector<int> times;
        std::string values;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (split()) {
                std::string& file = loop < 0 && sequences_[i].flags == 0 ? animation_ : image_;
                first.push_back(list(file, keys[i].times));
                second.push_back(append(file, keys[i].times.size(), keys[i].values));
                continue;
            }
            const auto before = static_cast<int>(times.size());
            for (const int time : keys[i].times) {
                times.push_back(time + (loop < 0 ? start_of(i) : 0));
            }
            first.push_back(pack(before, static_cast<int>(times.size()) - 1));
            values += keys[i].values;
        }
        const std::string head = shorts(interpolation, loop) + list(image_, first);
        if (split()) {
            return head + list(image_, second);
        }
        const std::string time_list = list(image_, times);
        return head + time_list + append(image_, times.size(), values);
    }

    /// A key of a bone's rotation about Z.
    std::string turn(float z, float w) const {
        const auto packed = [](float value) { return (value + 1) * 65535 / 2 + 0.5F; };
        return version_ < 260 ? pack(0.0F, 0.0F, z, w)
                              : shorts(packed(0), packed(0), packed(z), packed(w));
    }

    /// `name` + ".m2" and its companions. In version 274 they are named by their file ids.
    std::map<std::string, std::string> files(const std::string& name = "model") const {
        M2Builder done = *this;
        const std::string skin = done.finish();
        if (version_ < 274) {
            return {{name + ".m2", done.image_},
                    {name + "00.skin", skin},
                    {name + "0004-00.anim", animation_}};
        }
        const std::string animation_ids = chunk("AFID", shorts(4, 0) + pack(animation_id));
        std::map<std::string, std::string> all{{"900.skin", skin},
                                               {"901.anim", chunk("AFM2", animation_)}};
        if (has_skeleton_file) {
            all["902.skel"] = done.take_skeleton() + animation_ids;
        }
        all[name + ".m2"] = chunk("MD21", done.image_) + chunk("SFID", pack(skin_id)) +
                            chunk("TXID", pack(first_texture_id, first_texture_id + 1)) +
                            (has_skeleton_file ? chunk("SKID", pack(skeleton_id)) : animation_ids);
        return all;
    }

    std::vector<int> global_loops;
    std::vector<M2Bone> bones{{}};
    std::vector<M2Emitter> emitters;
    std::vector<std::string> textures{"white.png"};
    std::string color; ///< These four are from `track`, or empty.
    std::string alpha;
    std::string opacity;
    std::string uv_shift;
    int texture_flags = 0;
    int first_uv_set = 0;
    int second_uv_set = 1;
    int material_flags = 0x1;
    int blend = 0;
    int shader = 0;
    std::vector<int> combiners;
    std::vector<int> texture_types; ///< Those that have none are of type 0.
    std::vector<int> geosets{0};    ///< Each draws the square once more.
    /// On the last bone: a right hand at (0, 3, 4), a red light at (5, 0, 0) and a ribbon that is 3
    /// high; and a portrait camera at (40, 0, 0).
    bool has_fixtures = false;
    bool has_skeleton_file = false; ///< In version 274.

private:
    bool split() const { return version_ >= 264; }
    static int start_of(std::size_t sequence) { return 3000 + 2000 * static_cast<int>(sequence); }

    static std::string append(std::string& file, std::size_t count, const std::string& bytes) {
        std::string where = pack(static_cast<int>(count), static_cast<int>(file.size()));
        file += bytes;
        return where;
    }

    template <class T>
    static std::string list(std::string& file, const std::vector<T>& items) {
        return append(file, items.size(), pack(items));
    }

    std::string or_keyless(const std::string& keys) const {
        return keys.empty() ? record(split() ? 20 : 28, {{0, shorts(0, -1)}}) : keys;
    }

    void set(int before_264, int from_264, std::size_t count, const std::string& bytes) {
        const std::string where = append(image_, count, bytes);
        image_.replace(split() ? from_264 : before_264, where.size(), where);
    }

    std::string curve(const std::string& values) {
        const std::string times = append(image_, 3, shorts(0, 8192, 32767));
        return times + append(image_, 3, values);
    }

    std::string emitter(const M2Emitter& one) {
        std::string tracks;
        int index = 0;
        for (const float value : {one.speed, 0.0F, 0.0F, 0.0F, one.gravity, one.life, one.rate,
                                  one.length, one.width, 0.0F}) {
            tracks += track({{{0}, pack(value)}});
            tracks += split() && (index == 5 || index == 6) ? pack(0.0F) : "";
            ++index;
        }
        const std::string head = record(
            0x34, {{0x04, pack(one.flags, 0.0F, 0.0F, 5.0F) + shorts(bones.size() - 1, 0)},
                   {0x28, version_ < 262 ? shorts(4, one.shape) : octets(4, one.shape, 9, 0)},
                   {0x2E, shorts(-3, 2, 4)}});
        if (!split()) {
            return record(504, {{0, head + tracks},
                                {0x14C, pack(0.25F, 0xFFFF0000U, 0x8000FF00U, 0x000000FFU)},
                                {0x15C, pack(1.0F, 2.0F, 3.0F) + shorts(0, 2, 1, 2, 7, 1)},
                                {0x194, pack(one.drag, one.spin)},
                                {0x1DC, or_keyless(one.enabled)}});
        }
        using Rgb = glm::vec3;
        return record(version_ == 264 ? 476 : 492,
                      {{0, head + tracks},
                       {0x104, curve(pack(Rgb{255, 0, 0}, Rgb{0, 255, 0}, Rgb{0, 0, 255}))},
                       {0x114, curve(shorts(32767, 16448, 0))},
                       {0x124, curve(pack(1.0F, 1.0F, 2.0F, 2.0F, 3.0F, 3.0F))},
                       {0x13C, curve(shorts(0, 2, 7))},
                       {0x174, pack(one.drag, 0.0F, 0.0F, one.spin)},
                       {0x1C8, or_keyless(one.enabled)}});
    }

    void write_motion() {
        set(0x14, 0x14, global_loops.size(), pack(global_loops));
        std::string bytes;
        for (std::size_t i = 0; i < sequences_.size(); ++i) {
            const M2Sequence& one = sequences_[i];
            const int size = split() ? 64 : 68;
            const std::string span = split() ? pack(1000) : pack(start_of(i), start_of(i) + 1000);
            bytes += record(size, {{0, pack(shorts(one.id, 0), span, 2.5F, one.flags)},
                                   {size - 4, shorts(-1, one.alias)}});
        }
        set(0x1C, 0x1C, sequences_.size(), bytes);
        bytes.clear();
        for (const M2Bone& one : bones) {
            bytes += pack(-1, one.flags, shorts(one.parent, 0), version_ < 260 ? "" : pack(77),
                          or_keyless(one.translation), or_keyless(one.rotation),
                          or_keyless(one.scale), one.pivot);
        }
        set(0x34, 0x2C, bones.size(), bytes);
        set(0x54, 0x48, 1, or_keyless(color) + or_keyless(alpha));
        set(0x64, 0x58, 1, or_keyless(opacity));
        set(0x74, 0x60, 1, or_keyless(uv_shift) + or_keyless({}) + or_keyless({}));
        bytes.clear();
        for (const M2Emitter& one : emitters) {
            bytes += emitter(one);
        }
        set(0x13C, 0x128, emitters.size(), bytes);
    }

    /// Each chunk is the whole image under another header, so that every offset holds in it.
    std::string take_skeleton() {
        const auto part = [&](const char* tag, std::size_t offset, std::size_t size) {
            const std::string lists = image_.substr(offset, size);
            image_.replace(offset, size, size, '\0');
            return chunk(tag, lists + image_.substr(size));
        };
        const std::string bone_chunk = part("SKB1", 0x2C, 16);
        const std::string attachment_chunk = part("SKA1", 0xF0, 16);
        return part("SKS1", 0x14, 24) + bone_chunk + attachment_chunk;
    }

    void write_fixtures() {
        using Xyz = glm::vec3;
        const auto always = [&](const std::string& value) { return track({{{0}, value}}); };
        const std::string none = or_keyless({});
        const std::size_t bone = bones.size() - 1;
        set(0x104, 0xF0, 1, pack(1, shorts(bone, 0), Xyz{0, 3, 4}, none));
        const std::string lamp_color = always(pack(Xyz{1, 0, 0}));
        const std::string one = always(pack(1.0F));
        set(0x11C, 0x108, 1,
            pack(shorts(1, bone), Xyz{5, 0, 0}, none, none, lamp_color, one, none, none, none));
        const bool zooms = version_ > 264;
        set(0x124, 0x110, 1,
            pack(0, zooms ? "" : pack(1.0F), 500.0F, 0.5F, none, Xyz{40, 0, 0}, none, Xyz{0}, none,
                 zooms ? always(pack(1.0F, 0.0F, 0.0F)) : ""));
        const std::string first = append(image_, 1, shorts(0));
        const std::string two = always(pack(2.0F));
        set(0x134, 0x120, 1,
            pack(-1, static_cast<int>(bone), Xyz{0}, first, first, lamp_color, none, two, one,
                 20.0F, 0.5F, 0.0F, shorts(1, 1), none, none, split() ? pack(0) : ""));
    }

    void write_surface() {
        const auto vertex = [&](float u, float v) {
            return pack(0.0F, 20 * u - 10, 10 - 20 * v, 255, octets(bones.size() - 1, 0, 0, 0),
                        1.0F, 0.0F, 0.0F, u, v, 0.25F, 0.5F);
        };
        set(0x44, 0x3C, 4, vertex(0, 1) + vertex(1, 1) + vertex(1, 0) + vertex(0, 0));
        std::string bytes;
        for (std::size_t i = 0; i < textures.size(); ++i) {
            const std::string stored = version_ < 274 ? textures[i] + '\0' : "";
            bytes += pack(i < texture_types.size() ? texture_types[i] : 0, texture_flags,
                          append(image_, stored.size(), stored));
        }
        set(0x5C, 0x50, textures.size(), bytes);
        set(0x84, 0x70, 1, shorts(material_flags, blend));
        set(0x94, 0x80, 2, shorts(0, 1));
        set(0x9C, 0x88, 2, shorts(first_uv_set, second_uv_set));
        set(0xA4, 0x90, 1, shorts(0));
        set(0xAC, 0x98, 2, shorts(0, -1));
        set(0xEC, 0xD8, 3, shorts(2, 1, 0));
        set(0xF4, 0xE0, 3, pack(glm::vec3{0}, glm::vec3{1, 0, 0}, glm::vec3{0, 1, 0}));
    }

    /// Gives the skin file.
    std::string finish() {
        image_.replace(0, 8, "MD20" + pack(version_));
        set(0x08, 0x08, 7, std::string{"Square"} + '\0');
        write_motion();
        write_surface();
        if (has_fixtures) {
            write_fixtures();
        }
        image_.replace(0x10, 4, pack(combiners.empty() ? 0 : 0x8));
        set(0x144, 0x130, combiners.size(),
            pack(std::vector<std::uint16_t>{combiners.begin(), combiners.end()}));
        const int submesh_size = version_ < 260 ? 32 : 48;
        std::string submeshes = record(submesh_size, {});
        std::string batches;
        for (std::size_t i = 0; i < geosets.size(); ++i) {
            submeshes += record(submesh_size, {{0, shorts(geosets[i])}, {10, shorts(6)}});
            batches += record(24, {{2, shorts(shader, i + 1)}, {14, shorts(textures.size())}});
        }
        std::string skin = record(48, {{0, "SKIN"}});
        std::string& file = split() ? skin : image_;
        const std::string view = record(44, {{0, append(file, 4, shorts(3, 2, 1, 0))},
                                             {8, append(file, 6, shorts(3, 2, 1, 3, 1, 0))},
                                             {24, append(file, geosets.size() + 1, submeshes)},
                                             {32, append(file, geosets.size(), batches)}});
        if (split()) {
            image_.replace(0x44, 4, pack(1));
            return skin.replace(4, view.size(), view);
        }
        set(0x4C, 0, 1, view);
        return {};
    }

    int version_;
    std::vector<M2Sequence> sequences_;
    std::string image_ = std::string(0x150, '\0');
    std::string animation_;
};

} // namespace diorama::test
