find_package(nlohmann_json 3.9 REQUIRED)

wildmere_add_program(wmfxcompiler Wildmere::FxCompiler Wildmere::Console nlohmann_json::nlohmann_json)
add_executable(Wildmere::wmfxcompiler ALIAS wmfxcompiler)
# It runs once, and compiles much faster unoptimised.
set_source_files_properties(Reflection.cpp PROPERTIES COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
