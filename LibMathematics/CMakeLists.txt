find_path(WILDMERE_EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3 REQUIRED)
find_path(WILDMERE_BOOST_INCLUDE_DIR boost/multiprecision/cpp_int.hpp REQUIRED)

wildmere_add_library(Mathematics src)
target_include_directories(WildmereMathematics SYSTEM PRIVATE ${WILDMERE_EIGEN_INCLUDE_DIR} ${WILDMERE_BOOST_INCLUDE_DIR})
target_link_libraries(WildmereMathematics PUBLIC Wildmere::Core)
