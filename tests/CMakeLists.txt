find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_subdirectory(support)

add_subdirectory(core)
add_subdirectory(warcraft/format)
add_subdirectory(image)
add_subdirectory(vfs)
add_subdirectory(output)
add_subdirectory(audio)
