// glTF cannot hide a skinned mesh. So one that is ever hidden hangs on a copy of its joints, under
// a node that is scaled to nothing meanwhile.
#pragma once

#include "model/model.hpp"

namespace diorama::model {

/// Turns `Node::is_hidden` and the channels of visibility into such copies. Node 0 must lie above
/// every joint, and stay still.
void hide_by_joints(Model& model);

/// Undoes that, by the extras that it leaves. The copies remain, as nodes that do nothing.
void fold_joint_copies(Model& model);

} // namespace diorama::model
