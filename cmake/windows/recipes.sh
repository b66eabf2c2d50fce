# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154,SC2164 # The reader shares these variables, and stops at any failure.
# shellcheck disable=SC2046 # Lists of the libraries' files are split on purpose.
# How each library is built for Windows: statically, and without the parts that Diorama does not
# use. cmake/cross/recipes.sh has those that are built alike for the web.

# Libraries that are only headers are copied from these installed packages.
header_packages=(libcli11-dev libfast-float-dev libglm-dev libutfcpp-dev nlohmann-json3-dev)

# Source packages, each after those that it needs.
program_packages=(
    zlib bzip2 xz-utils libdeflate libzip libarchive stormlib libmd
    fmtlib highway icu embree
    libjpeg-turbo libspng libstb libwebp
    assimp draco meshoptimizer tinygltf tinyobjloader
    libogg libvorbis flac opus libsndfile mpg123
    libepoxy libsdl2 imgui
)
test_packages=(googletest rapidcheck)

# Where to look for a package of which the mirror has no version for this machine's Debian.
declare -A other_suite=([rapidcheck]=trixie)

# ---- Archives

recipe_xz_utils() {
    only=liblzma cmake_build .
    cp out/lib*lzma.a "$prefix/lib/liblzma.a"
    headers . src/liblzma/api/lzma.h
    headers lzma src/liblzma/api/lzma/*.h
}

recipe_libzip() {
    cmake_build . -DENABLE_{COMMONCRYPTO,GNUTLS,LZMA,MBEDTLS,OPENSSL,ZSTD}=OFF -DBUILD_{DOC,EXAMPLES,REGRESS,TOOLS}=OFF
    describe libzip "-lzip -lbz2 -lz -lbcrypt" -DZIP_STATIC
}

recipe_libarchive() {
    only=archive_static cmake_build . -DLIBMD_LIBRARY=OFF -DPOSIX_REGEX_LIB=NONE -DWINDOWS_VERSION=WIN10 \
        -DENABLE_{ACL,CAT,CNG,CPIO,EXPAT,ICONV,LIBB2,LIBXML2,LZ4,OPENSSL,TAR,TEST,WERROR,XATTR,ZSTD}=OFF
    cp out/libarchive/libarchive*.a "$prefix/lib/libarchive.a"
    headers . libarchive/archive{,_entry}.h
    describe libarchive "-larchive -llzma -lbz2 -lz" -DLIBARCHIVE_STATIC
}

recipe_stormlib() {
    # It would compile old copies of zlib and bzip2 of its own.
    # shellcheck disable=SC2016
    sed -i 's/${ZLIB_BZIP2_FILES}//' CMakeLists.txt
    flags+=(-D__SYS_ZLIB -D__SYS_BZLIB)
    cmake_build .
}

# ---- Text and rays

recipe_fmtlib() {
    cmake_build . -DFMT_{DOC,TEST}=OFF
}

recipe_icu() {
    cd source
    # The properties of characters and the normal forms are in the code. Of the data, that leaves
    # the code pages.
    local all=(data/in/icudt*l.dat) name
    name=$(basename "${all[0]}" l.dat)
    icupkg --list "${all[0]}" | grep -Ev '\.cnv$|^cnvalias\.icu$' >unused.txt
    icupkg --ignore-deps --remove unused.txt "${all[0]}" "${name}l.dat"
    printf '.section .rdata\n.balign 16\n.globl %s\n%s: .incbin "%s"\n' "$name"_dat{,} "${name}l.dat" >data.s
    local options=(-DU_STATIC_IMPLEMENTATION -DUCONFIG_NO_{BREAK_ITERATION,COLLATION,FILE_IO,FORMATTING,IDNA,SERVICE})
    compile icuuc "${options[@]}" -DU_COMMON_IMPLEMENTATION -Icommon common/*.cpp data.s
    compile icuin "${options[@]}" -DU_I18N_IMPLEMENTATION -Icommon i18n/{cs*,inputext,ucln_in,ucsdet}.cpp
    headers unicode common/unicode/*.h i18n/unicode/ucsdet.h
    describe icu-uc -licuuc -DU_STATIC_IMPLEMENTATION
    describe icu-i18n "-licuin -licuuc"
}

recipe_embree() {
    # Its CMake files take every compiler for Windows to be Microsoft's.
    cp common/cmake/{gnu,msvc}.cmake
    sed -i '/^ *embree\.rc/d' kernels/CMakeLists.txt
    touch readme.pdf # Debian removes it, and it is to be installed.
    sed -i '/_FORTIFY_SOURCE\|_LINKER_FLAGS/d; s/-O3/-O2/' common/cmake/msvc.cmake
    cmake_build . -DEMBREE_STATIC_LIB=ON -DEMBREE_TASKING_SYSTEM=INTERNAL -DEMBREE_MAX_ISA=SSE2 \
        -DEMBREE_{IGNORE_CMAKE_CXX_FLAGS,ISPC_SUPPORT,RAY_PACKETS,TUTORIALS}=OFF \
        -DEMBREE_GEOMETRY_{CURVE,GRID,INSTANCE,INSTANCE_ARRAY,POINT,QUAD,SUBDIVISION,USER}=OFF
}

# ---- Pictures

recipe_libjpeg_turbo() {
    # The library for TurboJPEG holds all of libjpeg too.
    only=turbojpeg-static cmake_build . -DENABLE_SHARED=OFF -DREQUIRE_SIMD=ON
    cp out/libturbojpeg.a "$prefix/lib"
    headers . out/jconfig.h jerror.h jmorecfg.h jpeglib.h turbojpeg.h
    describe libjpeg -lturbojpeg
    describe libturbojpeg -lturbojpeg
}

recipe_libstb() {
    local part
    for part in dxt image image_resize image_write truetype; do
        printf '#include <string.h>\n#define STB_%s_IMPLEMENTATION\n#include "stb_%s.h"\n' "${part^^}" "$part" >"stb_$part.c"
    done
    compile stb -fwrapv -Ideprecated stb_{dxt,image,image_resize,image_write,truetype}.c
    headers stb stb_*.h $(ls deprecated/stb_image_resize.h 2>/dev/null)
    describe stb -lstb "-I$prefix/include/stb"
}

recipe_libwebp() {
    cmake_build . -DWEBP_BUILD_{ANIM_UTILS,CWEBP,DWEBP,EXTRAS,GIF2WEBP,IMG2WEBP,LIBWEBPMUX,VWEBP,WEBPINFO,WEBPMUX}=OFF
    local libraries=-lwebp
    [[ ! -f $prefix/lib/libsharpyuv.a ]] || libraries+=" -lsharpyuv"
    describe libwebp "$libraries"
    describe libwebpdemux "-lwebpdemux $libraries"
}

# ---- Models

recipe_assimp() {
    # Its CMake files ask for the libraries of formats that are switched off.
    sed 's/^#cmakedefine.*//' include/assimp/config.h.in >include/assimp/config.h
    sed -E 's/@[A-Z_]+@/0/g' $(find . -name revision.h.in) | tee revision.h >include/assimp/revision.h
    rm code/AssetLib/FBX/FBXExport*.cpp code/Common/{Exporter,ZipArchiveIOSystem}.cpp
    compile assimp -std=gnu++17 -fno-strict-aliasing -Wa,-mbig-obj -I. -Icode -Iinclude -I"$prefix/include/utf8cpp" \
        -DASSIMP_BUILD_NO_{EXPORT,OWN_ZLIB} -DSTB_IMAGE_STATIC \
        $(grep -o 'ASSIMP_BUILD_NO_\w*_IMPORTER' code/Common/ImporterRegistry.cpp | grep -v _FBX_ | sort -u | sed 's/^/-D/') \
        code/AssetLib/FBX/*.cpp "$(unite steps code/PostProcessing/*.cpp)" \
        code/Common/Default*.cpp code/CApi/CInterfaceIOWrapper.cpp \
        "$(unite common $(find code/{Common,Material} -name '*.cpp' ! -name 'Default*' | sort))"
    find include/assimp -type f -printf 'assimp/%P\n' | tar -c -C include -T - | tar -x -C "$prefix/include"
    describe assimp "-lassimp -lstb -lz"
}

recipe_draco() {
    cd src
    printf '#define DRACO_%s_SUPPORTED\n' ATTRIBUTE_{INDICES,VALUES}_DEDUPLICATION BACKWARDS_COMPATIBILITY \
        {MESH,POINT_CLOUD}_COMPRESSION NORMAL_ENCODING {PREDICTIVE,STANDARD}_EDGEBREAKER >draco/draco_features.h
    find draco -type f -name '*_test*' -delete
    # Only the tests encode, so that part is not worth the optimiser's time.
    compile dracoenc -I. -O0 -Wa,-mbig-obj "$(unite encoder $(find draco/compression -name '*encod*.cc' | sort))"
    compile draco -I. "$(unite decoder $(find draco/compression -name '*.cc' ! -name '*encod*' | sort))" \
        "$(unite geometry draco/{attributes,core,mesh,metadata,point_cloud}/*.cc)"
    find draco -name '*.h' -exec cp --parents -t "$prefix/include" {} +
    describe draco "-ldraco -ldracoenc"
}

recipe_meshoptimizer() {
    compile meshoptimizer src/*.cpp
    headers . src/meshoptimizer.h
}

recipe_tinygltf() {
    compile tinygltf -I"$prefix/include/stb" tiny_gltf.cpp
    headers . tiny_gltf.h
    describe tinygltf "-ltinygltf -lstb"
}

recipe_tinyobjloader() {
    compile tinyobjloader tiny_obj_loader.cc
    headers . tiny_obj_loader.h
    describe tinyobjloader -ltinyobjloader
}

# ---- Sound

recipe_libogg() {
    cmake_build . -DINSTALL_DOCS=OFF
}

recipe_libvorbis() {
    cmake_build .
}

recipe_flac() {
    cmake_build . -DBUILD_{CXXLIBS,DOCS,EXAMPLES,PROGRAMS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
}

recipe_opus() {
    compile opus -DOPUS_BUILD -DUSE_ALLOCA -DHAVE_LRINT{,F} -Iinclude -Icelt -Isilk -Isilk/float \
        $(find celt silk silk/float src -maxdepth 1 -name '*.c' ! -name '*_demo.c' ! -name '*_compare.c' | sort)
    headers opus include/*.h
    describe opus -lopus "-I$prefix/include/opus"
}

recipe_libsndfile() {
    flags+=(-DFLAC__NO_DLL)
    cmake_build . -DBUILD_{EXAMPLES,PROGRAMS}=OFF -DENABLE_{CPACK,MPEG,PACKAGE_CONFIG}=OFF -DINSTALL_MANPAGES=OFF
    # It goes on in silence without FLAC and Ogg if it misses one of their libraries.
    grep -q 'HAVE_EXTERNAL_XIPH_LIBS 1' out/src/config.h
    describe sndfile "-lsndfile -lFLAC -lopus -lvorbisenc -lvorbis -logg"
}

recipe_mpg123() {
    ./configure --host="$target" --prefix="$prefix" --disable-{shared,components,largefile} --enable-{static,libmpg123} \
        CC="ccache $target-gcc-posix" CFLAGS="${flags[*]}"
    make -j "$jobs" src/libmpg123/libmpg123.la
    cp src/libmpg123/.libs/libmpg123.a "$prefix/lib"
    headers . $(find src -name mpg123.h -o -name fmt123.h)
    describe libmpg123 "-lmpg123 -lshlwapi"
}

# ---- OpenGL and the window

recipe_libepoxy() {
    python3 src/gen_dispatch.py --header --no-source --outputdir=include/epoxy registry/{gl,wgl}.xml
    python3 src/gen_dispatch.py --source --no-header --outputdir=src registry/{gl,wgl}.xml
    printf '#define ENABLE_%s 0\n' EGL GLX X11 >src/config.h
    # From the second context on it would keep a table of functions for each thread, which only
    # a DLL can set up. All our contexts come from one driver, so the first table serves them.
    sed -i 's/first_context_current = true/first_context_current = false/' src/dispatch_wgl.c
    compile epoxy -O1 -Iinclude -Isrc -DDllMain=epoxy_dll_main src/dispatch_{common,wgl}.c src/{gl,wgl}_generated_dispatch.c
    headers epoxy include/epoxy/{common,gl,gl_generated,wgl,wgl_generated}.h
    describe epoxy "-lepoxy -lopengl32 -lgdi32"
}

recipe_libsdl2() {
    cmake_build . -DSDL_{HAPTIC,HIDAPI,JOYSTICK,OPENGLES,POWER,RENDER,RENDER_D3D,SENSOR,SHARED,TEST,VULKAN,XINPUT}=OFF
    describe sdl2 "-lSDL2 -ldinput8 -lgdi32 -limm32 -lole32 -loleaut32 -lsetupapi -luuid -lversion -lwinmm" \
        "-I$prefix/include/SDL2"
}

recipe_imgui() {
    compile imgui -I. -I"$prefix/include/stb" imgui{,_draw,_tables,_widgets}.cpp misc/cpp/imgui_stdlib.cpp
    headers imgui im*.h misc/cpp/imgui_stdlib.h
    headers imgui/backends backends/imgui_impl_{opengl3,sdl}*
    describe imgui "-limgui -lstb -limm32" "-I$prefix/include/imgui -I$prefix/include/stb"
}

# ---- Tests

recipe_googletest() {
    flags+=(-O0 "-Wa,-mbig-obj")
    cmake_build . -DCMAKE_CXX_STANDARD=20
}

recipe_rapidcheck() {
    flags+=(-O1)
    cmake_build . -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0
    headers rapidcheck extras/gtest/include/rapidcheck/gtest.h
}
