// A small glTF level with names. From LEVEL_CAMERA, which looks down -Z from the origin:
//
//   object 0    the wall, 6 wide and high, with its front 10 ahead and its middle 1 up
//   objects 1-4 crates, 2 each way, all named "crate": in sight on the right, 5 behind the wall's
//               front, 50 away on the left, and high above the view
#pragma once

#define LEVEL_WALL "壁 \"стена\" %s\x1b[2J"
#define LEVEL_CAMERA "--eye", "0,0,0", "--target", "0,0,-1", "--fov", "90"

// In the scratch folder.
const char *level_file(void);
