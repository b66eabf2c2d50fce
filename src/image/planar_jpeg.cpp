// libjpeg interleaves four components a byte at a time, so this takes its planes and does that in
// SIMD. Highway compiles the file once for each instruction set, and picks at run time.
#include "image/planar_jpeg.hpp"

#include <algorithm>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/planar_jpeg.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::image::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void interleave(const std::uint8_t* blue, std::size_t plane_size, std::size_t width,
                std::uint8_t* out) {
    constexpr hn::CappedTag<std::uint8_t, 32> wide;
    const std::uint8_t* green = blue + plane_size;
    const std::uint8_t* red = green + plane_size;
    const std::uint8_t* alpha = red + plane_size;
    std::size_t x = 0;
    for (; x + hn::Lanes(wide) <= width; x += hn::Lanes(wide)) {
        hn::StoreInterleaved4(hn::LoadU(wide, red + x), hn::LoadU(wide, green + x),
                              hn::LoadU(wide, blue + x), hn::LoadU(wide, alpha + x), wide,
                              out + x * channels);
    }
    for (; x < width; ++x) {
        std::ranges::copy(Pixel{red[x], green[x], blue[x], alpha[x]}, out + x * channels);
    }
}

} // namespace diorama::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama::image {
namespace {

HWY_EXPORT(interleave);

/// One row of blocks from each plane.
class Band {
public:
    explicit Band(std::size_t width)
        : width_{width}, stride_{(width + DCTSIZE - 1) / DCTSIZE * DCTSIZE},
          samples_(stride_ * rows_.size()) {
        for (std::size_t i = 0; i < rows_.size(); ++i) {
            rows_[i] = &samples_[i * stride_];
            planes_[i / DCTSIZE] = &rows_[i / DCTSIZE * DCTSIZE];
        }
    }

    JSAMPIMAGE planes() { return planes_.data(); }

    void copy_row(std::size_t row, std::uint8_t* out) const {
        HWY_DYNAMIC_DISPATCH(interleave)(rows_[row], stride_ * DCTSIZE, width_, out);
    }

private:
    std::array<JSAMPROW, channels * DCTSIZE> rows_{};
    std::array<JSAMPARRAY, channels> planes_{};
    std::size_t width_;
    std::size_t stride_;
    std::vector<JSAMPLE> samples_;
};

/// It may be left by longjmp, so it owns nothing.
bool read_bands(jpeg_decompress_struct& jpeg, Band& band, Image& image) {
    jpeg_read_header(&jpeg, TRUE);
    if (jpeg.num_components != channels || jpeg.max_h_samp_factor != 1 ||
        jpeg.max_v_samp_factor != 1 || std::cmp_not_equal(jpeg.image_width, image.width) ||
        std::cmp_not_equal(jpeg.image_height, image.height)) {
        return false;
    }
    jpeg.raw_data_out = TRUE;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < image.height; ++y) {
        if (y % DCTSIZE == 0) {
            jpeg_read_raw_data(&jpeg, band.planes(), DCTSIZE);
        }
        band.copy_row(y % DCTSIZE, &image.pixels[pixel_count(image.width, y) * channels]);
    }
    return true;
}

[[noreturn]] void give_up(j_common_ptr jpeg) {
    std::longjmp(*static_cast<std::jmp_buf*>(jpeg->client_data), 1);
}

/// Each scan of a progressive stream is a pass over the whole image. The bound is TurboJPEG's.
void limit_scans(j_common_ptr jpeg) {
    constexpr int most_scans = 500;
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > most_scans) {
        give_up(jpeg);
    }
}

bool decode_with(jpeg_decompress_struct& jpeg, core::ByteView stream, Band& band, Image& image) {
    if (setjmp(*static_cast<std::jmp_buf*>(jpeg.client_data)) != 0) {
        return false;
    }
    jpeg_progress_mgr progress{.progress_monitor = limit_scans};
    jpeg_create_decompress(&jpeg);
    jpeg.progress = &progress;
    jpeg_mem_src(&jpeg, stream.data(), stream.size());
    return read_bands(jpeg, band, image);
}

} // namespace

bool decode_planar_jpeg(core::ByteView stream, Image& image) {
    jpeg_error_mgr errors{};
    std::jmp_buf way_out;
    jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors), .client_data = &way_out};
    errors.error_exit = give_up;
    errors.emit_message = [](j_common_ptr failing, int level) {
        if (level < 0) {
            give_up(failing);
        }
    };
    Band band(image.width);
    const bool decoded = decode_with(jpeg, stream, band, image);
    jpeg_destroy_decompress(&jpeg);
    return decoded;
}

} // namespace diorama::image
#endif
