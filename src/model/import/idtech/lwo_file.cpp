#include "model/import/idtech/lwo_file.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

namespace diorama::importing::idtech::lwo {
namespace {

using core::tag;

class Parser {
public:
    explicit Parser(std::string_view file) : name_{file} { file_.layers.emplace_back(); }

    Result<File> parse(core::ByteView bytes) {
        constexpr std::size_t header_bytes = 8;
        Fields form{core::ByteReader{bytes}};
        form.tag();
        const std::size_t end = header_bytes + form.integer(4);
        is_lwob_ = form.tag() == tag("LWOB");
        while (form.offset() < end && form.remaining() > 0) {
            const std::size_t start = form.offset();
            const core::Tag id = form.tag();
            Fields chunk = form.body(4);
            if (chunk.failed()) {
                return damage(
                    start, fmt::format("the file ends within its {} chunk", core::to_string(id)));
            }
            DIORAMA_TRY(read_chunk(id, chunk));
            if (chunk.failed()) {
                return damage(chunk.offset(), fmt::format("its {} chunk ends within a record",
                                                          core::to_string(id)));
            }
        }
        // Some exporters count the header in the size.
        if (end > bytes.size() + header_bytes) {
            return damage(bytes.size(),
                          fmt::format("the file ends {} bytes early", end - bytes.size()));
        }
        return std::move(file_);
    }

private:
    Diagnostic damage(std::size_t offset, std::string message) const {
        return core::error("mesh-damaged", {name_, offset}, std::move(message));
    }

    Layer& layer() { return file_.layers.back(); }

    Result<> read_chunk(core::Tag id, Fields& chunk) {
        if (id == tag("POLS")) {
            return read_polygons(chunk);
        }
        if (id == tag("PTAG")) {
            return read_polygon_tags(chunk);
        }
        if (id == tag("LAYR")) {
            start_layer(chunk);
        } else if (id == tag("TAGS") || id == tag("SRFS")) {
            first_tag_ = file_.tags.size();
            while (chunk.remaining() > 0) {
                file_.tags.push_back(chunk.text());
            }
        } else if (id == tag("PNTS")) {
            first_point_ = layer().points.size();
            while (chunk.remaining() > 0) {
                layer().points.push_back(chunk.vector());
            }
        } else if (id == tag("VMAP") || id == tag("VMAD")) {
            read_vertex_map(chunk, id == tag("VMAD"));
        } else if (id == tag("SURF")) {
            const Surface surface = read_surface(chunk, is_lwob_);
            file_.surfaces.try_emplace(surface.name, surface);
        } else if (id == tag("CLIP") && !is_lwob_) {
            const std::uint32_t number = chunk.integer(4);
            if (chunk.remaining() > 0 && chunk.tag() == tag("STIL")) {
                file_.clips.try_emplace(number, chunk.body(2).text());
            }
        }
        return {};
    }

    /// What comes before the first LAYR chunk belongs to that layer.
    void start_layer(Fields chunk) {
        constexpr std::size_t number_flags_and_pivot_bytes = 16;
        if (std::exchange(has_layer_chunk_, true)) {
            file_.layers.emplace_back();
            first_point_ = first_polygon_ = 0;
        }
        chunk.skip(number_flags_and_pivot_bytes);
        layer().name = chunk.text();
    }

    /// Its surface counts from one. A negative one says that detail polygons follow, which the game
    /// takes as ordinary ones.
    static std::uint32_t read_lwob_tag(Fields& chunk) {
        const int surface = static_cast<std::int16_t>(chunk.integer(2));
        chunk.skip(surface < 0 ? 2 : 0);
        return static_cast<std::uint32_t>(std::max(std::abs(surface) - 1, 0));
    }

    Result<> read_polygons(Fields& chunk) {
        constexpr std::uint32_t count_mask = 0x3FF; // The other bits are flags.
        const core::Tag type = is_lwob_ ? tag("FACE") : chunk.tag();
        const bool are_faces = type == tag("FACE") || type == tag("PTCH") || type == tag("SUBD");
        first_polygon_ = layer().polygons.size();
        while (chunk.remaining() > 0) {
            Polygon& polygon = layer().polygons.emplace_back();
            for (std::uint32_t left = chunk.integer(2) & count_mask; left > 0; --left) {
                const std::size_t start = chunk.offset();
                const std::size_t point =
                    first_point_ + (is_lwob_ ? chunk.integer(2) : chunk.index());
                if (point >= layer().points.size()) {
                    return damage(start, fmt::format("a polygon names point {}, and there are "
                                                     "only {}",
                                                     point, layer().points.size()));
                }
                if (are_faces) {
                    polygon.points.push_back(static_cast<std::uint32_t>(point));
                }
            }
            polygon.tag = is_lwob_ ? read_lwob_tag(chunk) : 0;
        }
        return {};
    }

    Result<> read_polygon_tags(Fields& chunk) {
        const core::Tag type = chunk.tag();
        while ((type == tag("SURF") || type == tag("SMGP")) && chunk.remaining() > 0) {
            const std::size_t start = chunk.offset();
            const std::size_t index = first_polygon_ + chunk.index();
            if (index >= layer().polygons.size()) {
                return damage(start, fmt::format("a tag names polygon {}, and there are only {}",
                                                 index, layer().polygons.size()));
            }
            Polygon& polygon = layer().polygons[index];
            (type == tag("SURF") ? polygon.tag : polygon.smoothing_group) =
                static_cast<std::uint32_t>(first_tag_ + chunk.index());
        }
        return {};
    }

    /// A value for a point or a corner that is not there does no harm, since nothing asks for it.
    void read_vertex_map(Fields& chunk, bool of_corners) {
        const core::Tag type = chunk.tag();
        const std::size_t dimension = chunk.integer(2);
        const bool is_color = type == tag("RGB ") || type == tag("RGBA");
        const std::size_t used = is_color ? 3 : 2;
        if ((!is_color && type != tag("TXUV")) || dimension < used) {
            return;
        }
        const std::string_view name = chunk.text();
        VertexMap& named = is_color ? layer().colors : layer().uv_maps[name];
        while (chunk.remaining() > 0) {
            const auto point = static_cast<std::uint32_t>(first_point_ + chunk.index());
            const auto polygon =
                static_cast<std::uint32_t>(of_corners ? first_polygon_ + chunk.index() : 0);
            glm::vec3 value{chunk.number(), chunk.number(), is_color ? chunk.number() : 0};
            value.y = is_color ? value.y : 1 - value.y;
            chunk.skip((dimension - used) * sizeof(float));
            for (VertexMap* map : {&named, is_color ? &named : &layer().all_uvs}) {
                (of_corners ? map->of_corners[{polygon, point}] : map->of_points[point]) = value;
            }
        }
    }

    std::string_view name_;
    File file_;
    bool is_lwob_ = false;
    bool has_layer_chunk_ = false;
    // An index counts from the start of the last chunk of its kind.
    std::size_t first_tag_ = 0;
    std::size_t first_point_ = 0;
    std::size_t first_polygon_ = 0;
};

} // namespace

std::optional<glm::vec3> VertexMap::find(std::uint32_t polygon, std::uint32_t point) const {
    if (const auto corner = of_corners.find({polygon, point}); corner != of_corners.end()) {
        return corner->second;
    }
    const auto found = of_points.find(point);
    return found == of_points.end() ? std::nullopt : std::optional{found->second};
}

Result<File> parse(core::ByteView bytes, std::string_view file) {
    return Parser{file}.parse(bytes);
}

} // namespace diorama::importing::idtech::lwo
