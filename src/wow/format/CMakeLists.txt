diorama_room(wow_format
    SOURCES list_file.cpp m2_reader.cpp visibility_file.cpp wmo_io.cpp
    ROOMS core)
