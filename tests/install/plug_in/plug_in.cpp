#include "plug_in.hpp"

#include <diorama/diorama.hpp>

bool check_and_draw(const char* file, const char* output) {
    using namespace diorama;
    Files files;
    const Result<std::string> path = files.open(file);
    Stage stage{files};
    const Result<InstanceId> model = path.and_then([&](auto& found) { return stage.add(found); });
    Result<Renderer> renderer = Renderer::create();
    if (!model || !renderer || !check_files({}, {.paths = {file}})) {
        return false;
    }
    stage.advance(std::chrono::milliseconds{500});
    Frame frame;
    stage.build_frame({.camera = camera_facing(stage.bounds(*model).value_or(Box{}))}, frame);
    const Result<Image> image = renderer->render(frame);
    return image && save_picture(*image, output);
}
