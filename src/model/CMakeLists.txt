diorama_library(model SOURCES clips.cpp flatten.cpp model.cpp USES core)
