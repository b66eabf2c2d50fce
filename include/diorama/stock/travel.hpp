// A change of three numbers over time, which speeds up and slows down evenly.
#pragma once

#include "diorama/geometry.hpp"

#include <string>

namespace diorama::stock {

struct Travel {
    Vec3 from;
    Vec3 to;
    Time began{};
    Time length{};
    Time speeding{}; ///< These two fit in `length`.
    Time slowing{};
    bool active = false;

    bool over(Time now) const { return now >= began + length; }

    Vec3 at(Time now) const;

    static void fields(auto& self, const std::string& name, auto& field) {
        field(name + "_from", self.from);
        field(name + "_to", self.to);
        field(name + "_began", self.began);
        field(name + "_length", self.length);
        field(name + "_speeding", self.speeding);
        field(name + "_slowing", self.slowing);
        field(name + "_active", self.active);
    }
};

/// Three numbers that swing about their rest without end, from the level's time `began` on.
struct Wave {
    Vec3 rest;
    Vec3 reach;
    double began = 0; ///< These two are in seconds.
    double period = 0;

    bool is_on() const { return period > 0; }
    Vec3 at(Time now) const;

    static void fields(auto& self, const std::string& name, auto& field) {
        field(name + "_rest", self.rest);
        field(name + "_reach", self.reach);
        field(name + "_began", self.began);
        field(name + "_period", self.period);
    }
};

/// The games' own: they give the speed with which it leaves its rest, and a quarter of its period.
Wave wave(Vec3 rest, Vec3 speed, double began, double quarter);

/// Speeding and slowing that take longer than the whole are shortened alike.
Travel travel(Vec3 from, Vec3 to, Time now, float seconds, float speeding, float slowing);

} // namespace diorama::stock
