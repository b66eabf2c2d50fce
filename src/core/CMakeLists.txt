diorama_library(core
    SOURCES bytes.cpp diagnostics.cpp limits.cpp math.cpp paths.cpp sound_length.cpp text.cpp unicode.cpp
    LIBRARIES FastFloat::fast_float PkgConfig::icu)
target_include_directories(lib_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lib_core PUBLIC fmt::fmt glm::glm)
diorama_back_end(core DIORAMA_TBB WITH workers_tbb.cpp LIBRARIES TBB::tbb WITHOUT workers_plain.cpp)
if(WIN32)
    target_sources(lib_core PRIVATE windows/thread_exit.cpp)
endif()
