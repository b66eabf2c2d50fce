diorama_library(idtech_script
    SOURCES calls.cpp condition.cpp declarations.cpp expressions.cpp interpreter.cpp machine.cpp
            macros.cpp parser.cpp preprocessor.cpp program.cpp runtime.cpp saving.cpp
            statements.cpp sys_events.cpp value.cpp words.cpp
    USES idtech_format)
