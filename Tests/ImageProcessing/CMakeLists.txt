wildmere_add_tests(ImageProcessing LABEL Graphics LINK WildmereDrawingTestSupport Wildmere::Physics)
wildmere_add_effects(ImageProcessingTests ${Wildmere_SOURCE_DIR}/SampleGraphics/Common/Fluid.fx EMBED)
