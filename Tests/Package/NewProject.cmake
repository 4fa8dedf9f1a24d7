# Unpacks what cpack makes. Its wmnewproject then writes a project, which is built and run, and which the tutorial must
# give word for word. WORK is removed unless that fails.
cmake_minimum_required(VERSION 3.25)

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ECHO STDOUT COMMAND_ERROR_IS_FATAL ANY WORKING_DIRECTORY ${WORK}
        OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
    return(PROPAGATE output)
endfunction()

load_cache(${ENGINE_BUILD} READ_WITH_PREFIX "engine_" CMAKE_CXX_COMPILER CMAKE_GENERATOR Wildmere_SOURCE_DIR)
file(REMOVE_RECURSE ${WORK})
file(MAKE_DIRECTORY ${WORK})

run(${CMAKE_CPACK_COMMAND} --config ${ENGINE_BUILD}/CPackConfig.cmake -C "${CONFIG}" -B ${WORK})
file(GLOB archive ${WORK}/*.tar.gz)
file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${WORK}/unpacked)
file(GLOB prefix ${WORK}/unpacked/*)

run(${prefix}/bin/wmnewproject MyGame)
file(READ ${engine_Wildmere_SOURCE_DIR}/docs/tutorial.md tutorial)
foreach(name IN ITEMS Bands.fx CMakeLists.txt Main.cpp)
    file(READ ${WORK}/MyGame/${name} text)
    string(FIND "${tutorial}" "\n${text}```" place)
    if(place LESS 0)
        message(FATAL_ERROR "The tutorial's ${name} is not the one that wmnewproject writes")
    endif()
endforeach()

run(${prefix}/bin/wmnewproject "my games/Top-2")
run(${CMAKE_COMMAND} -S "my games/Top-2" -B game -G ${engine_CMAKE_GENERATOR} -DCMAKE_PREFIX_PATH=${prefix}
    -DCMAKE_CXX_COMPILER=${engine_CMAKE_CXX_COMPILER})
run(${CMAKE_COMMAND} --build game --config "${CONFIG}")
run(${WORK}/game/Top-2 --headless --validate --stats --size 64x64)
if(NOT output MATCHES "\"visible\": 2,")
    message(FATAL_ERROR "The new project does not show its model and its floor")
endif()

file(GLOB package ${WORK}/*.deb)
if(package)
    run(dpkg-deb --extract ${package} root)
    run(${WORK}/root/usr/bin/wmviewer MyGame/Model.gltf --effect MyGame/Bands.fx --headless --size 64x64)
    run(dpkg-deb --field ${package} Depends)
    if(NOT output MATCHES "libglfw3")
        message(FATAL_ERROR "The Debian package does not name the libraries that its tools need")
    endif()
endif()
file(REMOVE_RECURSE ${WORK})
