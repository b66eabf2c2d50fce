// Calling the C API from a test.
#pragma once

#include "core/json.hpp"
#include "diorama.h"
#include "support/playing.hpp"

namespace diorama::test {

/// Frees the error. Empty for none.
inline std::string code_of(diorama_error* error) {
    std::string code = error != nullptr ? error->code : "";
    diorama_error_free(error);
    return code;
}

/// Ends the test with the error's text, if there is one.
inline void succeed(diorama_error* error) {
    if (error != nullptr) {
        const std::string text = error->text;
        diorama_error_free(error);
        throw std::runtime_error{text};
    }
}

/// Of a call whose last argument is its report.
Json report_from(auto call, auto... arguments) {
    char* text = nullptr;
    succeed(call(arguments..., &text));
    Json report = Json::parse(text);
    diorama_text_free(text);
    return report;
}

inline Image image_of(const diorama_input& input, const diorama_view& view) {
    diorama_image* made = nullptr;
    succeed(diorama_render_image(&input, &view, &made, nullptr));
    const std::size_t size = std::size_t{4} * made->width * made->height;
    Image image{made->width, made->height, {made->pixels, made->pixels + size}};
    diorama_image_free(made);
    return image;
}

/// Files in memory, and an input that names "model.mdl" among them.
struct Mounted {
    explicit Mounted(const std::string& blocks, FileMap contents = with_tables(),
                     const diorama_files_options* options = nullptr) {
        diorama_files* made = nullptr;
        succeed(diorama_files_create(options, &made));
        files.reset(made);
        input.files = made;
        contents["model.mdl"] = model(blocks);
        contents["white.png"] = png(1, {white});
        add("first", contents);
    }

    void add(const char* name, const FileMap& contents) const {
        std::vector<diorama_memory_file> list;
        for (const auto& [path, bytes] : contents) {
            list.push_back({path.c_str(), bytes.data(), bytes.size()});
        }
        succeed(diorama_mount_memory(files.get(), name, list.data(), list.size()));
    }

    std::unique_ptr<diorama_files, void (*)(diorama_files*)> files{nullptr, diorama_files_free};
    diorama_input input{.size = sizeof input, .file = "model.mdl"};
};

} // namespace diorama::test
