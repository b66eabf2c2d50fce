// A kind of file that plays, and is exported as it stands at its first moment.
#pragma once

#include "export/recorder.hpp"
#include "stage/format.hpp"

namespace diorama::exporting {

class StillFormat : public stage::Format {
public:
    bool plays(core::ByteView /*bytes*/) const override { return true; }

    Result<> export_scene(const vfs::File& file, const stage::Conversion& conversion,
                          stage::Loader& loader, model::Scene& scene) const override {
        const auto asset = load(file, loader);
        return asset ? record_still(*asset, conversion, loader, scene) : asset.error();
    }
};

} // namespace diorama::exporting
