foreach(subject session sockets)
    tactus_test(client_${subject} SOURCES ${subject}.c LIBRARIES server_support)
endforeach()
