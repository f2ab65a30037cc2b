# Compares what follows the marker in PAGE with the output of TOOL. With WRITE, puts that output there.
set(marker "<!-- The rest is generated: cmake --build build/release --target update_docs -->\n")

execute_process(COMMAND ${TOOL} OUTPUT_VARIABLE generated COMMAND_ERROR_IS_FATAL ANY)
file(READ ${PAGE} page)
string(FIND "${page}" "${marker}" at)
if(at EQUAL -1)
    message(FATAL_ERROR "${PAGE} lacks the line ${marker}")
endif()
string(SUBSTRING "${page}" 0 ${at} written)
set(current "${written}${marker}${generated}")

if(WRITE)
    file(WRITE ${PAGE} "${current}")
elseif(NOT page STREQUAL current)
    message(FATAL_ERROR "${PAGE} is stale; run `cmake --build build/release --target update_docs`")
endif()
