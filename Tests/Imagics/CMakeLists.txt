wildmere_add_tests(Imagics LABEL Imagics LINK Wildmere::Imagics)
# For the test that both libraries' names can be used together, which links nothing of LibGraphics.
target_include_directories(ImagicsTests PRIVATE $<TARGET_PROPERTY:Wildmere::Graphics,INTERFACE_INCLUDE_DIRECTORIES>)
