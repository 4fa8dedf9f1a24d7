wildmere_add_library(Imagics src)
target_link_libraries(WildmereImagics PUBLIC Wildmere::Mathematics)
# Without these, g++ -O2 vectorises no loop over a row of unknown length, and none that chooses between floats.
target_compile_options(WildmereImagics PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-ftree-vectorize;-fno-trapping-math>")
