// Drawing in, and beside, an OpenGL context that the host owns.
#include "diorama/gl_renderer.hpp"
#include "diorama/renderer.hpp"
#include "render/gl/shaders.hpp"
#include "render/offscreen/read_back.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

#include <epoxy/egl.h>
#include <epoxy/glx.h>

#include <thread>

namespace diorama::test {
namespace {

/// Current from its making to its end: OpenGL 3.3, or OpenGL ES 3.0.
class EglHost {
public:
    explicit EglHost(bool embedded)
        : display_{eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)} {
        eglInitialize(display_, nullptr, nullptr);
        eglBindAPI(embedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
        const std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                            embedded ? 0 : 3, EGL_NONE};
        context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
    }
    EglHost(const EglHost&) = delete;
    EglHost& operator=(const EglHost&) = delete;
    ~EglHost() {
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(display_, context_);
    }

private:
    EGLDisplay display_;
    EGLContext context_;
};

/// A model that is not symmetric, an ellipsoid, and an inset in the top left corner.
class HostContext : public testing::Test {
protected:
    HostContext() {
        FrameOptions options = front_view();
        options.extra_views = {{options.camera, {0, 0, 20, 16}, Color{0, 0, 1, 1}}};
        frame = frame_of(playing.at(300ms).stage, options);
        frame.views[0].passes[static_cast<std::size_t>(Pass::solid)].push_back(
            {Ellipsoid{{0, 20, 20}, {Vec3{5, 0, 0}, {0, 8, 0}, {0, 0, 4}}},
             {.color = {0, 1, 0, 1}}});
    }

    Image reference() const { return must(must(Renderer::create({.samples = 1})).render(frame)); }

    /// In OpenGL's order, with the bottom row first.
    static void expect_upside_down(const Image& image, const Image& upright, int left = 0) {
        int differing = 0;
        for (int at = 0; at < 64 * 64; ++at) {
            differing +=
                near(pixel(image, left + at % 64, 63 - at / 64), pixel(upright, at % 64, at / 64))
                    ? 0
                    : 1;
        }
        // A pixel's middle that lies on an edge may fall to the other side.
        EXPECT_LE(differing, 24);
    }

    Playing playing{busy_blocks(), {.files = busy_files()}};
    Frame frame;
};

TEST_F(HostContext, DesktopAndEmbeddedContextsGetTheSamePicture) {
    const Image wanted = reference();
    for (const bool embedded : {false, true}) {
        const EglHost host{embedded};
        GlRenderer renderer = must(GlRenderer::create());
        EXPECT_EQ(renderer.driver().is_embedded, embedded);
        EXPECT_GE(renderer.driver().largest_texture, 2048);
        render::Framebuffer framebuffer{renderer.driver(), 1};
        must(framebuffer.resize(64, 64));
        must(renderer.draw(frame, {framebuffer.target().framebuffer}));
        expect_upside_down(render::read_back(framebuffer), wanted);
        EXPECT_TRUE(reference() == wanted)
            << "the renderer with a context of its own works meanwhile";
        EXPECT_EQ(epoxy_is_desktop_gl(), !embedded);
    }
}

TEST_F(HostContext, EveryShaderLinksForWebGl2) {
    const EglHost host{true};
    const Driver driver = must(GlRenderer::create()).driver();
    using namespace render;
    const auto of = [](std::initializer_list<Feature> features) {
        ShaderKey key;
        std::ranges::for_each(features, [&](Feature feature) { key.set(feature); });
        return key;
    };
    const std::array lights{of({}), of({volumes_feature}),
                            of({volumes_feature, map_lights_feature, fog_volumes_feature}),
                            of({fog_volumes_feature})};
    std::vector<ShaderKey> keys{lights.begin(), lights.end()};
    keys.push_back(of({depth_only_feature}));
    keys.push_back(of({mesh_feature, depth_only_feature}));
    keys.push_back(of({mesh_feature, layered_feature, stacked_feature, lightmap_feature}) |
                   lights[2]);
    keys.push_back(of({mesh_feature, normal_map_feature, specular_map_feature}) | lights[2]);
    // Each pair of a mesh's features, under each kind of light in turn.
    constexpr std::array own{normal_map_feature, emissive_map_feature, physical_feature,
                             layered_feature,    lightmap_feature,     painted_feature,
                             panorama_feature};
    for (std::size_t i = 0; i < own.size(); ++i) {
        for (std::size_t k = i; k < own.size(); ++k) {
            if (own[i] != physical_feature || own[k] != panorama_feature) {
                keys.push_back(of({mesh_feature, own[i], own[k]}) | lights[(i + k) % 4]);
                keys.push_back(of({mesh_feature, own[i], own[k]}) | lights[(i + k + 2) % 4]);
            }
        }
    }
    for (const ShaderKey key : keys) {
        EXPECT_NE(must(link_surface_program(driver, key)).id(), 0U) << key;
    }
}

TEST_F(HostContext, HostsStateNeitherHarmsNorChanges) {
    const Image wanted = reference();
    const EglHost host{false};
    GlRenderer renderer = must(GlRenderer::create());
    render::Framebuffer framebuffer{renderer.driver(), 1};
    must(framebuffer.resize(100, 64));
    glClearColor(1, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_STENCIL_TEST);
    glStencilFunc(GL_NEVER, 3, 7);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_TRUE);
    glBlendEquation(GL_MIN);
    glCullFace(GL_FRONT);
    glPolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    glClearDepth(0);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glViewport(1, 2, 3, 4);
    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, framebuffer.texture());
    const auto state = [] {
        std::vector<std::array<GLint, 4>> values;
        for (const GLenum name :
             {GL_STENCIL_TEST, GL_STENCIL_FUNC, GL_COLOR_WRITEMASK, GL_BLEND_EQUATION_RGB,
              GL_CULL_FACE_MODE, GL_POLYGON_MODE, GL_DEPTH_CLEAR_VALUE, GL_UNPACK_SKIP_PIXELS,
              GL_VIEWPORT, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_SAMPLER_BINDING,
              GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING, GL_DEPTH_TEST, GL_DEPTH_FUNC, GL_BLEND,
              GL_FRONT_FACE, GL_SCISSOR_BOX}) {
            glGetIntegerv(name, values.emplace_back().data());
        }
        return values;
    };
    const auto before = state();
    must(renderer.draw(frame, {.framebuffer = framebuffer.target().framebuffer, .x = 30}));
    EXPECT_EQ(state(), before);
    EXPECT_EQ(glGetError(), GL_NO_ERROR);

    const Image image = render::read_back(framebuffer);
    expect_upside_down(image, wanted, 30);
    EXPECT_EQ(pixel(image, 29, 5), (Rgba{255, 0, 255, 255}));
    EXPECT_EQ(pixel(image, 94, 5), (Rgba{255, 0, 255, 255}));
}

