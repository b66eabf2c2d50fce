# Python cannot load a library that was built with a sanitizer.
if(DIORAMA_SANITIZE)
    return()
endif()

# Debian's own Python, for which its pytest, NumPy and Pillow are installed.
find_program(DIORAMA_PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME Python COMMAND ${DIORAMA_PYTHON} -B -m pytest -q WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/..)
set_tests_properties(Python PROPERTIES TIMEOUT 600 ENVIRONMENT_MODIFICATION
    "LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:diorama_c>;PATH=path_list_prepend:$<TARGET_FILE_DIR:diorama>")
