// The C API's structs as a Request.
#pragma once

#include "api/c/boundary.hpp"
#include "diorama/request.hpp"

struct diorama_files {
    diorama::Files layers;
};

namespace diorama::c_api {

/// A request, and the warnings that come of it.
struct Job {
    Request request;
    std::vector<Diagnostic> warnings; ///< They begin with the notes of its layers.

    Observer observer() {
        return {[this](const Diagnostic& warning) { warnings.push_back(warning); }};
    }
};

/// It points to the input's files, if that has any.
Result<Job> job_of(const diorama_input* input, const diorama_view* view = nullptr);
/// With no file.
Result<InputRequest> layers_of(const diorama_files_options* options);

Result<Color> color_of(const float* rgba);
Result<Time> time_of(double milliseconds, std::string_view name);
Result<int> team_of(int team);

} // namespace diorama::c_api
