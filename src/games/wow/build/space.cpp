#include "games/wow/build/space.hpp"

#include "games/wow/build/sets.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

std::vector<Polygon> polygons_of(const Walls& walls, std::vector<Polygon> doors) {
    std::ranges::transform(walls.triangles(), std::back_inserter(doors), polygon_of);
    return doors;
}

std::vector<collision::Triangle> triangles_of(const Walls& walls,
                                              const std::vector<Polygon>& doors) {
    std::vector<collision::Triangle> triangles = walls.triangles();
    for (const Polygon& door : doors) {
        for (std::size_t i = 2; i < door.size(); ++i) {
            triangles.push_back({door[0], door[i - 1], door[i]});
        }
    }
    return triangles;
}

/// Facing inwards.
std::array<Plane, 6> sides_of(const core::Bounds& box) {
    std::array<Plane, 6> sides;
    for (int axis = 0; axis < 3; ++axis) {
        Point normal{0};
        normal[axis] = 1;
        sides[axis] = Plane::through(box.low, normal);
        sides[axis + 3] = Plane::through(box.high, -normal);
    }
    return sides;
}

Polygon slice(const core::Bounds& box, const Plane& plane) {
    Polygon polygon = square_in(plane, box.center(), glm::length(box.size()));
    for (const Plane& side : sides_of(box)) {
        polygon = split(std::move(polygon), side, 1e-9 * glm::length(box.size())).front;
    }
    return polygon;
}

/// Leaves in `parts` what the cover does not hide.
void subtract(const Polygon& cover, Point normal, double tolerance, std::vector<Polygon>& parts) {
    const double turn = glm::dot(area_vector(cover), normal);
    std::vector<Plane> edges; // Facing out.
    for (std::size_t i = 0; i < cover.size(); ++i) {
        const Point out = glm::cross(cover[(i + 1) % cover.size()] - cover[i], normal);
        if (const double length = glm::length(out); length > tolerance * 1e-3) {
            edges.push_back(Plane::through(cover[i], out / std::copysign(length, turn)));
        }
    }
    if (edges.size() < 3 || turn == 0) {
        return;
    }
    std::vector<Polygon> left;
    for (Polygon& part : parts) {
        if (std::ranges::any_of(edges, [&](const Plane& edge) {
                return side_of(part, edge, tolerance) == Side::front;
            })) {
            left.push_back(std::move(part));
            continue;
        }
        for (const Plane& edge : edges) {
            Halves halves = split(std::move(part), edge.flipped(), tolerance);
            part = std::move(halves.front);
            if (!halves.back.empty()) {
                left.push_back(std::move(halves.back));
            }
        }
    }
    parts = std::move(left);
}

} // namespace

Space::Space(const Walls& walls, const std::vector<Polygon>& doors, const core::Workers& workers)
    : partition_{polygons_of(walls, doors), walls.flatness()}, flatness_{walls.flatness()},
      box_{walls.box()} {
    for (const Polygon& door : doors) {
        std::ranges::for_each(door, [this](Point corner) { box_.add(corner); });
    }
    box_ = collision::grown(box_, static_cast<float>(walls.diagonal() / 4 + 10 * walls.crack()));

    constexpr std::size_t nodes_a_task = 256;
    const Walls sealed{triangles_of(walls, doors), walls.box(), walls.crack()};
    const std::size_t nodes = partition_.nodes().size();
    std::vector<std::vector<Contact>> found((nodes + nodes_a_task - 1) / nodes_a_task);
    workers.for_each(found.size(), 1, [&](std::size_t task) {
        for (std::size_t i = task * nodes_a_task; i < std::min(nodes, (task + 1) * nodes_a_task);
             ++i) {
            add_contacts(static_cast<Partition::Branch>(i), sealed, found[task]);
        }
    });
    for (std::vector<Contact>& some : found) {
        contacts_.insert(contacts_.end(), some.begin(), some.end());
        some = std::vector<Contact>{};
    }
    find_outer_cells();
    find_regions(walls.crack());
}

