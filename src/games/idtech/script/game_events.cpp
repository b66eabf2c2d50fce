#include "games/idtech/script/game_events.hpp"

#include "core/text.hpp"

namespace diorama::idtech::script {
namespace {

// Each signature, in the letters of EntityClass::Handler, is followed by the events that have it.
constexpr std::string_view of_sys = R"(
-: clearPersistantArgs firstPerson pause waitFrame
E: getMainAmbientLight getTraceEntity
f: getCurrentMissionNum getDifficultyLevel getFrameTime getTDMVersion getTicsPerSecond getTime
    getTraceFraction influenceActive isClient isMultiplayer
s: getTraceBody getTraceJoint getTraceSurfType
v: getTraceEndPos getTraceNormal
-e: copySpawnArgs setCamera trigger waitFor waitForRender
-f: assert setSecretsFound setSecretsTotal terminate wait waitForThread
-s: cacheSoundShader callFunctionsByWildcard error killthread music print println say
    sessionCommand threadname warning
Es: getEntity spawn
Ev: getLocationPoint
ff: acos asin ceil cos floor getPortAISoundLoss getPortPlayerSoundLoss getPortSoundLoss log
    random randomInt sin sqrt
fs: getMissionStatistic getPersistantFloat strLength strToFloat strToInt
fv: vecLength
sf: getDifficultyName
ss: getcvar getPersistantString translate
vs: getPersistantVector
vv: angToForward angToRight angToUp vecNormalize VecToAngles VecToOrthoBasisAngles
-fe: clearSignalThread
-ff: setPortAISoundLoss setPortPlayerSoundLoss setPortSoundLoss setShaderParm
-ss: saveConDump setcvar setPersistantArg setSpawnArg
-vf: fadeIn fadeOut
fff: getRelation pow
fsf: SpawnFloat
fve: pointInLiquid
fvv: DotProduct
ssf: strLeft strRight strSkip
sss: SpawnString strRemove
vsv: SpawnVector
vvv: angRotate CrossProduct rotateVector VecRotate
-efs: handleMissionEvent
-fes: onSignal
-fff: offsetRelation setRelation
-ffs: logString
-vff: fadeTo
EssE: getNextEntity
fvvv: pointIsInBounds
ssff: strMid
ssss: strReplace
-vvvf: debugBounds debugLine
fvfvv: getInterceptTime
fvvEe: canPlant
fvvfe: tracePoint
-vvvff: debugArrow
fsffvv: emitParticle
fssfff: strFind
-svfvff: drawText
-vEEEsf: radiusDamage
-vvesff: projectDecal
-vvvfff: debugCircle
fvvvvfe: trace
)";

constexpr std::string_view of_entities = R"(
-: _killfx activateContacts allowDamage attackEnd becomeNonSolid becomeSolid burn checkAAS
    checkAbsence clearActiveInventoryMap clearActiveInventoryMapEnt clearAllJoints clearBurn
    clearController clearEnemy clearFlyOffset clearMouseDeadTime clearWatered close Close
    closePortal cullAll customDeath deathMenu disable disableAFPush disableClip disableEyeFocus
    disableGravity disableManualAttack disablePain disableSplineAngles DisableWalkIK
    disableWeapon dropTorch ejectBrass enable enableAFPush enableClip enableEyeFocus
    enableGravity enablePain enableSplineAngles EnableWalkIK enableWeapon exitTeleporter
    extinguishLights faceEnemy flagcapture footstep hide hideTip ignoreDamage kill leftFoot
    levelTrigger locateEnemy Lock markUsed meleeActionFinished meleeActionHeld
    meleeActionReleased missionFailed missionSuccess motionBlurOff motionBlurOn moveToCover
    moveToEnemy moveToEnemyHeight netEndReload netReload nextWeapon Off On open Open openPDA
    openPortal Operate pauseGame performRelight playStartSound postArrival preBurn
    readLightgemModifierFromWorldspawn reloadTorchReplacementAnims remove removeBinds
    removeInitialSplineAngles resetZoom reskinCollisionModel respawn restartPatrol
    restoreAddedEnts restoreMove restorePosition rightFoot saveMove setGuiStates
    setPeekOverlayBackground setSpyglassOverlayBackground setStartedOff setWatered
    shooterFireProjectile show start startGamePlayTimer startRagdoll startWarp startWeaponSmoke
    stop stopAudioLog stopFingers stopFxFov stopMouseGesture stopMove stopMoving stopPatrol
    stopRagdoll stopRotating stopSpline stopThinking stopWeaponSmoke Tap TDM_Lock_OnLockPicked
    TDM_Lock_StatusUpdate testEvent1 testEvent2 testEvent3 throwAF throwMoveable Toggle
    toggle_light toggle_see_AI toggle_see_animals toggle_see_bodies toggle_see_player
    toggle_sweep ToggleLock ToggleOpen triggerMissionEnd unbind Unlock unpauseGame waitFrame
    waitMove wander weaponHolstered weaponLowering weaponOutOfAmmo weaponReady weaponReloading
    weaponRising
E: closestReachableEnemy createProjectile findEnemyInCombatNodes getActualStruckEnt
    getAlertActor getAttacker getBindMaster getCombatNode getCurInvItemEntity GetDoor
    GetDoorhandle getDragged getEnemy getFrobbed getGrabbed getHead getLocation GetLock
    getNextInvItem getObstacle getOwner getPrevInvItem getPrime GetResponseEntity getShouldered
    getSpotLight getStruckEnt getTactEnt getTalkTarget getWeaponEntity getWorldModel heldEntity
    randomPath visScan
f: ammoAvailable ammoInClip autoReload becomeRagdoll canBecomeSolid canHitEnemy canReachEnemy
    canWater clipSize emitterGetNumModels endState enemyPositionValid enemyRange enemyRange2D
    facingIdeal frob getAnimationLength getAudThresh getButtons getCalibratedLightgemValue
    getClipMask getContents getCurInvItemCount getCurrentYaw getFov GetFractionalPosition
    getHealth getIncidenceAngle getInventoryOverlay getLightLevel getMeleeActPhase
    getMeleeActState getMeleeActType getMeleeLastActTime getMeleeLastHitByType getMeleeResult
    getMouseGesture getMoveSpeed getMoveTime getMoveType getNumAttachments getNumBodies
    getNumMeleeWeapons getNumRangedWeapons getPortalHandle getProjectileState getProjMass
    getSecurityCameraState getSoundLoss getTeam getTurnDelta getTurnRate getTurretState
    grabberHasTarget hasEnemies hasSeenEvidence inPDA inPVS isAtRest isDroppable isFrobable
    isHidden isHilighted isInLiquid isInvisible isLeaning isLight IsLocked isLocked isMoving
    isOpen IsOpen isPeekLeaning IsPickable isPlayerResponsibleForDeath isRotating isVineFriendly
    melee meleeBestParry mouseGestureFinished moveStatus numBindChildren numSmokeEmitters
    numTargets shooterGetAmmo shooterGetState testChargeAttack testMeleeAttack totalAmmoCount
    wasDamaged
s: getCurInvCategory getCurInvIcon getCurInvItemId getCurInvItemName getCurrentWeapon
    getCurWeaponName getIdealWeapon getMoveAnim getName getNextIdleAnim getPainAnim
    getPreviousWeapon getShader getState getSurfType getWaitState
v: getAngles getAngularVelocity getAxialDir getColor getEnemyEyePos getEnemyPos getEyePos
    getFinalAngVel getFinalVel getLightOrigin getLinearVelocity getListenLoc getMaxs getMins
    getMove getOrigin getRadius getSize getSndDir getSurfNormal getVectorToIdealOrigin
    getViewAngles getVinePlantLoc getVinePlantNormal getVisDir getWorldOrigin
-E: faceEntity Gas_Knockout KO_Knockout moveToCoverFrom setEnemy setFrobMaster setTalkTarget
    turnToEntity
-e: _fxAction activate activateTargets addDescendant addFrobPeer addInvItem addItemToInv
    addTarget bind bindPosition copyBind flagreturn flee foundBody frobRidable moveTo
    moveToEntity processVisualStim removeFrobPeer removeTarget ropeRemovalCleanup
    setActiveInventoryMapEnt setController setOwner setPrime setWaypoint startSpline takeflag
    teleportTo
-f: accelTime addToClip allowDrop allowHiddenMovement allowMovement animTurn avoidObstacles
    clearJoint clearSignal dampenSound decelTime destroyOverlay disableAnimchannel DisableLegIK
    dropAttachmentInd dropflag enableDamage EnableLegIK endZoom fadeInLight fadeOutLight
    flashlight frobHilight giveHealthPool gotoFloor grabber grabberGrabDistance lock lookAtEnemy
    meleeAttackStarted meleeParryStarted noShadows objectiveUnlatch OpenDoor overrideAnim
    preventPain ResetTimer ResponseAdd ResponseRemove RestartTimer scaleVine setAlertLevel
    setAudThresh setBoneMod setClipMask setContents setDamageCap setDamageGroupScaleAll
    setDroppable setFingerAngle setFlyOffset setFlySpeed setFrobable setFrobOnlyUsedByInv
    setGravity setHealth setMoveType setNeverDormant setObjectiveNotification setRadius
    setSavePermissions setSightThreshold setSolid setSoundLoss setSoundVolume setSteeringSpeed
    setTalkState setTeam setTorque setTurnRate setVelocity shooterSetAmmo shooterSetState
    shrivel smoking speed StartTimer state_light state_see_AI state_see_animals state_see_bodies
    state_see_player state_sweep StimClearIgnoreList StimRemove stopHelltime StopTimer Switch
    time toggleBloom turnTo useAmmo wait wakeOnFlashlight
-s: accelSound attackBegin bark cacheSoundShader callFunction chargeAttack decelSound
    dropAttachment emptyHand finishAction gib giveInventoryItem launchProjectile moveSound
    muzzleFlash precacheGui propSound pushState removeInventoryItem removeKey
    removeReplacementAnim resetWeaponProjectile saveGame selectWeapon setAnimation setAnimPrefix
    setModel setName setNextState setShader setSkin setSmoke setState setWaitState startFx
    startWeaponLight startWeaponParticle stopEmitter stopWeaponLight stopWeaponParticle
    switchState triggerParticles waitAction
-v: fleeFromPoint moveToPos moveToPosition moveToPositionDirect rotate rotateOnce rotateTo
    setAngles setAngularVelocity setColorVec setLightOrigin setLinearVelocity setOrigin
    setViewAngles setWorldOrigin turnToPos
EE: closestReachableEnemyOfEntity getNextEnemy nextEnemy
Ef: findEnemy findEnemyAI findFriendlyAI getAttachmentInd getBindChild getTarget heardSound
Es: attackMissile createMissile getAttachment getClosestHiddenTarget getEmitter getEntityKey
    getRandomTarget randomTarget setCurInvItem
Ev: closestEnemyToPoint
fE: canReachEntity canSee distanceTo entityInAttackCone getRelationEnt holdEntity isEnemy
    isFriend isNeutral touches
fe: canBeUsedBy getAlertLevelOfOtherAI hasInvItem rangedThreatTo travelDistanceToEntity
ff: animIsPaused getAttackFlag getBlendFrames getLightParm getLootAmount getMass
    getObjectiveState getObjectiveVisible getShaderParm isPowerupActive
fs: attackMelee canHitEnemyFromAnim canHitEnemyFromJoint getAcuity getBoolKey
    getDamageGroupScale getEntityFlag getFloatKey getImmobilization getIntKey getJointHandle
    getSoundVolume hasFunction isType playCustomAnim setCurInvCategory testAnimAttack
    testAnimMove testAnimMoveTowardEnemy weaponAvailable
fv: canReachPosition distanceToPoint testMoveToPosition travelDistanceToPoint
sf: getAnimList getAnimState getGui meleeNameForNum
ss: getKey lookupReplacementAnim
ve: getReachableEntityPosition
vf: getAngularVelocityB getJointAngle getJointPos getLinearVelocityB predictEnemyPos
vs: getHinderance getTurnHinderance getVectorKey
vv: pushPointIntoAAS
-Ef: changeEntityRelation kickObstacles lookAt setEntityRelation
-ef: attack moveOutOfRange processBlindStim ResponseTrigger vagary_ThrowObjectAtEnemy
-es: attach directDamage moveToAttackPosition
-fe: ResponseAllow ResponseIgnore
-ff: accelTo decelTo enableAnim move noShadowsDelayed objectiveCompUnlatch pauseAnim
    ResponseEnable rotateDownTo rotateUpTo setAttackFlag setBlendFrames setBloomParms
    setLightParm setObjectiveOngoing setObjectiveOptional setObjectiveState setObjectiveVisible
    setPowerupTime setShaderParm setSmokeVisibility SetTimerState showAttachmentInd StimAdd
    StimEnable StimSetScriptBased stopAnim stopSound
-fs: callGui checkAnim finishChannelAction guiNamedEvent ResponseSetAction setGui
    setObjectiveEnabling setObjectiveText
-fv: setPeekView
-sE: callGlobalFunction
-sf: alert propSoundMod setAcuity setDamageGroupScale setImmobilization setLightgemModifier
    showAttachment weaponState
-ss: changeWeaponName changeWeaponProjectile radiusDamageFromJoint reAttachToPos setGuiParm
    setKey setReplacementAnim triggerFX
-sv: emitterAddModel SetConstraintPosition
-vf: attackPosition fadeToLight lookAtPosition setAngularVelocityB setLinearVelocityB slideTo
-vv: setSize
Ess: createMissileFromDef fireMissileAtTarget spawnThrowableProjectile
Evv: findActorsInBounds launchMissile
fEf: enemyInCombatCone isEntityHidden
feE: replaceInvItem
fee: travelDistanceBetweenEntities
fef: canSeeEntity
fff: animDone changeLootAmount getObjectiveComp
ffs: animDistance animLength getAnimRate getGuiFloat getGuiInt getGuiParmFloat hasAnim idleAnim
    inAnimState playAnim playCycle
fsf: createOverlay heal startSoundShader
fss: loadExternalData meleeAttackToJoint playAndLipSync
fvv: travelDistanceBetweenPoints
sfs: chooseAnim getGuiParm getGuiString
sss: getNextHinderance getNextImmobilization getNextKey getNextTurnHinderance
vff: getLightInPVS
vvf: getObservationPosition
-eff: bindToBody
-esf: bindToJoint
-ess: attachToPos
-evv: projectileCreateProjectile
-fff: fadeSound setAlertGracePeriod setColor setObjectiveComp setRadiusXYZ setSyncedAnimWeight
    startZoom syncAnimChannels
-ffv: bob setJointAngle setJointPos StimEmit sway
-fsf: animState setGuiFloat setGuiInt
-fss: setGuiString
-sfe: alertAI
-sff: launchPowerup propagateSound setHinderance setTurnHinderance
-ssf: changeInvItemCount changeInvLightgemModifier
-sss: changeInvIcon
-vvv: launch projectileLaunchProjectile
Esss: startEmitter
fEff: canSeeExt
ffsf: setAnimRate
fsff: startSound
fvff: canSeePositionExt
vvff: getJumpVelocity
-efvv: applyImpulse
-ffff: lookAtAngles setLightParms setShaderParms
-fses: setGuiStringFromKey
-ssvv: reAttachToCoords
-vvvE: launchGuided
-EEvsf: damage
-fffff: CreateTimer launchProjectiles launchProjectilesEllipse
Evvfff: vagary_ChooseObjectToThrow
-ssssff: launchMissiles
-fffffff: startMouseGesture
)";

void add(std::string_view table, ByName<NativeEvent>& events) {
    std::string_view signature;
    for (const std::string_view word : core::split(table, " \n")) {
        if (word.ends_with(':')) {
            signature = word.substr(0, word.size() - 1);
        } else {
            events.emplace(word,
                           NativeEvent{.signature = std::string{signature}, .is_ignored = true});
        }
    }
}

} // namespace

void add_game_events(Program& program) {
    add(of_sys, program.sys_events);
    add(of_entities, program.entity_events);
}

} // namespace diorama::idtech::script
