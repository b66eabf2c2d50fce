// The code pages that a page fetches only when a visitor's file needs one.
#include <unicode/udata.h>

/// `data` is the file code-pages.dat, aligned to 16 bytes, and must stay for good. Answers whether
/// it was taken.
extern "C" bool diorama_web_add_code_pages(const void* data) {
    UErrorCode status = U_ZERO_ERROR;
    udata_setCommonData(data, &status);
    return U_SUCCESS(status) != 0;
}
