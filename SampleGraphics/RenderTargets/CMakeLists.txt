wildmere_add_program(RenderTargets Wildmere::Applications)
wildmere_add_effects(RenderTargets Lens.fx TwoOutputs.fx)
