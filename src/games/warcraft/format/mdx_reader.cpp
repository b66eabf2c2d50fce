// Reads the chunks of an MDX file, and decides what damage a model can survive.
#include "core/try.hpp"
#include "games/warcraft/format/mdx_chunks.hpp"
#include "games/warcraft/format/mdx_record_reader.hpp"
#include "games/warcraft/format/readers.hpp"

namespace diorama::warcraft::mdx {
namespace {

/// After this many, the rest of a chunk is taken for garbage.
constexpr int most_damaged_records = 16;

constexpr std::array drawn_tags = {core::tag("GEOS"), core::tag("PREM"), core::tag("PRE2"),
                                   core::tag("CORN"), core::tag("RIBB")};

/// Tools write these after everything that is drawn.
constexpr std::array closing_tags = {core::tag("CAMS"), core::tag("EVTS"), core::tag("CLID"),
                                     core::tag("FAFX"), core::tag("BPOS")};

bool is_among(core::Tag tag, std::span<const core::Tag> tags) {
    return std::ranges::find(tags, tag) != tags.end();
}

bool mentions_drawn_chunk(core::ByteView bytes) {
    return std::ranges::any_of(drawn_tags, [&](core::Tag tag) {
        return core::as_text(bytes).find(core::to_string(tag)) != std::string_view::npos;
    });
}

bool draws_something(const Model& model) {
    const auto has_faces = [](const Geoset& geoset) { return !geoset.indices.empty(); };
    return std::ranges::any_of(model.geosets, has_faces) || !model.model_emitters.empty() ||
           !model.particle_emitters.empty() || !model.popcorn_emitters.empty() ||
           !model.ribbon_emitters.empty();
}

/// Those files have one more byte in MODL, and a count before their larger sequences.
bool is_early_world_of_warcraft(std::uint32_t file_version, std::span<const ChunkSpan> chunks) {
    constexpr std::uint32_t first_version = 1300;
    constexpr std::uint32_t last_version = 1500;
    constexpr std::size_t model_size = 373;
    constexpr std::size_t sequence_size = 140;
    const auto gives_it_away = [](const ChunkSpan& chunk) {
        const std::size_t count = chunk.reader().read<std::uint32_t>();
        return (chunk.tag == model_tag && chunk.stated_size == model_size) ||
               (chunk.tag == core::tag("SEQS") &&
                chunk.stated_size == sizeof(std::uint32_t) + count * sequence_size);
    };
    return file_version >= first_version && file_version <= last_version &&
           std::ranges::any_of(chunks, gives_it_away);
}

/// Other records refer to these by their place, so a damaged one leaves a blank.
template <class R>
concept Numbered = Is<R, Material> || Is<R, Geoset> || Is<R, GeosetAnimation>;

/// The layout of these depends on the version.
template <class R>
concept Versioned = Is<R, Material> || Is<R, Geoset> || Is<R, Light> || Is<R, Camera>;

/// A version for each layout, the likeliest first.
constexpr std::array layouts{version::classic,       version::fresnel,
                             version::texture_lists, version::shadow_intensity,
                             version::shadow_range,  version::light_falloff,
                             version::reforged};

/// How well the records that depend on the version suit one layout.
struct Fit {
    std::size_t sound = 0;
    std::size_t faulty = 0;
};

/// How many records the sizes promise, as a hint for reserving.
template <class R>
std::size_t count_records(core::ByteReader in) {
    constexpr std::size_t smallest_with_node = 96;
    constexpr std::size_t after_size = Is<R, Bone> ? 2 * sizeof(std::int32_t) : 0;
    const std::size_t most = in.remaining() / smallest_with_node;
    std::size_t count = 0;
    for (; count < most && in.remaining() > 0; ++count) {
        in.take(in.peek<std::uint32_t>() + after_size);
    }
    return in.failed() ? 0 : count;
}

class MdxReader {
public:
    /// `layout` overrules the version that the file states.
    MdxReader(core::ByteView bytes, std::string_view name, std::optional<std::uint32_t> layout)
        : bytes_{bytes}, spans_{find_chunks(bytes)}, context_{name, bytes.size()}, layout_{layout} {
    }

