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
    const Result<InstanceId> model = path.and_then([&](auto& found) { return stage.add(found); });
    Result<Renderer> renderer = model.and_then([](auto) { return Renderer::create(); });
    if (!renderer) {
        return renderer.error();
    }
    stage.advance(std::chrono::milliseconds{500});

    Frame frame;
    stage.build_frame({.camera = camera_facing(stage.bounds(*model).value_or(Box{}))}, frame);
    return renderer->render(frame).and_then(
        [&](const Image& image) { return save_picture(image, output); });
}

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    const Result<> made = count == 3
                              ? make_thumbnail(words[1], words[2])
                              : Diagnostic{.code = "usage", .message = "thumbnail MODEL OUT.png"};
    std::cerr << (made ? "" : to_string(made.error()) + '\n');
    return made ? 0 : 1;
}
