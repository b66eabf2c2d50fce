// The MDL statements that have no field of their own in layout.hpp: flags, modes and inner blocks.
#pragma once

#include "games/warcraft/format/layout.hpp"
#include "games/warcraft/format/mdl_parser.hpp"

namespace diorama::warcraft::mdx {

/// Each reads the next statement and returns true, or leaves a word that it does not know.
bool read_special(Parser& in, Model& model);
bool read_special(Parser& in, Sequence& sequence);
bool read_special(Parser& in, Texture& texture);
bool read_special(Parser& in, Layer& layer);
bool read_special(Parser& in, Material& material);
bool read_special(Parser& in, Geoset& geoset);
bool read_special(Parser& in, GeosetAnimation& animation);
bool read_special(Parser& in, Node& node);
bool read_special(Parser& in, Light& light);
bool read_special(Parser& in, ModelEmitter& emitter);
bool read_special(Parser& in, ParticleEmitter& emitter);
bool read_special(Parser& in, PopcornEmitter& emitter);
bool read_special(Parser& in, EventObject& event);
bool read_special(Parser& in, Camera& camera);
bool read_special(Parser& in, CollisionShape& collision);

/// Reads the next statement, if a description has its keyword.
class StatementReader : public Visitor {
public:
    explicit StatementReader(Parser& in) : in_{in}, is_track_{in.track_follows()} {}

    bool done() const { return done_; }

    void field(const FieldName& name, auto& value) {
        if (!is_track_ && claim(name)) {
            in_.read(value);
            reorder(value, name.channels);
        }
    }

    void text(const FieldName& name, Text& text, std::size_t /*width*/) { field(name, text); }

    void track(const TrackName& name, auto& track) {
        if (is_track_ && claim(name)) {
            in_.read(track, name.channels);
        }
    }

private:
    bool claim(const FieldName& name) {
        if (done_) {
            return false;
        }
        done_ = in_.keyword(name.keyword);
        return done_;
    }

    Parser& in_;
    bool is_track_;
    bool done_ = false;
};

/// Reads one statement of the record, or of its node. MDL takes every field in every version.
template <class R>
bool read_statement(Parser& in, R& record) {
    if constexpr (requires { read_special(in, record); }) {
        if (read_special(in, record)) {
            return true;
        }
    }
    StatementReader statement{in};
    describe(statement, record);
    if constexpr (requires { record.node; }) {
        return statement.done() || read_statement(in, record.node);
    } else {
        return statement.done();
    }
}

/// Reads the record's block, from its opening brace.
void read_body(Parser& in, auto& record) {
    in.statements([&] { return read_statement(in, record); });
}

} // namespace diorama::warcraft::mdx
