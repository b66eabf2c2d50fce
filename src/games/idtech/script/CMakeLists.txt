diorama_library(idtech_script
    SOURCES calls.cpp compiler.cpp condition.cpp declarations.cpp expressions.cpp game_events.cpp
            interpreter.cpp machine.cpp macros.cpp math_events.cpp parser.cpp preprocessor.cpp
            program.cpp runtime.cpp saving.cpp statements.cpp stock_macros.cpp
            sys_events.cpp value.cpp words.cpp
    USES idtech_format)
