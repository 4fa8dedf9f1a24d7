material vec4 tint = vec4(LEVEL);
