#include "asset/extensions.hpp"

#include <array>

namespace diorama::asset {

std::span<const std::string_view> extensions_of(DependencyKind kind,
                                                const vfs::Conventions& conventions) {
    using namespace std::string_view_literals;
    static constexpr std::array textures{".blp"sv, ".dds"sv, ".tga"sv, ".png"sv, ".jpg"sv};
    static constexpr std::array sounds{".wav"sv, ".flac"sv, ".mp3"sv, ".ogg"sv};

    switch (kind) {
    case DependencyKind::model:
        return conventions.model_extensions();
    case DependencyKind::texture:
        return textures;
    case DependencyKind::sound:
        return sounds;
    case DependencyKind::doodad:
        return conventions.doodad_extensions();
    case DependencyKind::group:
    case DependencyKind::companion:
    case DependencyKind::other:
        break;
    }
    return {};
}

} // namespace diorama::asset
