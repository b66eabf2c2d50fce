diorama_library(wow_edit
    SOURCES editor.cpp edits.cpp
    USES wow_bake wow_build)
