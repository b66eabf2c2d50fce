diorama_room(model SOURCES model.cpp ROOMS core)
