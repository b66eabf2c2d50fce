diorama_library(model SOURCES model.cpp USES core)