    const Fit& fit() const { return fit_; }
    std::vector<Diagnostic> take_warnings() { return context_.warnings.take(); }

    Result<Model> read() {
        DIORAMA_TRY(read_version());
        model_.chunks.reserve(spans_.size());
        for (const ChunkSpan& span : spans_) {
            read_chunk(span);
        }
        read_tail();
        if (loss_ && !draws_something(model_)) {
            return core::error(loss_->code, {context_.file, loss_->offset},
                               loss_->message + ", and nothing is left to draw",
                               "get the file again from its source");
        }
        return std::move(model_);
    }

private:
    /// Remembers the first damage that may have taken geosets or emitters with it.
    void note_loss(bool may_be_drawn, const Diagnostic& damage) {
        if (may_be_drawn && !loss_) {
            loss_ = damage;
        }
    }

    Result<> read_version() {
        if (spans_.empty()) {
            return core::error("bad-header", {context_.file, sizeof(file_tag)},
                               "no chunk follows MDLX");
        }
        const auto span = std::ranges::find(spans_, version_tag, &ChunkSpan::tag);
        if (span == spans_.end()) {
            context_.version = model_.version = layout_.value_or(version::classic);
            context_.warn("unknown-version", sizeof(file_tag),
                          fmt::format("there is no VERS chunk; {} is assumed", model_.version));
            return {};
        }
        const core::Position place{context_.file, span->start()};
        if (span->payload.size() < sizeof(model_.version)) {
            return core::error("bad-header", place, "the VERS chunk is too short for a version");
        }
        context_.version = model_.version = span->reader().read<std::uint32_t>();
        if (is_early_world_of_warcraft(model_.version, spans_)) {
            return core::error("wrong-game", place,
                               fmt::format("this is an early World of Warcraft model (version {}), "
                                           "whose layout differs from Warcraft III's",
                                           model_.version));
        }
        if (layout_) {
            context_.warn("wrong-version", span->start(),
                          fmt::format("it says version {}, but is laid out as {}, and is read so",
                                      model_.version, *layout_));
            model_.wrong_version = model_.version;
            context_.version = model_.version = *layout_;
        }
        const std::uint32_t nearest = std::clamp(model_.version, version::classic, version::latest);
        if (nearest != model_.version) {
            context_.warn(
                "unknown-version", span->start(),
                fmt::format("version {} is unknown; it is read as {}", model_.version, nearest));
        }
        return {};
    }

    void check_size(const ChunkSpan& span) {
        if (span.payload.size() == span.stated_size) {
            return;
        }
        const std::string sizes =
            fmt::format("the {} chunk states {} bytes and has {}", core::to_string(span.tag),
                        span.stated_size, span.payload.size());
        if (span.end() == bytes_.size()) {
            note_loss(!is_among(span.tag, closing_tags),
                      context_.warn("cut-off", span.offset, "the file is cut off: " + sizes));
        } else {
            note_loss(mentions_drawn_chunk(span.payload),
                      context_.warn("wrong-size", span.offset, sizes));
        }
    }

    void read_chunk(const ChunkSpan& span) {
        check_size(span);
        context_.chunk = span.tag;
        core::ByteReader in = span.reader();
        Chunk chunk{span.tag};
        if (span.tag == version_tag && !std::exchange(has_version_, true)) {
            chunk.records = 1;
            in.read<std::uint32_t>();
        } else if (span.tag == model_tag && !std::exchange(has_model_, true)) {
            chunk.records = 1;
            read_model_chunk(in);
        } else if (!is_known_chunk(span.tag)) {
            context_.warn(
                "unknown-chunk", span.offset,
                fmt::format("the unknown chunk {} is kept but not used", to_string(span.tag)));
        }
        for_each_list(model_, [&](core::Tag tag, auto& list, std::uint32_t) {
            if (tag == span.tag) {
                const std::size_t before = list.size();
                read_list(in, list, chunk.unread);
                chunk.records = list.size() - before;
            }
        });
        keep_rest(in, chunk.unread);
        model_.chunks.push_back(std::move(chunk));
    }

    void read_model_chunk(core::ByteReader& in) {
        const core::ByteReader start = in;
        FieldReader fields{context_, in};
        describe(fields, model_);
        if (in.failed()) {
            context_.warn_overrun(start.offset(), start.offset() + start.remaining());
        }
    }

