# Writes the man page `page` from what `program` says in its help, so that the two cannot differ.

# As roff that is shown just as it was printed.
function(read_help variable)
    execute_process(COMMAND ${program} ${ARGN} --help OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" text "${text}")
    set(${variable} ".nf\n${text}.fi\n" PARENT_SCOPE)
endfunction()

read_help(overview)
file(WRITE ${page} ".TH TACTUS 1\n.SH NAME\ntactus \\- a deterministic physics server for multiplayer games\n"
    ".SH SYNOPSIS\n${overview}")
string(REGEX MATCHALL "\n  [a-z]+" subcommands "${overview}")
foreach(subcommand IN LISTS subcommands)
    string(STRIP ${subcommand} subcommand)
    string(TOUPPER ${subcommand} heading)
    read_help(help ${subcommand})
    file(APPEND ${page} ".SH ${heading}\n${help}")
endforeach()
