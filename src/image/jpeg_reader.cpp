// libjpeg interleaves four components a byte at a time, so for a BLP this takes its planes and does
// that in SIMD. Highway compiles the file once for each instruction set, and picks at run time.
#include "image/jpeg_reader.hpp"

#include <algorithm>
#include <csetjmp>
#include <cstdio>

#include <jpeglib.h>

#include <jerror.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/jpeg_reader.cpp"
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

/// What libjpeg's callbacks reach through `client_data`.
struct Listener {
    std::jmp_buf way_out{};
    JpegReport report;
};

Listener& listener_of(j_common_ptr jpeg) {
    return *static_cast<Listener*>(jpeg->client_data);
}

void note(j_common_ptr jpeg, std::string& complaint) {
    if (complaint.empty()) {
        std::array<char, JMSG_LENGTH_MAX> text{};
        jpeg->err->format_message(jpeg, text.data());
        complaint = text.data();
    }
}

[[noreturn]] void give_up(j_common_ptr jpeg) {
    note(jpeg, listener_of(jpeg).report.failure);
    std::longjmp(listener_of(jpeg).way_out, 1);
}

/// Spare bytes between the tables do no harm. After a scan, they show that it was misread.
bool harms_pixels(j_common_ptr jpeg) {
    switch (jpeg->err->msg_code) {
    case JWRN_ADOBE_XFORM:
    case JWRN_JFIF_MAJOR:
    case JWRN_NOT_SEQUENTIAL:
        return false;
    case JWRN_EXTRANEOUS_DATA:
        return reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > 0;
    default:
        return true;
    }
}

void hear(j_common_ptr jpeg, int level) {
    if (JpegReport& report = listener_of(jpeg).report; level < 0) {
        note(jpeg, harms_pixels(jpeg) ? report.damage : report.oddity);
    }
}

/// Each scan of a progressive stream is a pass over the whole image. The bound is TurboJPEG's.
void limit_scans(j_common_ptr jpeg) {
    constexpr int most_scans = 500;
    if (reinterpret_cast<j_decompress_ptr>(jpeg)->input_scan_number > most_scans) {
        listener_of(jpeg).report.failure = "it has more than 500 scans";
        give_up(jpeg);
    }
}

/// libjpeg says nothing of a stream that ends between two scans.
bool lacks_scans(const jpeg_decompress_struct& jpeg) {
    for (int i = 0; i < jpeg.num_components; ++i) {
        const auto unfinished = [](int bits_to_come) { return bits_to_come != 0; };
        if (jpeg.comp_info[i].quant_table == nullptr ||
            (jpeg.coef_bits != nullptr && std::ranges::any_of(jpeg.coef_bits[i], unfinished))) {
            return true;
        }
    }
    return false;
}

// The functions from here to `run` may be left by longjmp, so they own nothing.

void read_planes(jpeg_decompress_struct& jpeg, Band& band, Image& image) {
    jpeg.raw_data_out = TRUE;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < image.height; ++y) {
        if (y % DCTSIZE == 0) {
            jpeg_read_raw_data(&jpeg, band.planes(), DCTSIZE);
        }
        band.copy_row(y % DCTSIZE, &image.pixels[pixel_count(image.width, y) * channels]);
    }
}

void read_rows(jpeg_decompress_struct& jpeg, Image& image) {
    jpeg.out_color_space = jpeg.num_components == channels ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(&jpeg);
    for (int y = 0; y < image.height; ++y) {
        JSAMPROW row = &image.pixels[pixel_count(image.width, y) * channels];
        jpeg_read_scanlines(&jpeg, &row, 1);
    }
}

void read_image(jpeg_decompress_struct& jpeg, JpegComponents components, Band& band, Image& image,
                JpegReport& report) {
    jpeg_read_header(&jpeg, TRUE);
    if (std::cmp_not_equal(jpeg.image_width, image.width) ||
        std::cmp_not_equal(jpeg.image_height, image.height)) {
        report.failure = "it states two sizes";
        return;
    }
    if (components == JpegComponents::colour) {
        read_rows(jpeg, image);
    } else if (jpeg.num_components == channels && jpeg.max_h_samp_factor == 1 &&
               jpeg.max_v_samp_factor == 1) {
        read_planes(jpeg, band, image);
    } else {
        read_rows(jpeg, image);
        swap_red_and_blue(image);
    }
    if (report.damage.empty() && lacks_scans(jpeg)) {
        report.damage = "the JPEG data ends before its last scan";
    }
    // All the pixels are there now, so what fails from here on only makes the stream odd.
    if (setjmp(static_cast<Listener*>(jpeg.client_data)->way_out) == 0) {
        jpeg_finish_decompress(&jpeg);
    } else {
        report.oddity = std::exchange(report.failure, {});
    }
}

void run(jpeg_decompress_struct& jpeg, core::ByteView stream, JpegComponents components, Band& band,
         Image& image) {
    Listener& listener = *static_cast<Listener*>(jpeg.client_data);
    if (setjmp(listener.way_out) == 0) {
        jpeg_progress_mgr progress{.progress_monitor = limit_scans};
        jpeg_create_decompress(&jpeg);
        jpeg.progress = &progress;
        jpeg_mem_src(&jpeg, stream.data(), stream.size());
        read_image(jpeg, components, band, image, listener.report);
    }
}

} // namespace

JpegReport read_jpeg(core::ByteView stream, JpegComponents components, Image& image) {
    jpeg_error_mgr errors{};
    Listener listener;
    jpeg_decompress_struct jpeg{.err = jpeg_std_error(&errors), .client_data = &listener};
    errors.error_exit = give_up;
    errors.emit_message = hear;
    Band band(image.width);
    run(jpeg, stream, components, band, image);
    jpeg_destroy_decompress(&jpeg);
    return std::move(listener.report);
}

} // namespace diorama::image
#endif
