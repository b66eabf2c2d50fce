diorama_library(core
    SOURCES bytes.cpp diagnostics.cpp limits.cpp math.cpp text.cpp workers.cpp
    LIBRARIES TBB::tbb)
target_include_directories(lib_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(lib_core PUBLIC fmt::fmt glm::glm)
if(DIORAMA_SANITIZE MATCHES "thread")
    set_source_files_properties(workers.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_SANITIZES_THREADS)
endif()
