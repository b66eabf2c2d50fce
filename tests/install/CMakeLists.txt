# A host that takes Diorama's source into its own build, for scripts/test-install.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

add_subdirectory(${DIORAMA_SOURCE} diorama)
add_subdirectory(${DIORAMA_SOURCE}/examples examples)
