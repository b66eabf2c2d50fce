// Pictures, clips and sound, with no window.
#include "api/c/requests.hpp"
#include "core/paths.hpp"
#include "inspect/reports.hpp"

using namespace diorama;
using namespace diorama::c_api;

namespace {

/// It owns the pixels that its base points to.
struct OwnedImage : diorama_image {
    explicit OwnedImage(Image made)
        : diorama_image{made.width, made.height, nullptr}, bytes{std::move(made.pixels)} {
        pixels = bytes.data();
    }

    std::vector<std::uint8_t> bytes;
};

} // namespace

diorama_error* diorama_render(const diorama_input* input, const char* output,
                              const diorama_view* view, char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(output, "output"));
        Result<Job> job = job_of(input, view);
        DIORAMA_TRY(job);
        const Result<Rendered> rendered =
            render_file(job->request, core::path_of(output), job->observer());
        DIORAMA_TRY(rendered);
        give_report(inspect::render_report(output, *rendered, job->warnings), report);
        return {};
    });
}

diorama_error* diorama_render_image(const diorama_input* input, const diorama_view* view,
                                    diorama_image** image, char** report) {
    clear(image, report);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(static_cast<void*>(image), "image"));
        Result<Job> job = job_of(input, view);
        DIORAMA_TRY(job);
        Result<Image> picture = render_picture(job->request, job->observer());
        DIORAMA_TRY(picture);
        auto owned = std::make_unique<OwnedImage>(*std::move(picture));
        give_report({{"diagnostics", inspect::report_of(job->warnings)}}, report);
        *image = owned.release();
        return {};
    });
}

void diorama_image_free(diorama_image* image) {
    delete static_cast<OwnedImage*>(image);
}
