// The picture so far. A ForwardPipeline supplies it to refractive and blended passes, and to full-screen effects.

view sampler2D sceneColor : SceneColor { filter = trilinear; wrap = clamp; }
view sampler2D sceneDepth : SceneDepth { filter = nearest; wrap = clamp; } // for LinearDepth
