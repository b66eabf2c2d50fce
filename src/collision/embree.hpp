// The one Embree device.
#pragma once

struct RTCDeviceTy;

namespace diorama::collision {

/// It is started on first use, and left to the end of the process.
RTCDeviceTy* device();

} // namespace diorama::collision
