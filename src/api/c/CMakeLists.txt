diorama_library(c_api
    SOURCES boundary.cpp describe.cpp files.cpp player.cpp player_view.cpp requests.cpp tools.cpp
    USES inspect
    LIBRARIES nlohmann_json::nlohmann_json)

file(STRINGS ${PROJECT_SOURCE_DIR}/include/diorama.h functions REGEX "^[a-z].* diorama_[a-z_]+\\(")
string(REGEX MATCHALL "diorama_[a-z_]+\\(" functions "${functions}")
list(TRANSFORM functions REPLACE "\\(" "")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/diorama.h)

if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()
target_sources(lib_c_api PRIVATE render.cpp)
if(WIN32)
    return()
endif()

# It exports the header's functions, and nothing else.
file(CONFIGURE OUTPUT exports.map CONTENT "{ global: @functions@; local: *; };\n" @ONLY)
add_library(diorama_c SHARED $<TARGET_OBJECTS:lib_c_api>)
target_include_directories(diorama_c INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(diorama_c PRIVATE lib_inspect)
# Its threads outlive their work, so it must not be unloaded.
target_link_options(diorama_c PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map LINKER:-z,nodelete)
set_target_properties(diorama_c PROPERTIES
    OUTPUT_NAME diorama VERSION ${PROJECT_VERSION} SOVERSION 0 LINKER_LANGUAGE CXX
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/exports.map)
add_library(diorama::c ALIAS diorama_c)