/// It steps over slivers of cells, which may run through walls.
std::optional<Space::Contact> Space::way_through(const Polygon& opening, Point normal,
                                                 const Walls& sealed) const {
    const auto cell_off = [&](Point point, Point way) -> std::optional<std::size_t> {
        for (const double steps : {2.0, 3.3, 5.5, 9.0, 15.0, 25.0}) {
            const double distance = steps * flatness_;
            if (const auto cell = partition_.cell_around(point + way * distance)) {
                const double room = distance + flatness_;
                return room < sealed.crack() || sealed.reach(point, way) > room ? cell
                                                                                : std::nullopt;
            }
        }
        return std::nullopt;
    };
    for (const Point& point : samples_of(opening)) {
        const std::optional<std::size_t> front = cell_off(point, normal);
        const std::optional<std::size_t> back = front ? cell_off(point, -normal) : std::nullopt;
        if (back && sealed.is_clear(point)) {
            return Contact{
                .cells = {static_cast<std::uint32_t>(*front), static_cast<std::uint32_t>(*back)},
                .width = static_cast<float>(width_of(opening)),
                .middle = point,
                .clear = true};
        }
    }
    return std::nullopt;
}

void Space::add_contacts(Partition::Branch node, const Walls& sealed,
                         std::vector<Contact>& contacts) const {
    const auto& [plane, children, parent, walls] = partition_.nodes()[node];
    Polygon whole = partition_.clip_to(node, slice(box_, plane));
    if (whole.empty()) {
        return;
    }
    std::vector<Partition::Fragment> fronts;
    std::vector<Partition::Fragment> backs;
    partition_.scatter(std::move(whole), plane.normal, children[0], fronts);
    for (Partition::Fragment& front : fronts) {
        backs.clear();
        partition_.scatter(std::move(front.polygon), -plane.normal, children[1], backs);
        for (Partition::Fragment& back : backs) {
            const double area = area_of(back.polygon);
            Contact& contact =
                contacts.emplace_back(Contact{.cells = {static_cast<std::uint32_t>(front.cell),
                                                        static_cast<std::uint32_t>(back.cell)},
                                              .area = static_cast<float>(area),
                                              .cone = area * plane.offset / 3,
                                              .middle = middle_of(back.polygon)});
            std::vector<Polygon> openings;
            openings.push_back(std::move(back.polygon));
            for (std::size_t i = 0; i < walls.size() && !openings.empty(); ++i) {
                subtract(walls[i], plane.normal, flatness_, openings);
            }
            std::ranges::stable_sort(openings, std::greater{}, width_of);
            if (!openings.empty()) {
                contact.width = static_cast<float>(width_of(openings[0]));
                contact.middle = middle_of(openings[0]);
            }
            for (const Polygon& opening : openings) {
                if (const std::optional<Contact> way = way_through(opening, plane.normal, sealed)) {
                    contacts.push_back(*way);
                    break;
                }
            }
        }
    }
}

void Space::find_outer_cells() {
    std::vector<Partition::Fragment> fragments;
    for (const Plane& side : sides_of(box_)) {
        partition_.scatter(slice(box_, side), side.normal, partition_.root(), fragments);
    }
    std::ranges::transform(fragments, std::back_inserter(outer_cells_), &Partition::Fragment::cell);
}

