diorama_library(idtech_game
    SOURCES actor_index.cpp attachments.cpp blueprint.cpp budget.cpp class_table.cpp difficulty.cpp
            entity.cpp entity_presentation.cpp entity_sounds.cpp entity_transform.cpp
            entity_visual.cpp level.cpp level_director.cpp level_state.cpp
            map_cache.cpp save_file.cpp saving.cpp script_host.cpp spawner.cpp stock_defs.cpp
            timers.cpp classes/actors.cpp classes/animated.cpp classes/doors.cpp classes/events.cpp
            classes/fixtures.cpp classes/frob_movers.cpp classes/items.cpp classes/light.cpp
            classes/movers.cpp classes/periodic.cpp classes/projectile.cpp classes/spline.cpp
            classes/stock.cpp classes/targets.cpp
            classes/travel.cpp classes/triggers.cpp classes/walker.cpp
    USES idtech_scenery idtech_script scene
    LIBRARIES lib_output PkgConfig::deflate nlohmann_json::nlohmann_json)

# Apart, since it opens a request's files, which takes all games.
if(DIORAMA_COMMAND)
    diorama_library(idtech_explain SOURCES explain.cpp USES api idtech_game LIBRARIES nlohmann_json::nlohmann_json)
endif()
