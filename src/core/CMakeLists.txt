diorama_room(core
    SOURCES args.cpp bytes.cpp diagnostics.cpp limits.cpp math.cpp text.cpp workers.cpp
    LIBRARIES TBB::tbb)
target_include_directories(room_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(room_core PUBLIC fmt::fmt glm::glm)
if(DIORAMA_SANITIZE MATCHES "thread")
    set_source_files_properties(workers.cpp PROPERTIES COMPILE_DEFINITIONS DIORAMA_SANITIZES_THREADS)
endif()
