wildmere_add_tests(Mathematics LABEL Mathematics LINK Wildmere::Mathematics)

# The same tests without vector instructions. The algebra is compiled in, as its inline functions differ.
wildmere_glob_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} ${Wildmere_SOURCE_DIR}/LibMathematics/src/Algebra)
add_executable(PlainMathematicsTests ${sources})
target_compile_definitions(PlainMathematicsTests PRIVATE WILDMERE_PLAIN_MATH)
target_compile_options(PlainMathematicsTests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_include_directories(PlainMathematicsTests PRIVATE ${Wildmere_SOURCE_DIR}/LibMathematics/include)
target_link_libraries(PlainMathematicsTests PRIVATE GTest::gtest_main)
set_target_properties(PlainMathematicsTests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
wildmere_set_build_options(PlainMathematicsTests)
gtest_discover_tests(PlainMathematicsTests TEST_PREFIX Plain. DISCOVERY_MODE PRE_TEST PROPERTIES LABELS Mathematics)
