find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_library(WildmereTestSupport STATIC Support/TestSupport.cpp)
target_include_directories(WildmereTestSupport PUBLIC .)
target_link_libraries(WildmereTestSupport PUBLIC Wildmere::Core GTest::gtest rapidcheck)
wildmere_set_build_options(WildmereTestSupport)

add_library(WildmereRenderTestSupport STATIC Support/RenderTest.cpp)
target_link_libraries(WildmereRenderTestSupport PUBLIC WildmereTestSupport Wildmere::Graphics)
wildmere_set_build_options(WildmereRenderTestSupport)

# wildmere_add_tests(Name LABEL label LINK library...) makes NameTests from the sources in this folder.
function(wildmere_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" LABEL LINK)
    file(GLOB sources CONFIGURE_DEPENDS *.cpp)
    wildmere_keep_out_of_batches(${sources})
    add_executable(${name}Tests ${sources})
    target_link_libraries(${name}Tests PRIVATE WildmereTestSupport ${arg_LINK})
    wildmere_set_build_options(${name}Tests)
    target_compile_options(${name}Tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>) # they compile three times faster
    gtest_discover_tests(${name}Tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        PROPERTIES LABELS ${arg_LABEL} TIMEOUT 300 ENVIRONMENT WILDMERE_SHARED=${Wildmere_SOURCE_DIR}/../shared)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
    cmake_path(GET suite PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