    template <core::Plain R>
    void read_list(core::ByteReader& in, std::vector<R>& list, core::Bytes& /*unread*/) {
        const std::size_t start = in.offset();
        const std::size_t limit = start + in.remaining();
        std::size_t stated = 0;
        if constexpr (Is<R, BindPose>) {
            stated = in.read<std::uint32_t>();
        }
        const std::vector<R> found = in.read_array<R>(in.remaining() / sizeof(R));
        list.insert(list.end(), found.begin(), found.end());
        if (in.remaining() > 0 || stated > found.size()) {
            context_.warn_overrun(in.offset(), limit);
        }
    }

    template <class R>
    void read_list(core::ByteReader& in, std::vector<R>& list, core::Bytes& unread) {
        if (list.empty()) {
            list.reserve(count_records<R>(in));
        }
        for (int damaged = 0; in.remaining() > 0 && damaged < most_damaged_records;) {
            const core::ByteReader start = in;
            const std::size_t warnings = context_.record_warnings;
            read_record(context_, in, list.emplace_back());
            if constexpr (Versioned<R>) {
                ++(in.failed() || context_.record_warnings > warnings ? fit_.faulty : fit_.sound);
            }
            if (in.failed()) {
                ++damaged;
                in = start;
                list.pop_back();
                if (skip_damaged_record(in, Sized<R>, unread) && Numbered<R>) {
                    list.emplace_back();
                }
            }
        }
    }

    /// Moves the record to `unread` and returns true, or all the rest when its end is unknown.
    bool skip_damaged_record(core::ByteReader& in, bool is_sized, core::Bytes& unread) {
        const std::size_t start = in.offset();
        const std::size_t size = in.peek<std::uint32_t>();
        const bool has_end = is_sized && size >= sizeof(std::uint32_t) && size <= in.remaining();
        core::ByteReader record = in.section(has_end ? size : in.remaining());
        keep_rest(record, unread);
        const std::string fault = std::exchange(context_.fault, {});
        note_loss(is_among(context_.chunk, drawn_tags),
                  fault.empty() ? context_.warn_overrun(start, in.offset())
                                : context_.warn_record("damaged-record", start, fault));
        return has_end;
    }

    void read_tail() {
        const std::size_t start = spans_.back().end();
        const core::ByteView tail = bytes_.subspan(start);
        model_.unread.assign(tail.begin(), tail.end());
        if (is_cut_off_chunk(tail)) {
            note_loss(
                !is_among(spans_.back().tag, closing_tags),
                context_.warn("cut-off", start, "the file is cut off at the start of a chunk"));
        } else if (!tail.empty()) {
            note_loss(mentions_drawn_chunk(tail),
                      context_.warn("trailing-bytes", start,
                                    fmt::format("the last {} bytes are not a chunk", tail.size())));
        }
    }

    core::ByteView bytes_;
    std::vector<ChunkSpan> spans_;
    ReadContext context_;
    std::optional<std::uint32_t> layout_;
    Fit fit_;
    Model model_;
    bool has_version_ = false;
    bool has_model_ = false;
    std::optional<Diagnostic> loss_;
};

struct Attempt {
    Result<Model> model;
    Fit fit;
    std::vector<Diagnostic> warnings;
};

Attempt read_as(core::ByteView bytes, std::string_view name, std::optional<std::uint32_t> layout) {
    MdxReader reader{bytes, name, layout};
    return {reader.read(), reader.fit(), reader.take_warnings()};
}

} // namespace

bool is_mdx(core::ByteView bytes) {
    return core::ByteReader{bytes}.read<core::Tag>() == file_tag;
}

Result<Model> read_mdx(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    Attempt best = read_as(bytes, name, std::nullopt);
    for (std::size_t i = 0; i < layouts.size() && best.fit.faulty > 0; ++i) {
        if (Attempt other = read_as(bytes, name, layouts[i]); other.fit.sound > best.fit.sound) {
            best = std::move(other);
        }
    }
    if (best.model) {
        for (Diagnostic& warning : best.warnings) {
            warnings.add(std::move(warning));
        }
    }
    return std::move(best.model);
}

} // namespace diorama::warcraft::mdx
