diorama_room(effects SOURCES atlas.cpp decal.cpp particles.cpp ribbon.cpp ROOMS stage)
