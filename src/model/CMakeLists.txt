diorama_library(model SOURCES clips.cpp flatten.cpp hiding.cpp model.cpp USES core)
