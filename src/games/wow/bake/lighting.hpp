// The light that comes straight from its source: lamps, suns, glowing faces and the sky.
//
// Rays that are aimed at a panel are noisy close to it, and rays that go anywhere are noisy far
// from it. So each path's light is shared between the two, by how large the panel looks along it.
#pragma once

#include "games/wow/bake/texels.hpp"

namespace diorama::wow::bake {

class Lighting {
public:
    Lighting(const Job& job, const LightSources& sources, asset::Loader& loader);

    struct Direct {
        glm::vec3 all{0};
        glm::vec3 artificial{0}; ///< The part that is not daylight.
    };

    Direct aimed(const Texel& texel, core::Random random, Rays& rays) const;
    /// What a ray from the texel finds at its end that `aimed` has not counted.
    glm::vec3 found(const Texel& texel, glm::vec3 direction, const Hit& hit) const;

    glm::vec3 ambient() const { return ambient_; }
    std::size_t lamp_count() const;
    std::size_t glowing_count() const;

private:
    /// A point, a spot or a sun.
    struct Lamp {
        LightSource source;
        glm::vec3 light;
        glm::vec2 cone;   ///< The cosines at which a spot ends, and starts to fade.
        float casing = 0; ///< Within this of it, nothing casts a shadow.
    };

    struct Pane {
        collision::Triangle corners;
        glm::vec3 normal;
        glm::vec3 radiance;
        float area;
        bool two_sided;
        std::uint32_t face;
        float chance_so_far = 0; ///< Of being picked, with the panes before it.
    };

    /// Glowing faces that lie close together, or an opening to the sky.
    struct Panel {
        std::vector<Pane> panes;
        bool is_opening = false;
        glm::vec3 center{0};
        float radius = 0;
        float area = 0;
        float power = 0;

        void measure();
    };

    struct Glow {
        glm::vec3 radiance{0};
        float panel_area = 0;
    };

    void add_lamps(const LightSources& sources, float gain);
    void add_daylight(const LightSources& sources, float gain);
    void add_openings();
    void add_glowing_faces(const LightSources& sources, float gain, asset::Loader& loader);
    void add_panels(std::vector<Pane> panes);

    glm::vec3 sky(glm::vec3 direction) const { return direction.z > 0 ? sky_ : ground_; }
    static float share_of(const Lamp& lamp, const Texel& texel);
    glm::vec3 from_lamp(const Lamp& lamp, const Texel& texel, float importance,
                        core::Random& random, Rays& rays) const;
    glm::vec3 from_panel(const Panel& panel, const Texel& texel, float importance,
                         core::Random& random, Rays& rays) const;

    const Job& job_;
    std::vector<Lamp> lamps_;
    std::vector<Panel> panels_;
    std::vector<std::vector<Panel>> openings_; ///< By group.
    std::vector<Glow> glows_;                  ///< By wall; empty when none glows.
    glm::vec3 ambient_{0};
    glm::vec3 sky_{0};
    glm::vec3 ground_{0};
};

} // namespace diorama::wow::bake
