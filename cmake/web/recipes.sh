# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154,SC2164 # The reader shares these variables, and stops at any failure.
# How each library is built for the web: for size, and with only the parts that Diorama calls.
# cmake/cross/recipes.sh has those that are built alike for Windows.

# Libraries that are only headers are copied from these installed packages.
header_packages=(libfast-float-dev libglm-dev libtinygltf-dev nlohmann-json3-dev)

# Source packages, each after those that it needs.
program_packages=(
    zlib bzip2 xz-utils libdeflate libzip libarchive stormlib libmd
    fmtlib highway icu libjpeg-turbo libspng libstb
)

declare -A other_suite=()
# CMake links a program for each function that a library asks about.
quick_probes=-DCMAKE_EXE_LINKER_FLAGS=-O0
# As in compiler.cmake. A library that calls virtual functions of ours needs them, or the linker drops those.
whole_program=(-flto -fvisibility=hidden -fwhole-program-vtables -fvirtual-function-elimination)

# usage: configuration TEMPLATE NAME[=VALUE]...
# Prints a CMake template with these names defined, and no others.
configuration() {
    local name definitions=()
    for name in "${@:2}"; do
        [[ $name == *=* ]] || name+="=1"
        definitions+=("-D$name")
    done
    echo "configure_file($1 configured.h)" >configure.cmake
    cmake "${definitions[@]}" -P configure.cmake
    cat configured.h
}

# ---- Archives

