// usage: thumbnail MODEL OUT.png
// A picture of any model, on a transparent background.
#include <diorama/picture.hpp>
#include <diorama/renderer.hpp>
#include <diorama/stage.hpp>

#include <iostream>

using namespace diorama;

Result<> make_thumbnail(const char* file, const char* output) {
    Files files;
    const Result<std::string> path = files.open(file);
    Stage stage{files};
    const Result<InstanceId> model = path ? stage.add(*path) : path.error();
    Result<Renderer> renderer = model ? Renderer::create() : model.error();
    if (!renderer) {
        return renderer.error();
    }
    stage.advance(std::chrono::milliseconds{500});

    Frame frame;
    stage.build_frame({.camera = camera_facing(stage.bounds(*model).value_or(Box{}))}, frame);
    const Result<Image> image = renderer->render(frame);
    return image ? save_picture(*image, output) : image.error();
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    const Result<> made = count == 3
                              ? make_thumbnail(words[1], words[2])
                              : Diagnostic{.code = "usage", .message = "thumbnail MODEL OUT.png"};
    std::cerr << (made ? "" : to_string(made.error()) + '\n');
    return made ? 0 : 1;
}
