add_subdirectory(core)
add_subdirectory(image)
add_subdirectory(vfs)
