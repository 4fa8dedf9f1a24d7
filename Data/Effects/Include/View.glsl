// What the engine's includes know of the camera. "From the eye" is world space moved so that the eye is its origin,
// which keeps precision however far a scene is from the world's.

view vec3 wm_eye        : CameraWorldPosition;
view mat4 wm_viewMatrix : VMatrix;
view mat4 wm_projection : PMatrix;

view float wm_exposure : Exposure = 1.0;

// The unit vector from a point towards the camera.
vec3 wm_ToEye(vec3 fromEye)
{
    vec3 back = wm_projection[2][3] != 0.0 ? -fromEye : vec3(0.0, 0.0, 1.0) * mat3(wm_viewMatrix);
    return back * inversesqrt(max(dot(back, back), 1e-36));
}

vec2 wm_ScreenPlace(vec3 fromEye)
{
    vec4 clip = wm_projection * vec4(mat3(wm_viewMatrix) * fromEye, 1.0);
    return clip.xy / max(clip.w, 1e-30) * vec2(0.5, -0.5) + 0.5;
}

// Where a point of the world is in the picture, from (0, 0) at the top left to (1, 1).
vec2 ScreenPlace(vec3 position)
{
    return wm_ScreenPlace(position - wm_eye);
}