recipe_xz_utils() {
    cd src/liblzma
    compile lzma -DHAVE_{INTTYPES_H,LIMITS_H,STDBOOL_H,STDINT_H,STRING_H,DECODERS,SMALL} -DSIZEOF_SIZE_T=4 \
        -DHAVE_DECODER_{ARM,ARMTHUMB,DELTA,IA64,LZMA1,LZMA2,POWERPC,SPARC,X86} \
        -I{../common,api,check,common,delta,lz,lzma,rangecoder,simple} \
        common/{common,filter_common,filter_decoder}.c delta/delta_{common,decoder}.c lz/lz_decoder.c \
        lzma/lzma{,2}_decoder.c simple/{arm,armthumb,ia64,powerpc,simple_coder,simple_decoder,sparc,x86}.c
    headers . api/lzma.h
    headers lzma api/lzma/*.h
}

recipe_libzip() {
    # Nothing here writes a ZIP, so the compressors need not be linked.
    sed -i 's/if (ctx->compress)/if (0)/' lib/zip_algorithm_{bzip2,deflate}.c
    cmake_build . "$quick_probes" -DENABLE_{COMMONCRYPTO,GNUTLS,LZMA,MBEDTLS,OPENSSL,ZSTD}=OFF -DBUILD_{DOC,EXAMPLES,REGRESS,TOOLS}=OFF
    describe libzip "-lzip -lbz2 -lz" -DZIP_STATIC
}

recipe_libarchive() {
    configuration build/cmake/config.h.in ICONV_CONST= SIZEOF_WCHAR_T=4 \
        HAVE_{,U}INT{16,32,64,MAX}_T HAVE_UINT8_T HAVE_DECL_{,U}INT{32,64,MAX}_MAX HAVE_DECL_INT{32,64,MAX}_MIN \
        HAVE_DECL_{,S}SIZE_MAX HAVE_{BZLIB,CTYPE,ERRNO,FCNTL,INTTYPES,LANGINFO,LIMITS,LOCALE,LZMA,STDARG,STDINT}_H \
        HAVE_{STDLIB,STRING,SYS_STAT,SYS_TYPES,TIME,UNISTD,WCHAR,WCTYPE,ZLIB}_H MAJOR_IN_SYSMACROS \
        HAVE_{EILSEQ,LIBLZMA,MBRTOWC,NL_LANGINFO,STRDUP,WCHAR_T,WCRTOMB,WCSCMP,WCSCPY,WCSLEN,WMEMCMP,WMEMCPY,WMEMMOVE} \
        HAVE_{GMTIME_R,LOCALTIME_R,TIMEGM} >config.h
    cd libarchive
    compile archive -DHAVE_CONFIG_H -I.. archive_{acl,check_magic,entry,entry_sparse,entry_xattr,rb}.c \
        archive_{blake2s_ref,blake2sp_ref,ppmd7,read,string,string_sprintf,util,virtual}.c \
        archive_read_{add_passphrase,support_format_7zip,support_format_rar,support_format_rar5}.c
    headers . archive{,_entry}.h
    describe libarchive "-larchive -llzma -lbz2 -lz" -DLIBARCHIVE_STATIC
}

recipe_stormlib() {
    cmake_build .
}

# ---- Text

recipe_fmtlib() {
    # With a fixed separator it does without the locales of C++.
    flags+=("${whole_program[@]}" -DFMT_STATIC_THOUSANDS_SEPARATOR=44)
    cmake_build . -DFMT_{DOC,TEST}=OFF -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY
}

# Only the code pages that are read by default are linked. The rest is a file of its own.
recipe_icu() {
    cd source
    local all=(data/in/icudt*l.dat) name
    name=$(basename "${all[0]}" l.dat)
    keep_data() {
        icupkg --list "${all[0]}" | grep -Ev "$1" >unused.txt
        icupkg --ignore-deps --remove unused.txt "${all[0]}" "${name}l.dat"
    }
    local windows='windows-(874|9..)-|ibm-(534[6-9]|535[0-4]|944[7-9]|943)_' dos='ibm-(437|7[237][057]|85[027]|86[26])_'
    # The Chinese and Korean pages of Windows are stored as their differences from IBM's.
    keep_data "^($windows|$dos|ibm-(878|91[2-5]|970|13[678][36])_|euc-jp|gb18030).*cnv$"
    install -D -m 644 "${name}l.dat" "$prefix/share/code-pages.dat"
    keep_data '^cnvalias\.icu$|^ibm-(5348|850)_'
    printf '_Alignas(16) const unsigned char %s_dat[] = {\n#embed "%sl.dat"\n};\n' "$name" "$name" >data.c

    flags+=("${whole_program[@]}")
    local options=(-DU_STATIC_IMPLEMENTATION -DUCONFIG_ONLY_HTML_CONVERSION -DU_ENABLE_DYLOAD=0 -Icommon
        -DUCONFIG_NO_{BREAK_ITERATION,COLLATION,FILE_IO,FORMATTING,IDNA,SERVICE})
    compile icuuc "${options[@]}" -DU_COMMON_IMPLEMENTATION common/*.cpp data.c
    compile icuin "${options[@]}" -DU_I18N_IMPLEMENTATION i18n/{cs*,inputext,ucln_in,ucsdet}.cpp
    headers unicode common/unicode/*.h i18n/unicode/ucsdet.h
    describe icu-uc -licuuc -DU_STATIC_IMPLEMENTATION
    describe icu-i18n "-licuin -licuuc"
}

# ---- Pictures

recipe_libjpeg_turbo() {
    # Decoding textures is much of the wait for the first frame.
    flags+=(-O2)
    only=turbojpeg-static cmake_build . "$quick_probes" -DENABLE_SHARED=OFF -DWITH_{ARITH_ENC,SIMD}=OFF
    cp out/libturbojpeg.a "$prefix/lib"
    headers . out/jconfig.h jerror.h jmorecfg.h jpeglib.h turbojpeg.h
    describe libjpeg -lturbojpeg
    describe libturbojpeg -lturbojpeg
}

recipe_libstb() {
    local part
    for part in dxt image image_resize image_write; do
        printf '#include <string.h>\n#define STB_%s_IMPLEMENTATION\n#include "stb_%s.h"\n' "${part^^}" "$part" >"stb_$part.c"
    done
    compile stb -fwrapv -Ideprecated -DSTBI_ONLY_TGA -DSTBI_NO_STDIO stb_{dxt,image,image_resize,image_write}.c
    headers stb stb_*.h
    [[ ! -f deprecated/stb_image_resize.h ]] || headers stb deprecated/stb_image_resize.h
    describe stb -lstb "-I$prefix/include/stb"
}
