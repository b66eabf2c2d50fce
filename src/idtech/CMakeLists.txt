add_subdirectory(format)
add_subdirectory(script)
