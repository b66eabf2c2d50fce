// How a node turns to the camera.
#pragma once

namespace diorama::model {

enum class Billboard { none, full, about_x, about_y, about_z };

} // namespace diorama::model
