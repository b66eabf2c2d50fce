// The command, in a folder that holds an input for each of its jobs.
#pragma once

#include "apps/cli/command.hpp"
#include "support/maps.hpp"

namespace diorama::test {

class Workshop : public Command {
protected:
    using Contents = std::map<std::string, std::string>;

    /// Beside m.mdl: a map with a script, and a closed box of a mesh.
    Workshop() {
        scratch.write("maps/m.map", map_of(map_entity("func_mover", "name=m; model=m.mdl")));
        scratch.write("maps/m.script", "void main() { $m.moveToPos('100.5 0 0'); }");
        scratch.write("box.mtl", "newmtl Wall\nKd 0.5 0.25 0.75\n");
        scratch.write("box.obj",
                      "mtllib box.mtl\nusemtl Wall\n"
                      "v 0 0 0\nv 2.5 0 0\nv 2.5 0 2.5\nv 0 0 2.5\n"
                      "v 0 2.5 0\nv 2.5 2.5 0\nv 2.5 2.5 2.5\nv 0 2.5 2.5\n"
                      "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 1 4 8 5\nf 4 3 7 8\n");
    }

    /// Every file under a folder, hidden ones too, but for a batch's journal.
    Contents contents(const std::string& folder) const {
        Contents files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator{scratch / folder}) {
            const std::string name = entry.path().lexically_relative(scratch / folder);
            if (entry.is_regular_file() && name.find(".journal") == std::string::npos) {
                files[name] = text(std::filesystem::path{folder}.append(name).string());
            }
        }
        return files;
    }

    /// The names of the files that differ, or that only one side has.
    static std::vector<std::string> differences(const Contents& a, const Contents& b) {
        Contents changed;
        std::ranges::set_symmetric_difference(a, b, std::inserter(changed, changed.end()));
        std::vector<std::string> names;
        for (const auto& [name, bytes] : changed) {
            names.push_back(name);
        }
        return names;
    }
};

} // namespace diorama::test
