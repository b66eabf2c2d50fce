find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(support)

add_subdirectory(core)
add_subdirectory(warcraft/format)
