add_subdirectory(warcraft)
add_subdirectory(wow)
add_subdirectory(ecstatica)
add_subdirectory(idtech)
