diorama_room(level
    SOURCES actor_index.cpp attachments.cpp budget.cpp entity.cpp entity_looks.cpp entity_place.cpp
            level.cpp library.cpp saving.cpp script_host.cpp spawning.cpp state.cpp
            classes/actors.cpp classes/animated.cpp classes/doors.cpp classes/events.cpp
            classes/fixtures.cpp classes/light.cpp classes/movers.cpp classes/projectile.cpp
            classes/stock.cpp classes/triggers.cpp classes/walker.cpp
    ROOMS api entity idtech_scenery idtech_script idtech_spawn
    LIBRARIES room_output)
