wildmere_add_library(Physics src)
target_link_libraries(WildmerePhysics PUBLIC Wildmere::Mathematics)
# The fluids' kernels loop over two or three axes, and g++ -O2 unrolls no loop that would grow.
target_compile_options(WildmerePhysics PRIVATE $<$<CXX_COMPILER_ID:GNU>:-funroll-loops>)
