// tinygltf's own code, from its header. Draco's library exports another version under the same
// names, with other layouts, and which of two shared libraries wins is up to a host's link order.
// What is defined here wins over both.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
