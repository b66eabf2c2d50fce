// A kind of file that plays, and is exported as it stands at its first moment.
#pragma once

#include "asset/format.hpp"
#include "core/try.hpp"
#include "model/sample/recorder.hpp"

namespace diorama::sampling {

class StillFormat : public asset::Format {
public:
    bool plays(core::ByteView /*bytes*/) const override { return true; }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        const auto asset = load(file, loader);
        DIORAMA_TRY(asset);
        return record_still(*asset, conversion, loader, scene);
    }
};

} // namespace diorama::sampling
