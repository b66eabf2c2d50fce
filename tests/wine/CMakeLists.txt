add_executable(ffmpeg ffmpeg.cpp)
target_link_options(ffmpeg PRIVATE -municode)
set_target_properties(ffmpeg PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