void Space::find_regions(double crack) {
    struct Cell {
        double volume = 0;
        double area = 0;
        Point moment{0};

        double radius() const { return area > 0 ? 3 * volume / area : 0; }
    };
    std::vector<Cell> cells(partition_.cell_count());
    for (const Contact& contact : contacts_) {
        for (const std::uint32_t index : contact.cells) {
            Cell& cell = cells[index];
            cell.volume += index == contact.cells[0] ? contact.cone : -contact.cone;
            cell.area += contact.area;
            cell.moment += Point{contact.middle} * double{contact.area};
        }
    }
    std::erase_if(contacts_, [](const Contact& contact) { return contact.width == 0; });
    std::ranges::stable_sort(contacts_, std::greater{}, [](const Contact& contact) {
        return std::pair{contact.clear, contact.width};
    });

    // A crack joins a sliver to its neighbour, but never two places that have room in them.
    Sets sets{cells.size()};
    std::vector<bool> roomy(cells.size());
    for (std::size_t i = 0; i < cells.size(); ++i) {
        roomy[i] = cells[i].radius() > crack;
    }
    for (const std::size_t cell : outer_cells_) {
        roomy[sets.join(cell, outer_cells_[0])] = true;
    }
    for (const Contact& contact : contacts_) {
        const std::size_t front = sets.find(contact.cells[0]);
        const std::size_t back = sets.find(contact.cells[1]);
        if (contact.clear || !roomy[front] || !roomy[back]) {
            roomy[sets.join(front, back)] = contact.clear || roomy[front] || roomy[back];
        }
    }

    constexpr std::size_t unknown = SIZE_MAX;
    region_of_cell_.assign(cells.size(), unknown);
    region_of_cell_[sets.find(outer_cells_[0])] = outside;
    regions_.resize(1);
    std::vector<double> widest(1);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        std::size_t& region = region_of_cell_[sets.find(i)];
        if (region == unknown) {
            region = regions_.size();
            regions_.emplace_back();
            widest.push_back(0);
        }
        region_of_cell_[i] = region;
        regions_[region].volume += cells[i].volume;
        if (cells[i].radius() > widest[region]) {
            widest[region] = cells[i].radius();
            regions_[region].middle = cells[i].moment / cells[i].area;
        }
    }
    regions_[outside] = {collision::endless, {box_.center().x, box_.center().y, box_.high.z}};
}

std::size_t Space::cell_at(Point point) const {
    return collision::overlap(box_, {point, point}) ? partition_.cell_at(point) : outer_cells_[0];
}

std::size_t Space::region_at(Point point) const {
    return region_of_cell_[cell_at(point)];
}

std::vector<Space::Patch> Space::beside(const Polygon& polygon, Point normal,
                                        std::vector<Plane>* cuts) const {
    const Point step = normal * (2 * flatness_);
    std::vector<Partition::Fragment> fragments;
    std::vector<Partition::Branch> nodes;
    partition_.scatter(moved(polygon, step), normal, partition_.root(), fragments, &nodes);
    std::vector<Patch> patches;
    patches.reserve(fragments.size());
    for (Partition::Fragment& fragment : fragments) {
        patches.push_back(
            {moved(std::move(fragment.polygon), -step), region_of_cell_[fragment.cell]});
    }
    if (cuts != nullptr) {
        std::ranges::stable_partition(nodes, [&](Partition::Branch node) {
            return !partition_.nodes()[node].covers.empty();
        });
        for (const Partition::Branch node : nodes) {
            const Plane& plane = partition_.nodes()[node].plane;
            cuts->push_back({plane.normal, plane.distance(step)});
        }
    }
    return patches;
}

std::optional<Space::Gap> Space::bottleneck(Point from, std::optional<Point> to) const {
    Sets sets{partition_.cell_count()};
    for (const std::size_t cell : outer_cells_) {
        sets.join(cell, outer_cells_[0]);
    }
    const std::size_t start = cell_at(from);
    const std::size_t end = to ? cell_at(*to) : outer_cells_[0];
    for (const Contact& contact : contacts_) {
        if (sets.find(start) == sets.find(end)) {
            break;
        }
        sets.join(contact.cells[0], contact.cells[1]);
        if (sets.find(start) == sets.find(end)) {
            return Gap{contact.middle, contact.width};
        }
    }
    return std::nullopt;
}

} // namespace diorama::wow::build
