cmake_minimum_required(VERSION 3.25)
project(MyGame CXX)

find_package(Wildmere REQUIRED)

add_executable(MyGame Main.cpp)
target_link_libraries(MyGame PRIVATE Wildmere::Applications)

# The effect and the model go beside the program, where the loaders look.
wildmere_add_effects(MyGame Bands.fx)
configure_file(Model.gltf Model.gltf COPYONLY)
set_target_properties(MyGame PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}>) # in IDEs too
