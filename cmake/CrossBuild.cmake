# What a cross build adds: an effect compiler that this machine can run, and bin/run, which starts the other programs.
if(NOT WILDMERE_HOST_FXCOMPILER OR WILDMERE_BUILDS_HOST_FXCOMPILER)
    include(ExternalProject)
    # Beside the build tree and with the same flags, so that ccache serves it from the native builds.
    set(host ${Wildmere_BINARY_DIR}-host)
    set(WILDMERE_HOST_FXCOMPILER ${host}/bin/wmfxcompiler${CMAKE_HOST_EXECUTABLE_SUFFIX})
    set(settings -DWILDMERE_PROGRAMS=OFF -DWILDMERE_INSTALL=OFF)
    foreach(name IN ITEMS CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS_RELEASE WILDMERE_ASSERTIONS WILDMERE_WARNINGS_AS_ERRORS)
        list(APPEND settings "-D${name}=${${name}}")
    endforeach()
    ExternalProject_Add(WildmereHostCompiler SOURCE_DIR ${Wildmere_SOURCE_DIR} BINARY_DIR ${host} PREFIX host
        CMAKE_ARGS ${settings} BUILD_COMMAND ${CMAKE_COMMAND} --build . --target wmfxcompiler BUILD_ALWAYS ON
        BUILD_BYPRODUCTS ${WILDMERE_HOST_FXCOMPILER} INSTALL_COMMAND "")
    set(WILDMERE_HOST_FXCOMPILER ${WILDMERE_HOST_FXCOMPILER} CACHE INTERNAL "") # for a game that adds the engine
    set(WILDMERE_BUILDS_HOST_FXCOMPILER ON CACHE INTERNAL "")
endif()

if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR "' '" emulator)
    string(CONFIGURE [[
#!/bin/sh
# run PROGRAM [ARGUMENT...] starts one of the programs in this folder.
# run --batch COMMAND... keeps the emulator up while a command of this machine's starts many, which is much quicker.
[ "${1:-}" != --batch ] || exec '@emulator@' "$@"
[ $# -gt 0 ] || { echo "usage: $0 PROGRAM [ARGUMENT...]" >&2; exit 2; }
program=$(dirname "$0")/${1%@CMAKE_EXECUTABLE_SUFFIX@}@CMAKE_EXECUTABLE_SUFFIX@
[ -f "$program" ] || { echo "$program: no such program" >&2; exit 2; }
shift
exec '@emulator@' "$program" "$@"
]] script @ONLY)
    file(GENERATE OUTPUT ${Wildmere_BINARY_DIR}/bin/run CONTENT "${script}"
        FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endif()
