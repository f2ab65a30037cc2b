# Two of the examples as a project of their own, which finds an installed Tactus or, given TACTUS_URL, fetches it.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(TACTUS_URL)
    include(FetchContent)
    FetchContent_Declare(tactus GIT_REPOSITORY ${TACTUS_URL} GIT_TAG main)
    FetchContent_MakeAvailable(tactus)
else()
    find_package(tactus 1.0 REQUIRED ${PARTS})
endif()

add_executable(embedded embedded.c)
target_link_libraries(embedded PRIVATE tactus::engine${SUFFIX})
if(TARGET tactus::client)
    add_executable(client client.c)
    target_link_libraries(client PRIVATE tactus::client${SUFFIX})
endif()
