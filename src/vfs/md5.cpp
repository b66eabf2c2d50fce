#include "vfs/md5.hpp"

#include <md5.h>

namespace diorama::vfs {

Md5 md5_of(core::ByteView bytes) {
    MD5_CTX context;
    MD5Init(&context);
    MD5Update(&context, bytes.data(), bytes.size());
    Md5 digest;
    MD5Final(digest.data(), &context);
    return digest;
}

} // namespace diorama::vfs
