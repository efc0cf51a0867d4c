package rules

// Families returns every rule, grouped as the manual lists them.
func Families() []Family {
	return []Family{
		{"Moves", []*Rule{
			missedMove, moveNoEffect, moveWrongPair, moveStillReplaces, moveSourceDeclared, moveInvalid,
			moveBlockDeleted,
			indexShift, crossStateMove, moveStateConflict, stateBackup,
		}},

		{"Import and removed", []*Rule{
			importChanges, importReplaces, importDuplicate, importNoEffect, importStale, importGeneratedConfig,
			removedNoEffect, removedDestroys, forgetRule,
		}},

		{"Destroy and replace", []*Rule{
			destroyRule, replaceRule, createBeforeDestroyCollision, preventDestroyDropped, ignoreChangesBroad,
			ignoreChangesInvalid,
			guardLowered,
		}},

		{"Which state", []*Rule{
			stateChanged, providerChanged, deletedOutside, rootDeleted, stateShared, objectShared, stateEmpty,
		}},

		{"Dependencies", []*Rule{
			dependencyCycle, deferredRead, moduleDependsOn, hiddenDependency, outputRemoved,
		}},

		{"Lock files and modules", []*Rule{
			lockMissing, lockConstraintConflict, lockInvalid, lockUnused, lockDowngrade, lockMajorUpgrade,
			lockHashesChanged,
			lockPlatforms, upgradeChangesPlan, moduleUpgrade, moduleCacheCommitted, moduleVersionFloats, breakingChange,
		}},

		{"Terraform version and pipeline", []*Rule{
			coreConstraintConflict, coreUpperBoundInModule, coreMinimumTooLow, coreConstraintLoose, coreUpgrade,
			coreDowngrade,
			cliUnpinned, cliVersionMismatch, applyUnreviewed, initUpgradeInCI, refreshDisabled, stateUnlocked,
			stateSurgeryInCI,
			mixedUpgrade, remoteStateOrder, rolloutOrder,
		}},

		{"The plan itself", []*Rule{
			planIncomplete, planMismatch, planMissing, planBehindBase, planExposesSecrets, sourceUnread,
		}},
	}
}
