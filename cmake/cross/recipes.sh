# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # The reader shares these variables.
# shellcheck disable=SC2046 # Lists of the libraries' files are split on purpose.
# The libraries that are built alike for every system. libraries.sh has the commands that they call.

recipe_zlib() {
    compile z adler32.c compress.c crc32.c deflate.c inf{fast,late,trees}.c trees.c uncompr.c zutil.c
    headers . zconf.h zlib.h
}

recipe_bzip2() {
    # On Windows its header would declare pointers into a DLL, and include windows.h.
    sed -i 's/^#ifdef _WIN32$/#if 0/' bzlib.h
    compile bz2 blocksort.c bzlib.c compress.c crctable.c decompress.c huffman.c randtable.c
    headers . bzlib.h
}

recipe_libdeflate() {
    compile deflate -I. lib/*.c lib/x86/*.c
    headers . libdeflate.h
    describe libdeflate -ldeflate
}

recipe_libmd() {
    touch config.h
    compile md -I. -Iinclude src/md5.c
    headers . include/md5.h
    describe libmd -lmd
}

recipe_highway() {
    compile hwy -I. -DHWY_STATIC_DEFINE $(ls hwy/{abort,aligned_allocator,per_target,print,targets}.cc 2>/dev/null)
    find hwy -name '*.h' -exec cp --parents -t "$prefix/include" {} +
    describe libhwy -lhwy -DHWY_STATIC_DEFINE
}

recipe_libspng() {
    compile spng -DSPNG_STATIC spng/spng.c
    headers . spng/spng.h
    describe spng "-lspng -lz" -DSPNG_STATIC
}