TEST_F(HostContext, KeptContentsHideWhatIsBehindThem) {
    const EglHost host{false};
    GlRenderer renderer = must(GlRenderer::create());
    render::Framebuffer framebuffer{renderer.driver(), 1};
    must(framebuffer.resize(64, 64));
    GlTarget target = framebuffer.target();
    target.keep_contents = true;
    for (const double depth : {0.0, 1.0}) {
        glClearColor(1, 0, 1, 1);
        glClearDepth(depth);
        glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
        must(renderer.draw(frame, target));
        const Image image = render::read_back(framebuffer);
        EXPECT_EQ(pixel(image, 52, 12), depth == 0 ? (Rgba{255, 0, 255, 255}) : green);
        EXPECT_EQ(pixel(image, 1, 62), (Rgba{255, 0, 255, 255}));
    }
}

TEST_F(HostContext, WithNoneCurrentItSaysSo) {
    must(Renderer::create());
    EXPECT_EQ(failure(GlRenderer::create()).code, "no-context");
}

TEST_F(HostContext, OnceItIsGoneDrawingSaysSoAndNothingAborts) {
    std::optional<EglHost> host{std::in_place, false};
    GlRenderer renderer = must(GlRenderer::create());
    host.reset();
    EXPECT_EQ(failure(renderer.draw(frame)).code, "no-context");
}

TEST_F(HostContext, BothRenderersWorkWhileAGlxWindowIsCurrent) {
    const Image wanted = reference();
    const Scratch scratch;
    // The server ends with its last client.
    const std::string start = "cd '" + scratch.path().string() +
                              "' && timeout 120 Xvfb -displayfd 3 -screen 0 64x64x24 -nolisten tcp "
                              "-terminate 3>display >log 2>&1 &";
    scratch.write("display", "");
    ASSERT_EQ(std::system(start.c_str()), 0);
    for (int tries = 0; !core::as_text(scratch.read("display")).ends_with('\n'); ++tries) {
        ASSERT_LT(tries, 6000);
        std::this_thread::sleep_for(10ms);
    }
    Display* display = XOpenDisplay(
        (':' + std::to_string(std::stoi(std::string{core::as_text(scratch.read("display"))})))
            .c_str());
    ASSERT_NE(display, nullptr);
    std::array<int, 6> attributes{GLX_RGBA, GLX_DEPTH_SIZE, 24, GLX_STENCIL_SIZE, 8, 0};
    XVisualInfo* visual = glXChooseVisual(display, 0, attributes.data());
    XSetWindowAttributes settings{.colormap = XCreateColormap(display, DefaultRootWindow(display),
                                                              visual->visual, AllocNone)};
    const Window window =
        XCreateWindow(display, DefaultRootWindow(display), 0, 0, 64, 64, 0, visual->depth,
                      InputOutput, visual->visual, CWColormap, &settings);
    XMapWindow(display, window);
    GLXContext context = glXCreateContext(display, visual, nullptr, 1);
    XFree(visual);
    ASSERT_TRUE(glXMakeCurrent(display, window, context));

    EXPECT_TRUE(reference() == wanted);
    EXPECT_EQ(glXGetCurrentContext(), context);
    must(must(GlRenderer::create()).draw(frame));
    Image image{64, 64, std::vector<std::uint8_t>(std::size_t{4} * 64 * 64)};
    glReadPixels(0, 0, 64, 64, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    expect_upside_down(image, wanted);

    glXMakeCurrent(display, 0, nullptr);
    glXDestroyContext(display, context);
    XCloseDisplay(display);
}

} // namespace
} // namespace diorama::test
