diorama_library(image
    SOURCES bc7.cpp blocks.cpp blp.cpp blp1.cpp dds.cpp image.cpp jpeg.cpp
            jpeg_reader.cpp mipmaps.cpp png.cpp rendering_mark.cpp run_deflate.cpp source.cpp texture_writer.cpp tga.cpp
    USES core
    LIBRARIES PkgConfig::deflate PkgConfig::highway PkgConfig::jpeg PkgConfig::spng PkgConfig::stb PkgConfig::turbojpeg)
