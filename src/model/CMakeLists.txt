diorama_library(model SOURCES flatten.cpp model.cpp USES core)
