// Targets, which act when they are triggered.
#pragma once

#include "diorama/entity.hpp"

namespace diorama::stock {

/// idTarget.
class Target : public Entity {};

/// idTarget_Remove.
class RemoveTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_Show.
class ShowTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_SetKeyVal. Each `keyval` is "key;value".
class SetKeyTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_SetModel.
class SetModelTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_SetShaderParm.
class SetParmTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_LightFadeIn.
class FadeInTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_LightFadeOut.
class FadeOutTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// idTarget_CallObjectFunction.
class CallMethodTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// CTarget_CallScriptFunction.
class CallScriptTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// CTarget_SetFrobable, which acts on its targets.
class SetFrobableTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

/// CTarget_AddObjectives, whose keys are the objectives as they begin.
class ObjectivesTarget : public Target {};

/// CTarget_SetObjectiveState.
class SetObjectiveTarget : public Target {
public:
    void on_trigger(Entity* activator) override;
};

} // namespace diorama::stock
