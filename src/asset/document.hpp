// A file that has been parsed. All that the tools ask about a file, they ask of its Document.
#pragma once

#include "asset/dependencies.hpp"
#include "asset/findings.hpp"
#include "diorama/convert.hpp"
#include "diorama/description.hpp"

namespace diorama::model {
struct Model;
}

namespace diorama::asset {

class Director;

/// What a model is made of, for the viewer's tree and for finding a Subject in it.
struct Outline {
    struct Node {
        int id = 0; ///< As in NodePosition.
        Subject subject;
        bool is_joint = false;
        bool is_socket = false;
    };
    struct Mesh {
        std::size_t triangles = 0;
        std::int64_t material = 0;
        std::vector<std::string> layers; ///< The name of each one's first texture.
    };
    struct Shape {
        enum class Kind { box, plane, sphere, cylinder };
        int node = 0;
        Kind kind = Kind::box;
        std::array<Vec3, 2> points; ///< From its node. A sphere has only the first.
        float radius = 0;
    };
    std::vector<Node> nodes;
    std::vector<Mesh> meshes;
    std::vector<Shape> collision_shapes;
    bool has_team_color = false;
    bool is_plain_mesh = false; ///< It belongs to no game, so a building can be made of it.
};

/// A plan that shows the asset itself, from straight above.
struct AerialPlan {
    Box area;
    Environment light;
};

/// What a map makes of the files in it, beyond naming them.
struct MapUses {
    struct Model {
        vfs::Location location;
        std::string_view
            needless; ///< The codes that do not apply to this use, with spaces between.
    };
    /// Text that a script joins to more, and that may so become part of a path.
    struct Piece {
        std::string text;
        bool follows_more = false;
        bool leads_more = false;
    };
    std::vector<Model> models;
    std::vector<Piece> pieces;
};

/// A file that goes beside a converted one.
struct Companion {
    std::string path; ///< Clean, from the other's folder.
    core::Bytes bytes;
    Image picture; ///< Before it was compressed. A file that shows just this need not be replaced.
};

struct Written {
    core::Bytes bytes;
    std::vector<Companion> companions;
};

/// Warnings go to the loader. The defaults suit a file that can only be described.
class Document {
public:
    Document(vfs::File file, Loader& loader) : file_{std::move(file)}, loader_{loader} {}
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;
    virtual ~Document() = default;

    const vfs::File& file() const { return file_; }
    Loader& loader() const { return loader_; }

    /// Its name in a Description, such as "mdx".
    virtual std::string_view format() const = 0;
    /// Fills in the version, the counts and the details, and warns of what is odd.
    virtual Result<> describe(Description& description) = 0;
    /// Adds the files that it names, without decoding them.
    virtual void list_dependencies(Dependencies& /*dependencies*/) {}
    virtual Outline outline() const { return {}; }
    /// A texture's pixels.
    virtual std::optional<Image> picture() const { return std::nullopt; }

    /// For a document that `describe` accepts: its faults, beyond those that were warned of.
    virtual void check(Findings& /*findings*/) {}
    /// For a world whose plan is a cut through its asset: the height that suits that.
    virtual std::optional<float> plan_height() const { return {}; }
    virtual std::optional<AerialPlan> aerial_plan() const { return {}; }
    virtual MapUses uses() { return {}; }
    /// The file with the safe repairs made.
    virtual Repaired repair() { return {}; }
    /// The file without what makes no difference, or with an `error` above zero, less than that. It
    /// is empty when there is nothing to take out. docs/shrinking.md says what the error measures.
    virtual core::Bytes reduce(float /*error*/) { return {}; }

    /// These two warn of what is lost. The extension is in lower case, with its dot. By default
    /// they fail, saying that there is no such conversion.
    virtual Result<Written> write(std::string_view extension, const ConvertOptions& options);
    virtual Result<> to_model(const ConvertOptions& options, model::Model& model);

    /// Builds its asset. Call `Loader::asset` instead, which builds it only once.
    virtual Result<std::shared_ptr<const Asset>> load();
    /// For a file that fills a stage and runs by itself, such as a map; null for a lone model. The
    /// stage and the request must outlive the director. Nothing else may be asked afterwards.
    virtual Result<std::unique_ptr<Director>> direct(Stage& stage, const Request& request);

private:
    vfs::File file_;
    Loader& loader_;
};

/// The whole of it. Its warnings stay with the loader.
Result<Description> description_of(Document& document);

/// A list in a Description, with `describe(record)` for each record.
Value list_of(const auto& records, const auto& describe) {
    Value::List list;
    for (const auto& record : records) {
        list.emplace_back(describe(record));
    }
    return list;
}

} // namespace diorama::asset
